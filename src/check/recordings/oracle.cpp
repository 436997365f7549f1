#include "check/recordings/oracle.h"

#include <algorithm>
#include <deque>

#include "base/fail.h"
#include "box2d2/replay/playable.h"
#include "box2d2/replay/player.h"
#include "box2d2/state/compare.h"
#include "check/recordings/info.h"

namespace rwd {
namespace {

/// Cuts the run into equal parts, and takes the start and the busiest tick of each. An incomplete
/// restore often passes at a calm tick.
Result<std::vector<Tick>> pick_spread(const Recording& recording, const Progress& progress) {
  constexpr Tick parts = 6;
  const Tick first = recording.first_tick();
  const Tick length = recording.last_tick() - first;
  std::vector<Tick> ticks;
  Player player(recording);
  RWD_TRY(player.start());
  for (Tick part = 1; part <= parts; ++part) {
    ticks.insert(ticks.end(), 2, player.tick());
    for (int most = -1; player.tick() < first + length * part / parts;) {
      if (const int touching = player.simulation().world().touching_contacts(); touching > most) {
        most = touching;
        ticks.back() = player.tick();
      }
      RWD_TRY(player.step());
      RWD_TRY(progress(player.tick() - first, length));
    }
  }
  return ticks;
}

Result<std::vector<Tick>> ticks_to_check(const Recording& recording, const OracleOptions& options) {
  std::vector<Tick> ticks = options.at;
  if (options.every) {
    for (Tick tick = recording.first_tick(); tick <= recording.last_tick(); tick += *options.every)
      if (recording.has(tick)) ticks.push_back(tick);
  } else if (ticks.empty()) {
    RWD_LET(spread, pick_spread(recording, options.progress));
    ticks = std::move(spread);
  }
  for (const Tick tick : ticks) RWD_TRY(recording.check_has(tick));
  std::ranges::sort(ticks);
  ticks.erase(std::ranges::unique(ticks).begin(), ticks.end());
  return ticks;
}

class OracleRun {
 public:
  OracleRun(const Recording& recording, const OracleOptions& options)
      : recording_(recording), options_(options), oracle_(recording), seeker_(recording) {}

  Result<std::vector<Finding>> run(std::span<const Tick> ticks) {
    busy_ = [&](Tick, Tick) { return options_.progress(std::ssize(findings_), std::ssize(ticks)); };
    RWD_TRY(oracle_.start());
    for (const Tick tick : ticks) {
      RWD_TRY(advance_oracle(tick));
      RWD_TRY(check(tick));
      RWD_TRY(busy_(0, 0));
    }
    if (!waiting_.empty()) RWD_TRY(advance_oracle(waiting_.back().followed.tick));
    return std::move(findings_);
  }

 private:
  /// A restored world's state after it was followed. It is compared once the oracle, which only
  /// steps forward, gets to that tick.
  struct Waiting {
    std::size_t finding;
    Keyframe followed;
  };

  Result<> advance_oracle(Tick target) {
    for (; !waiting_.empty() && waiting_.front().followed.tick <= target; waiting_.pop_front()) {
      RWD_TRY(oracle_.play_to(waiting_.front().followed.tick, busy_));
      RWD_TRY(compare(waiting_.front().followed, findings_[waiting_.front().finding]));
    }
    return oracle_.play_to(target, busy_);
  }

  Result<> compare(const Keyframe& restored, Finding& finding) {
    RWD_LET(truth, oracle_.capture());
    const std::optional<Difference> difference = first_difference(truth->state, restored.state);
    if (difference && !finding.failure) {
      finding.failure = fail(
          Reason::Diverged,
          "{}: tick {}: the oracle and the restored world differ in {}, though no pose showed it.",
          recording_.path(), restored.tick, difference->text());
      finding.failure->facts = difference->facts();
    }
    return {};
  }

  Result<> check(Tick tick) {
    RWD_LET(stats, seeker_.seek(tick, busy_));
    Finding& finding = findings_.emplace_back(
        Finding{"restore",
                {{"tick", tick},
                 {"from_tick", stats.from},
                 {"restore_steps", stats.steps},
                 {"contacts", oracle_.simulation().world().touching_contacts()}}});
    finding.naming_facts = 1;
    // The seek tested only a restore at a keyframe. So also capture this tick, and restore it into
    // an empty world.
    Player follower(recording_);
    RWD_LET(sought, seeker_.capture());
    Result<> followed = follower.restore(*sought, options_.restore);
    RWD_LET(restored, follower.capture());
    RWD_TRY(compare(*restored, finding));
    const Tick end = std::min(tick + options_.follow, recording_.last_tick());
    finding.facts.emplace_back("followed", end - tick);
    if (followed) followed = follower.play_to(end, busy_);
    if (!followed && followed.error().reason == Reason::Interrupted) return followed;
    if (!followed)
      return is_verdict(followed.error().reason) || options_.restore == RestoreMode::Teleport
                 ? describe_parting(follower, tick, finding)
                 : followed;
    RWD_LET(last, follower.capture());
    waiting_.push_back({findings_.size() - 1, *last});
    return {};
  }

  /// A difference that a player would see says more than the hidden one that led to it.
  Result<> describe_parting(const Player& follower, Tick restored_at, Finding& finding) const {
    Player witness(recording_);
    RWD_TRY(witness.seek(follower.tick()));
    const std::vector<Difference> differences = pose_differences(
        witness.simulation().world().poses(), follower.simulation().world().poses());
    finding.failure =
        fail(Reason::Diverged,
             "{}: the world that was restored at tick {} parts from the oracle at tick {}{}.",
             recording_.path(), restored_at, follower.tick(),
             differences.empty() ? "" : ", in " + differences[0].text());
    finding.failure->facts.emplace_back("diverged_tick", follower.tick());
    if (!differences.empty()) append(finding.failure->facts, differences[0].facts());
    return {};
  }

  const Recording& recording_;
  const OracleOptions& options_;
  Progress busy_;  // Hears of every step, and reports the ticks checked.
  Player oracle_;
  Player seeker_;
  std::vector<Finding> findings_;
  std::deque<Waiting> waiting_;
};

Result<std::vector<Finding>> run_oracle(const Recording& recording, const OracleOptions& options) {
  RWD_LET(ticks, ticks_to_check(recording, options));
  return OracleRun(recording, options).run(ticks);
}

}  // namespace

Report oracle(const Recording& recording, const OracleOptions& options) {
  RWD_TRY(check_playable(recording));
  Report report;
  report.notes = fingerprint_notes(recording);
  const bool from_scene = recording.starts_from_scene();
  if (!from_scene) {
    report.notes.push_back(
        fmt::format("{} has no scene to build, so the oracle starts from its first keyframe.",
                    recording.path()));
  }
  Result<std::vector<Finding>> findings = run_oracle(recording, options);
  if (!findings) {
    report.failure = findings.error();
    return report;
  }
  report.findings = *std::move(findings);
  const auto failed = [](const Finding& finding) { return finding.failure.has_value(); };
  if (const auto first = std::ranges::find_if(report.findings, failed);
      first != report.findings.end()) {
    report.failure = first->failure;
    report.failure->facts.insert(report.failure->facts.begin(), first->facts.front());
  }
  report.facts = {{"checked", report.findings.size()},
                  {"follow", options.follow},
                  {"mismatches", std::ranges::count_if(report.findings, failed)}};
  if (!from_scene) report.facts.emplace_back("from", "keyframe");
  append(report.facts, incomplete_facts(recording.index()));
  return report;
}

}  // namespace rwd
