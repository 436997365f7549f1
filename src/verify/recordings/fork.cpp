#include "verify/recordings/fork.h"

#include <filesystem>

#include "record/tape/fingerprint.h"
#include "simulate/reader/copy.h"
#include "simulate/replay/player.h"
#include "simulate/scenario/scenario.h"
#include "snapshot/base/fail.h"
#include "verify/recordings/info.h"

namespace rwd {
namespace {

Result<> play_branch(const Keyframe& start, const Scenario& branch, Writer& writer,
                     const Progress& progress) {
  Simulation simulation;
  simulation.restore(start);
  Input input;
  Keyframe keyframe;
  while (simulation.tick() < branch.ticks) {
    input_at(branch, simulation.tick(), input);
    RWD_LET(result, simulation.advance(input));
    RWD_TRY(writer.append(input, result));
    if (writer.keyframe_due(simulation.tick())) {
      RWD_TRY(simulation.capture(keyframe));
      RWD_TRY(writer.add_keyframe(keyframe));
    }
    RWD_TRY(progress(simulation.tick(), branch.ticks));
  }
  return {};
}

/// If some of the ticks up to `last` were made under another fingerprint than this process's.
std::optional<Fingerprint> foreign_fingerprint(const Header& header, Tick last) {
  for (const Tick tick : {last, header.first_tick}) {
    const Fingerprint& fingerprint = fingerprint_at(header, tick);
    if (!fingerprint_differences(fingerprint, local_fingerprint()).empty()) return fingerprint;
  }
  return std::nullopt;
}

}  // namespace

Report fork_recording(const std::string& parent_path, const std::string& path,
                      const ForkOptions& options) {
  RWD_LET(parent, Recording::open_checked(parent_path));
  if (parent.header().source != Source::Commands) {
    return fail(Reason::BadInput, "{}: a game's recording cannot make new ticks without the game.",
                parent_path);
  }
  RWD_TRY(parent.check_has(options.at));
  Scenario branch;
  branch.ticks = options.last_tick.value_or(parent.last_tick());
  if (branch.ticks <= options.at) {
    return fail(Reason::Usage,
                "the branch would end at tick {}, and starts at {}. Give --ticks a later tick.",
                branch.ticks, options.at);
  }
  Player player(parent);
  RWD_LET(stats, player.seek(options.at, options.progress));
  RWD_LET(start, player.capture());
  RWD_LET(chain, player.ticks().chain_at(options.at));
  RWD_LET(scene, player.ticks().scene_at(options.at));
  const NextIds& ids = start->state.world.next_ids;
  RWD_LET(inputs, load_inputs(options.inputs_path, scene.value_or(Scene()),
                              {options.at, ids.body, ids.joint}));
  branch.inputs = std::move(inputs);

  Header header = parent.header();
  header.fingerprint = local_fingerprint();
  header.parent = {std::filesystem::path(parent_path).filename(), options.at, chain,
                   foreign_fingerprint(parent.header(), options.at)};
  RWD_LET(file, OutputFile::create(path, parent_path));
  RWD_LET(writer, copy_recording(parent, options.at, header, std::move(file), options.progress));
  if (const Result<> played = play_branch(*start, branch, writer, options.progress); !played)
    return writer.abandon(played.error());
  RWD_TRY(writer.finish());

  Report report = summary_of(header, writer.index(), writer.bytes());
  append(report.facts, {{"restore_steps", stats.steps}});
  report.notes = fingerprint_notes(parent);
  if (!branch.inputs.empty() && branch.inputs.back().tick >= branch.ticks) {
    report.notes.push_back(fmt::format(
        "note: inputs at tick {} or later were not reached. Raise --ticks.", branch.ticks));
  }
  return report;
}

}  // namespace rwd
