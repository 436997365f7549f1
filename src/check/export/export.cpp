#include "check/export/export.h"

#include <algorithm>

#include "file/output_file.h"
#include "box2d2/replay/player.h"
#include "base/fail.h"
#include "base/limits.h"
#include "base/text.h"
#include "box2d2/state/compare.h"
#include "check/present/dump.h"
#include "check/present/event_json.h"
#include "check/present/pose_csv.h"
#include "check/export/export_range.h"
#include "check/recordings/info.h"

namespace rwd {
namespace {

Error too_large_for_scenario(const Recording& recording) {
  return fail(Reason::Limit,
              "{}: its scene and commands exceed the limit of {} MiB for a scenario file. "
              "Export fewer ticks with --to, or export a trace.",
              recording.path(), limits::text_file_bytes / limits::mebibyte);
}

/// Writes one recording to one file, through a buffer of bounded size.
class Exporter {
 public:
  Exporter(const Recording& recording, ExportRange range, OutputFile& file,
           const Progress& progress)
      : recording_(recording), range_(range), file_(file), progress_(progress) {}

  Result<Facts> run(ExportFormat format) {
    // In the order of ExportFormat.
    constexpr std::array writers{&Exporter::write_chain, &Exporter::write_scenario,
                                 &Exporter::write_trace, &Exporter::write_csv};
    const auto index = static_cast<std::size_t>(format);
    RWD_TRY((this->*writers.at(index))());
    RWD_LET(chain, TickReader(recording_).chain_at(range_.to));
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
    TickReader ticks(recording_);
    for (Tick tick = range_.from; tick <= range_.to; tick = recording_.tick_after(tick)) {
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
    RWD_LET(scenario, recorded_scenario(recording_, progress_, range_.to));
    Result<std::string> text = to_toml(scenario);
    if (!text) return within(recording_.path(), text.error());
    if (text->size() > limits::text_file_bytes) return too_large_for_scenario(recording_);
    buffer_ = *std::move(text);
    rows_ = scenario.inputs.size();
    return {};
  }

  Result<> write_trace() {
    Player player(recording_);
    // A tick's events come from the step that leads to it.
    const bool is_first = recording_.start_of_stretch(range_.from) == range_.from;
    RWD_TRY(go_to(player, is_first ? range_.from : range_.from - 1));
    std::optional<Scene> scene = player.scene();
    std::vector<Event> events;
    const auto add_events = [&](const Input& input) -> Result<> {
      const std::vector<Json> rows =
          step_events_json(events, input, scene, player.simulation().notes());
      for (std::size_t i = 0; i < rows.size(); ++i)
        if (events[i].tick >= range_.from) RWD_TRY(add_row(rows[i].text() + '\n'));
      events.clear();
      return reached(player.tick());
    };
    while (player.tick() < range_.to) {
      RWD_TRY(player.step(&events));
      RWD_LET(step, player.ticks().step_from(player.tick() - 1));
      RWD_TRY(add_events(step.input));
    }
    if (range_.to == recording_.last_tick()) return {};
    // The last tick's commands are in the range. Their step is not, and might not reproduce.
    RWD_LET(next, player.ticks().step_from(range_.to));
    for (const Command& command : next.input.commands)
      events.push_back({.tick = range_.to, .command = command});
    return add_events(next.input);
  }

  Result<> write_csv() {
    Player player(recording_);
    RWD_TRY(go_to(player, range_.from));
    buffer_ = pose_csv_header();
    RWD_TRY(add_poses(player));
    while (player.tick() < range_.to) {
      RWD_TRY(player.step());
      RWD_TRY(add_poses(player));
    }
    return {};
  }

  Result<> go_to(Player& player, Tick tick) const {
    if (tick <= recording_.first_tick()) return player.start();
    RWD_TRY(player.seek(tick, progress_));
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
    return progress_(tick - range_.from, range_.to - range_.from);
  }

  const Recording& recording_;
  ExportRange range_;
  OutputFile& file_;
  const Progress& progress_;
  std::string buffer_;
  std::uint64_t rows_ = 0;
  std::uint64_t bytes_ = 0;
};

}  // namespace

Result<Scenario> recorded_scenario(const Recording& recording, const Progress& progress,
                                   std::optional<Tick> to) {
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

  Scenario scenario;
  scenario.name = header.name;
  scenario.seed = header.seed;
  scenario.ticks = to.value_or(recording.last_tick());
  scenario.scene = *header.scene;
  TickReader ticks(recording);
  for (Tick tick = 0; tick < scenario.ticks; ++tick) {
    RWD_LET(step, ticks.step_from(tick));
    append_commands(tick, step.input, scenario.inputs);
    if (scenario.inputs.size() > limits::text_file_bytes / least_input_bytes)
      return too_large_for_scenario(recording);
    RWD_TRY(progress(tick + 1, scenario.ticks));
  }
  return scenario;
}

Report export_recording(const std::string& path, const std::string& output,
                        const ExportOptions& options) {
  RWD_LET(recording, Recording::open_checked(
                         path, options.format == ExportFormat::Chain ? Use::Digests : Use::Play));
  RWD_LET(range, export_range(recording, options));
  RWD_LET(file, OutputFile::create(output));
  Report report;
  if (options.format != ExportFormat::Chain) report.notes = fingerprint_notes(recording);
  const Result<Facts> written =
      Exporter(recording, range, file, options.progress).run(options.format);
  if (!written) {
    file.discard();
    report.failure = written.error();
    return report;
  }
  report.facts = *written;
  if (options.from || options.to) append(report.facts, {{"from", range.from}, {"to", range.to}});
  append(report.facts, incomplete_facts(recording.index()));
  return report;
}

}  // namespace rwd
