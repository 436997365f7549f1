#include "check/recordings/fork.h"

#include "base/fail.h"
#include "box2d2/replay/playable.h"
#include "box2d2/replay/player.h"
#include "box2d2/tape/fingerprint.h"
#include "check/recordings/info.h"
#include "check/scenario_run/scenario_run.h"
#include "file/copy.h"
#include "scenario/scenario.h"
#include "system/files.h"

namespace rwd {
namespace {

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
  RWD_TRY(check_playable(parent));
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
  const NextIds& ids = start->state.world.next_ids;
  RWD_LET(inputs, load_inputs(options.inputs_path, player.scene().value_or(Scene()),
                              {options.at, ids.body, ids.joint}));
  branch.inputs = std::move(inputs);

  Header header = parent.header();
  header.fingerprint = local_fingerprint();
  header.parent = {system::to_text(system::to_path(parent_path).filename()), options.at, chain,
                   foreign_fingerprint(parent.header(), options.at)};
  RWD_LET(file, OutputFile::create(path, parent_path));
  RWD_LET(writer, copy_recording(parent, options.at, header, std::move(file), options.progress));
  FileSink sink(std::move(writer), out_of(branch.ticks, options.progress));
  RWD_LET(written, sink.close(continue_scenario(branch, *start, sink)));

  Report report = summary_of(header, *written);
  append(report.facts, {{"restore_steps", stats.steps}});
  report.notes = fingerprint_notes(parent);
  if (!branch.inputs.empty() && branch.inputs.back().tick >= branch.ticks) {
    report.notes.push_back(fmt::format(
        "note: inputs at tick {} or later were not reached. Raise --ticks.", branch.ticks));
  }
  return report;
}

}  // namespace rwd
