#include "rwd/verify/replay.h"

#include <atomic>
#include <mutex>
#include <system_error>
#include <thread>
#include <tuple>

#include "rwd/core/fail.h"
#include "rwd/core/output_file.h"
#include "rwd/core/text.h"
#include "rwd/replay/dump.h"
#include "rwd/replay/player.h"
#include "rwd/verify/info.h"

namespace rwd {
namespace {

/// Checks the stretches between keyframes on any number of threads. The failure that it reports is
/// the earliest, however the threads ran.
class Verification {
 public:
  Verification(const Recording& recording, const ReplayOptions& options)
      : recording_(recording),
        options_(options),
        stretches_(recording.index().keyframes.size()),
        jobs_(options.from_start ? 1 : std::min<std::size_t>(options.jobs, stretches_)),
        failed_at_(stretches_) {}

  Result<> run() {
    {
      std::vector<std::jthread> helpers(jobs_ - 1);
      try {
        for (std::jthread& helper : helpers) helper = std::jthread([this] { work(); });
      } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): fewer threads will do.
      }
      work();
    }
    return result_;
  }

 private:
  void work() {
    std::size_t stretch = 0;
    Result<> result = within_memory([&]() -> Result<> {
      Player player(recording_);
      Keyframe keyframe{.tick = -1};
      for (std::size_t end = 0;; ++stretch) {
        if (stretch == end) std::tie(stretch, end) = claim();
        if (stretch >= failed_at_) return {};
        RWD_TRY(check_stretch(stretch, player, keyframe));
      }
    });
    const std::scoped_lock lock(mutex_);
    if (result || stretch >= failed_at_) return;
    failed_at_ = stretch;
    result_ = std::move(result);
  }

  /// Neighbours share a keyframe, so a thread takes several: fewer near the end, to finish level.
  std::pair<std::size_t, std::size_t> claim() {
    const std::scoped_lock lock(mutex_);
    const std::size_t left = stretches_ - std::min(next_, stretches_);
    const std::size_t first = next_;
    next_ += std::clamp<std::size_t>(left / (4 * jobs_), 1, 16);
    return {first, next_};
  }

  /// `keyframe` carries over from the end of one stretch to the start of the next.
  Result<> check_stretch(std::size_t stretch, Player& player, Keyframe& keyframe) {
    const std::vector<ChunkPlace>& places = recording_.index().keyframes;
    const Tick from = places[stretch].tick;
    if (keyframe.tick != from) RWD_TRY(recording_.read_keyframe(from, keyframe));
    if (stretch == 0) {
      RWD_TRY(player.start());
      RWD_TRY(player.check_equals(keyframe));
    }
    if (!options_.from_start) RWD_TRY(player.restore(keyframe));
    const bool is_last = stretch + 1 == places.size();
    RWD_TRY(player.play_to(
        is_last ? recording_.last_tick() : places[stretch + 1].tick, [this](Tick, Tick) {
          const std::scoped_lock lock(mutex_);
          return options_.progress(++ticks_done_, recording_.last_tick() - recording_.first_tick());
        }));
    if (is_last) return {};
    RWD_TRY(recording_.read_keyframe(player.tick(), keyframe));
    return player.check_equals(keyframe);
  }

  const Recording& recording_;
  const ReplayOptions& options_;
  const std::size_t stretches_;
  const std::size_t jobs_;
  std::atomic<std::size_t> failed_at_;
  std::mutex mutex_;
  std::size_t next_ = 0;
  Tick ticks_done_ = 0;
  Result<> result_;
};

Result<> dump(Player& player, const std::string& path) {
  RWD_LET(scene, player.ticks().scene_at(player.tick()));
  RWD_LET(keyframe, player.capture());
  return write_text(path, dump_json(*keyframe, scene));
}

Result<Facts> verify_all(const Recording& recording, Player& player, const ReplayOptions& options) {
  RWD_TRY(Verification(recording, options).run());
  if (!options.dump_path.empty()) RWD_TRY(player.seek(recording.last_tick()));
  return Facts{{"ticks", recording.last_tick() - recording.first_tick()},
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

}  // namespace

Report replay(const std::string& path, const ReplayOptions& options) {
  RWD_LET(recording, options.to_tick ? Recording::open(path) : Recording::open_checked(path));
  const Tick target = options.to_tick.value_or(recording.last_tick());
  RWD_TRY(recording.check_has(target));
  Report report;
  report.notes = fingerprint_notes(recording);
  Player player(recording);
  const Result<Facts> work = options.to_tick ? go_to(recording, target, player, options)
                                             : verify_all(recording, player, options);
  if (!work) {
    report.failure = work.error();
    return report;
  }
  if (!options.dump_path.empty()) RWD_TRY(dump(player, options.dump_path));
  RWD_LET(digest, player.ticks().digest_at(target));
  RWD_LET(chain, player.ticks().chain_at(target));
  report.facts.emplace_back("tick", target);
  append(report.facts, *work);
  append(report.facts,
         {{"digest", hex_text(digest)}, {"chain", hex_text(chain)}, {"digest_match", true}});
  append(report.facts, stopped_facts(recording.index()));
  return report;
}

}  // namespace rwd
