#include "verify/recordings/export.h"

#include <algorithm>

#include "record/format/output_file.h"
#include "simulate/replay/player.h"
#include "snapshot/base/fail.h"
#include "snapshot/base/limits.h"
#include "snapshot/base/text.h"
#include "snapshot/state/compare.h"
#include "verify/present/dump.h"
#include "verify/present/event_json.h"
#include "verify/present/pose_csv.h"
#include "verify/recordings/info.h"

namespace rwd {
namespace {

Error too_large_for_scenario(const Recording& recording) {
  return fail(Reason::Limit,
              "{}: its scene and {} commands exceed the limit of {} MiB for a scenario file. "
              "Record fewer ticks, or export a trace.",
              recording.path(), recording.index().commands,
              limits::text_file_bytes / limits::mebibyte);
}

/// Writes one recording to one file, through a buffer of bounded size.
class Exporter {
 public:
  Exporter(const Recording& recording, OutputFile& file, const Progress& progress)
      : recording_(recording), file_(file), progress_(progress) {}

  Result<Facts> run(ExportFormat format) {
    // In the order of ExportFormat.
    constexpr std::array writers{&Exporter::write_chain, &Exporter::write_scenario,
                                 &Exporter::write_trace, &Exporter::write_csv};
    const auto index = static_cast<std::size_t>(format);
    RWD_TRY((this->*writers.at(index))());
    RWD_TRY(flush());
    RWD_TRY(file_.commit());
    return Facts{{"as", export_format_names.at(index)},
                 {"ticks", recording_.last_tick() - recording_.first_tick()},
                 {"rows", rows_},
                 {"bytes", bytes_},
                 {"chain", hex_text(recording_.index().chain)}};
  }

 private:
  Result<> write_chain() {
    TickReader ticks(recording_);
    for (Tick tick = recording_.first_tick(); tick <= recording_.last_tick(); ++tick) {
      RWD_LET(digest, ticks.digest_at(tick));
      RWD_LET(hashes, ticks.hashes_at(tick));
      // Of a ring's two digests, this is the one that a peer has too.
      const std::uint64_t shared = recording_.header().ring ? hashes.poses : digest;
      RWD_TRY(add_row(fmt::format("{} {}\n", tick, hex_text(shared))));
      RWD_TRY(reached(tick));
    }
    return {};
  }

  Result<> write_scenario() {
    RWD_LET(scenario, recorded_scenario(recording_, progress_));
    Result<std::string> text = to_toml(scenario);
    if (!text) return within(recording_.path(), text.error());
    if (text->size() > limits::text_file_bytes) return too_large_for_scenario(recording_);
    buffer_ = *std::move(text);
    rows_ = scenario.inputs.size();
    return {};
  }

  Result<> write_trace() {
    Player player(recording_);
    RWD_TRY(player.start());
    std::optional<Scene> scene = recording_.header().scene;
    for (std::vector<Event> events; player.tick() < recording_.last_tick(); events.clear()) {
      RWD_TRY(player.step(&events));
      RWD_LET(step, player.ticks().step_from(player.tick() - 1));
      for (const Json& object :
           step_events_json(events, step.input, scene, player.simulation().notes()))
        RWD_TRY(add_row(object.text() + '\n'));
      RWD_TRY(reached(player.tick()));
    }
    return {};
  }

  Result<> write_csv() {
    Player player(recording_);
    RWD_TRY(player.start());
    buffer_ = pose_csv_header;
    RWD_TRY(add_poses(player));
    while (player.tick() < recording_.last_tick()) {
      RWD_TRY(player.step());
      RWD_TRY(add_poses(player));
    }
    return {};
  }

  Result<> add_poses(const Player& player) {
    for (const Pose& pose : player.simulation().world().poses())
      RWD_TRY(add_row(pose_csv_row(player.tick(), pose, player.name_of(pose.id))));
    return reached(player.tick());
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

  Result<> reached(Tick tick) const {
    return progress_(tick - recording_.first_tick(),
                     recording_.last_tick() - recording_.first_tick());
  }

  const Recording& recording_;
  OutputFile& file_;
  const Progress& progress_;
  std::string buffer_;
  std::uint64_t rows_ = 0;
  std::uint64_t bytes_ = 0;
};

}  // namespace

Result<Scenario> recorded_scenario(const Recording& recording, const Progress& progress) {
  const Header& header = recording.header();
  if (header.source != Source::Commands) {
    return fail(
        Reason::BadInput,
        "{}: it is a recording of a game, whose edits and callbacks are raw changes to Box2D's "
        "state that no scenario command can express. Export it as chain, trace or csv.",
        recording.path());
  }
  if (!recording.starts_from_scene()) {
    return fail(Reason::BadInput,
                "{}: it starts from a stored state at tick {}, not from a scene, and a scenario "
                "cannot hold a state's contacts and timers. Export it as chain, trace or csv.",
                recording.path(), recording.first_tick());
  }
  constexpr std::size_t least_input_bytes = 32;
  if (recording.index().commands > limits::text_file_bytes / least_input_bytes)
    return too_large_for_scenario(recording);

  Scenario scenario;
  scenario.name = header.name;
  scenario.seed = header.seed;
  scenario.ticks = recording.last_tick();
  scenario.scene = *header.scene;
  TickReader ticks(recording);
  for (Tick tick = 0; tick < scenario.ticks; ++tick) {
    RWD_LET(step, ticks.step_from(tick));
    append_commands(tick, step.input, scenario.inputs);
    RWD_TRY(progress(tick + 1, scenario.ticks));
  }
  return scenario;
}

Report export_recording(const std::string& path, const std::string& output,
                        const ExportOptions& options) {
  RWD_LET(recording, Recording::open_checked(
                         path, options.format == ExportFormat::Chain ? Use::Digests : Use::Play));
  RWD_LET(file, OutputFile::create(output));
  Report report;
  if (options.format != ExportFormat::Chain) report.notes = fingerprint_notes(recording);
  const Result<Facts> written = Exporter(recording, file, options.progress).run(options.format);
  if (!written) {
    file.discard();
    report.failure = written.error();
    return report;
  }
  report.facts = *written;
  append(report.facts, stopped_facts(recording.index()));
  return report;
}

}  // namespace rwd
