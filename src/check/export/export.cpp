#include "check/export/export.h"

#include <algorithm>

#include "base/fail.h"
#include "base/text.h"
#include "check/export/export_range.h"
#include "check/present/event_json.h"
#include "check/present/pose_csv.h"
#include "check/recordings/open_run.h"
#include "check/recordings/recorded_scenario.h"
#include "file/output_file.h"

namespace rwd {
namespace {

/// Writes one recording to one file, through a buffer of bounded size.
class Exporter {
 public:
  Exporter(WorldRun& run, ExportRange range, OutputFile& file, const Progress& progress)
      : run_(run), ticks_(run.ticks()), range_(range), file_(file), progress_(progress) {}

  Result<Facts> run(ExportFormat format) {
    // In the order of ExportFormat.
    constexpr std::array writers{&Exporter::write_chain, &Exporter::write_scenario,
                                 &Exporter::write_trace, &Exporter::write_csv};
    const auto index = static_cast<std::size_t>(format);
    RWD_TRY((this->*writers.at(index))());
    RWD_LET(chain, run_.chain_at(range_.to));
    RWD_TRY(flush());
    RWD_TRY(file_.commit());
    return Facts{{"as", export_format_names.at(index)},
                 {"ticks", range_.to - range_.from},
                 {"rows", rows_},
                 {"bytes", bytes_},
                 {"chain", hex_text(chain)}};
  }

 private:
  Result<> write_chain() {
    return for_each_tick(range_.from, [&](Tick tick) -> Result<> {
      RWD_LET(stored, run_.at(tick));
      return add_row(fmt::format("{} {}\n", tick, hex_text(stored.digest)));
    });
  }

  Result<> write_scenario() {
    RWD_LET(scenario, recorded_scenario(run_, range_.to, progress_));
    buffer_ = std::move(scenario.toml);
    rows_ = scenario.inputs;
    return {};
  }

  Result<> write_trace() {
    const auto add_events = [&](std::span<const NamedEvent> events) -> Result<> {
      for (const NamedEvent& named : events)
        if (named.event.tick >= range_.from) RWD_TRY(add_row(event_json(named).text() + '\n'));
      return {};
    };
    // A tick's events come from the step that leads to it.
    const bool is_first = ticks_.start_of_stretch(range_.from) == range_.from;
    RWD_TRY(for_each_tick(is_first ? range_.from : range_.from - 1, [&](Tick tick) -> Result<> {
      RWD_LET(frame, run_.frame(tick, Detail::Events));
      return add_events(frame->events);
    }));
    // The last tick's commands are in the range. Their step is not, and might not reproduce.
    RWD_LET(inputs, run_.inputs_from(range_.to));
    return add_events(inputs.commands);
  }

  Result<> write_csv() {
    buffer_ = pose_csv_header();
    return for_each_tick(range_.from, [&](Tick tick) -> Result<> {
      RWD_LET(frame, run_.frame(tick, Detail::Events));
      for (const Pose& pose : frame->poses)
        RWD_TRY(add_row(pose_csv_row(tick, pose, frame->names.of(pose.id))));
      return {};
    });
  }

  Result<> for_each_tick(Tick from, const std::function<Result<>(Tick)>& write) {
    for (Tick tick = from; tick <= range_.to; tick = ticks_.tick_after(tick)) {
      RWD_TRY(write(tick));
      RWD_TRY(progress_(tick - range_.from, range_.to - range_.from));
    }
    return {};
  }

  Result<> add_row(std::string_view row) {
    constexpr std::size_t flush_bytes = 65536;
    ++rows_;
    buffer_ += row;
    return buffer_.size() < flush_bytes ? Result<>() : flush();
  }

  Result<> flush() {
    RWD_TRY(file_.write(buffer_));
    bytes_ += buffer_.size();
    buffer_.clear();
    return {};
  }

  WorldRun& run_;
  const TickIndex& ticks_;
  ExportRange range_;
  OutputFile& file_;
  const Progress& progress_;
  std::string buffer_;
  std::uint64_t rows_ = 0;
  std::uint64_t bytes_ = 0;
};

}  // namespace

Report export_recording(const std::string& path, const std::string& output,
                        const ExportOptions& options) {
  RWD_LET(run, open_recorded_run(path));
  RWD_LET(range, export_range(run->ticks(), options));
  RWD_LET(file, OutputFile::create(output));
  Report report;

  const Result<Facts> written = Exporter(*run, range, file, options.progress).run(options.format);
  if (!written) {
    file.discard();
    if (options.format != ExportFormat::Chain) report.notes = run->fingerprint_notes();
    report.failure = written.error();
    return report;
  }
  report.facts = *written;
  if (options.from || options.to) append(report.facts, {{"from", range.from}, {"to", range.to}});
  if (options.format == ExportFormat::Trace && run->first_unreplayed()) {
    report.facts.emplace_back("unreplayed_from", *run->first_unreplayed());
    report.notes.push_back(unreplayed_note(*run, "the events of contacts and sensors"));
  }
  append(report.facts, incomplete_facts(run->ticks().index()));
  return report;
}

}  // namespace rwd
