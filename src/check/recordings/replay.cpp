#include "check/recordings/replay.h"

#include <algorithm>

#include "base/fail.h"
#include "base/text.h"
#include "box2d2/replay/playable.h"
#include "box2d2/replay/player.h"
#include "box2d2/run/frame_maker.h"
#include "check/present/dump.h"
#include "check/process/workers.h"
#include "check/recordings/follow_recording.h"
#include "check/recordings/info.h"
#include "file/indexing.h"
#include "file/output_file.h"

namespace rwd {
namespace {

/// Stretch N runs from keyframe N to the next, or to the end. Checks `first` and those before
/// `end`.
Result<> check_stretches(const Recording& recording, std::size_t first, std::size_t end,
                         bool from_start, const Progress& progress) {
  const std::vector<ChunkPlace>& places = recording.index().keyframes;
  Player player(recording);
  const Progress of_whole = [&](Tick, Tick) {
    return progress(player.tick(), recording.last_tick());
  };
  RWD_TRY(progress(places[first].tick, recording.last_tick()));
  Keyframe keyframe;
  RWD_TRY(recording.read_keyframe(places[first].tick, keyframe));
  if (first == 0) {
    RWD_TRY(player.start());
    RWD_TRY(player.check_equals(keyframe));
  }
  for (std::size_t next = first + 1; next <= end; ++next) {
    if (!from_start) RWD_TRY(player.restore(keyframe));
    if (next == places.size()) return player.play_to(recording.last_tick(), of_whole);
    RWD_TRY(player.play_to(places[next].tick, of_whole));
    RWD_TRY(recording.read_keyframe(player.tick(), keyframe));
    RWD_TRY(player.check_equals(keyframe));
  }
  return {};
}

/// Where each task starts, and then the end. Tasks shrink, so that the jobs finish together.
std::vector<std::size_t> share_out(std::size_t stretches, std::size_t jobs) {
  constexpr std::size_t most_in_task = 128;
  std::vector<std::size_t> bounds{0};
  while (const std::size_t left = stretches - bounds.back())
    bounds.push_back(bounds.back() + std::clamp<std::size_t>(left / (2 * jobs), 1, most_in_task));
  return bounds;
}

/// Fails with the earliest failure, however the jobs ran. They are processes: threads would fight
/// over the global counters that Box2D updates in every step.
Result<> check_all_stretches(const Recording& recording, const ReplayOptions& options) {
  const std::vector<ChunkPlace>& places = recording.index().keyframes;
  if (options.from_start || options.jobs == 1 || places.size() == 1)
    return check_stretches(recording, 0, places.size(), options.from_start, options.progress);
  const std::vector<std::size_t> bounds = share_out(places.size(), options.jobs);
  const Task task = [&](std::size_t index, const Progress& alive) {
    const Result<> checked =
        check_stretches(recording, bounds[index], bounds[index + 1], false, alive);
    return checked ? TaskResult() : TaskResult{checked.error()};
  };
  Result<> verdict;
  const auto take = [&](std::size_t /*index*/, const TaskResult& result) {
    if (verdict && result.report.failure) verdict = *result.report.failure;
  };
  const Progress until_failure = [&](std::int64_t done, std::int64_t total) {
    if (!verdict || done == total) return verdict;
    return options.progress(places[bounds[done]].tick, recording.last_tick());
  };
  return run_in_workers(bounds.size() - 1, task, take,
                        {options.jobs, std::chrono::years(1), until_failure});
}

/// In a process of its own, since it may crash as the game did.
Result<> try_unfinished_step(const Recording& recording, const ReplayOptions& options) {
  RWD_LET(input, recording.read_unfinished_step());
  const auto step = [&](const Progress& alive) -> Result<> {
    Player player(recording);
    RWD_TRY(player.seek(recording.last_tick(), alive));
    RWD_LET(last, player.capture());
    RWD_TRY(alive(last->tick, last->tick));
    Simulation simulation;
    simulation.restore(*last);
    RWD_TRY(simulation.advance(input));
    return {};
  };
  Result<> stepped;
  RWD_TRY(run_in_workers(
      1,
      [&](std::size_t, const Progress& alive) {
        const Result<> result = step(alive);
        return result ? TaskResult() : TaskResult{result.error()};
      },
      [&](std::size_t, const TaskResult& result) {
        if (result.report.failure) stepped = *result.report.failure;
      },
      {.progress = options.progress}));
  if (stepped) return {};
  Error error = within(recording.path(), stepped.error());
  error.message += "\nThe recorded game never finished this step either.";
  return with_facts(std::move(error), incomplete_facts(recording.index()));
}

Result<> dump(Player& player, const std::string& path) {
  FrameMaker frames;
  RWD_LET(frame, frames.make(player.simulation(), player.scene(), Detail::Figures));
  return write_text(path, dump_json(*frame).text() + '\n');
}

Result<Facts> verify_all(const Recording& recording, Player& player, const ReplayOptions& options) {
  RWD_TRY(check_all_stretches(recording, options));
  if (recording.index().unfinished_step != 0) RWD_TRY(try_unfinished_step(recording, options));
  if (!options.dump_path.empty()) RWD_TRY(player.seek(recording.last_tick()));
  return Facts{{"ticks", count_steps(recording.index())},
               {"keyframes", recording.index().keyframes.size()}};
}

Result<Facts> go_to(const Recording& recording, Tick target, Player& player,
                    const ReplayOptions& options) {
  if (!options.from_start) {
    RWD_LET(stats, player.seek(target, options.progress));
    return Facts{{"from_keyframe", stats.from}, {"restore_steps", stats.steps}};
  }
  RWD_TRY(player.start());
  RWD_TRY(player.play_to(target, options.progress));
  return Facts{{"from_keyframe", recording.first_tick()},
               {"restore_steps", target - recording.first_tick()}};
}

Report simulate(const Recording& recording, Tick target, const ReplayOptions& options) {
  RWD_TRY(check_playable(recording));
  Report report;
  report.notes = fingerprint_notes(recording);
  Player player(recording);
  const Result<Facts> work = options.to_tick ? go_to(recording, target, player, options)
                                             : verify_all(recording, player, options);
  if (!work) {
    report.failure = work.error();
    return report;
  }
  if (!options.to_tick && recording.index().unfinished_step != 0)
    report.notes.push_back(fmt::format(
        "note: the game ended in its step from tick {}. Box2D gets through that step here, without "
        "the game's callbacks.",
        target));
  if (!options.dump_path.empty()) RWD_TRY(dump(player, options.dump_path));
  report.facts = *work;
  return report;
}

}  // namespace

Report replay(const std::string& path, const ReplayOptions& options) {
  RWD_LET(recording, options.to_tick ? Recording::open(path) : Recording::open_checked(path));
  const Tick target = options.to_tick.value_or(recording.last_tick());
  RWD_TRY(recording.check_has(target));
  Report report = recording.header().engine == Engine::Box2d3
                      ? follow_recording(recording, target, options)
                      : simulate(recording, target, options);
  if (report.failure) return report;
  TickReader ticks(recording);
  RWD_LET(digest, ticks.digest_at(target));
  RWD_LET(chain, ticks.chain_at(target));
  report.facts.insert(report.facts.begin(), {"tick", target});
  append(report.facts,
         {{"digest", hex_text(digest)}, {"chain", hex_text(chain)}, {"digest_match", true}});
  append(report.facts, incomplete_facts(recording.index()));
  return report;
}

}  // namespace rwd
