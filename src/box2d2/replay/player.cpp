#include "box2d2/replay/player.h"

#include "base/fail.h"
#include "base/text.h"
#include "box2d2/replay/other_build.h"
#include "box2d2/replay/playable.h"
#include "box2d2/state/compare.h"
#include "box2d2/state/digest.h"
#include "box2d2/tape/fingerprint.h"

namespace rwd {

void Player::allow_following() {
  may_follow_ = true;
  if (check_playable(*recording_)) return;
  simulation_.rules.first_followed = recording_->first_tick();
  ticks_.read_poses();
}

std::optional<Tick> Player::first_unreplayed() const {
  const Tick first = simulation_.rules.first_followed;
  return first != PlayRules().first_followed ? std::optional(first) : std::nullopt;
}

Result<> Player::start() {
  const Header& header = recording_->header();
  on_track_ = false;
  if (!recording_->starts_from_scene()) {
    RWD_TRY(seek(header.first_tick));
    return {};
  }
  RWD_TRY(check_playable(*recording_));
  RWD_TRY(blame_flaw(*recording_, check_scene(*header.scene)));
  RWD_LET(built, Simulation::start(*header.scene));
  built.rules = simulation_.rules;
  simulation_ = std::move(built);
  RWD_TRY(check_digest(simulation_.digest(), header.first_digest));
  return arrive();
}

Result<SeekStats> Player::seek(Tick target, const Progress& progress) {
  RWD_TRY(recording_->check_has(target));
  const Tick stored = recording_->keyframe_before(target);
  const Tick nearest = std::max(stored, extra_.tick_before(target));
  const auto restore_nearest = [&]() -> Result<> {
    RWD_TRY(nearest == stored ? recording_->read_keyframe(target, scratch_)
                              : extra_.read(target, scratch_));
    return restore(scratch_);
  };
  const auto step_on = [&]() -> Result<Tick> {
    RWD_TRY(step());
    return tick();
  };
  return seek_to(target, on_track_ ? std::optional(tick()) : std::nullopt, nearest, restore_nearest,
                 step_on, progress);
}

Result<> Player::restore(const Keyframe& keyframe, RestoreMode mode) {
  on_track_ = false;
  if (!may_follow_) RWD_TRY(check_playable(*recording_));
  simulation_.restore(keyframe, mode);
  RWD_LET(recorded, ticks_.digest_at(tick()));
  RWD_TRY(check_digest(simulation_.digest(), recorded));
  return arrive();
}

Result<> Player::play_to(Tick target, const Progress& progress) {
  for (const Tick from = tick(); tick() < target;) {
    RWD_TRY(step());
    RWD_TRY(progress(tick() - from, target - from));
  }
  return {};
}

Result<> Player::step(std::vector<Event>* events) {
  const Tick from = tick();
  const std::size_t earlier_events = events != nullptr ? events->size() : 0;
  Result<> stepped = step_as_ruled(events);
  if (stepped || !may_follow_ || !recording_->header().poses || simulation_.is_following())
    return stepped;
  simulation_.rules.first_followed = recording_->tick_after(from);
  ticks_.read_poses();
  if (events != nullptr) events->resize(earlier_events);
  RWD_TRY(seek(from));
  return step_as_ruled(events);
}

Result<> Player::step_as_ruled(std::vector<Event>* events) {
  RWD_LET(recorded, ticks_.step_from(tick()));
  on_track_ = false;
  if (simulation_.is_following() && !recording_->header().poses) return check_playable(*recording_);
  RWD_TRY(blame_flaw(*recording_, check_commands(recorded.input)));
  simulation_.skip_to(recording_->tick_after(tick()) - 1);
  const Result<StepResult> made = simulation_.advance(recorded.input, events);
  if (!made) return explain_failed_step(made.error());
  RWD_TRY(check_digest(made->digest, recorded.result.digest));
  if (recorded.input.game && !simulation_.is_following()) {
    // A change that the tape missed may not show in the poses for a long time, so check all state.
    RWD_LET(hash, state_hash());
    if (hash != recorded.result.state_hash)
      return diverged("the poses match the recording, and the hidden state does not", {});
  }
  if (recording_->header().ring &&
      hash(as_bytes(simulation_.notes().blob)) != recorded.result.hashes.blob)
    return fail(Reason::Damaged, "{}: tick {}: the blob does not match its hash.",
                recording_->path(), tick());
  RWD_TRY(arrive());
  return extra_.offer(simulation_, recording_->last_tick());
}

Result<> Player::explain_failed_step(const Error& error) const {
  // What the game's Box2D could step may well trip another, or leave a state that no edit fits.
  const bool may_be_the_build = error.reason == Reason::Damaged ||
                                (is_verdict(error.reason) && error.reason != Reason::FloatMode);
  if (may_be_the_build && !simulation_.is_following() &&
      !is_own_build(fingerprint_at(recording_->header(), tick())))
    return diverged("the step goes another way", {});
  if (error.reason == Reason::Diverged)
    return diverged("the step makes other contacts than it did when it was recorded", {});
  return within(recording_->path(), error);
}

Result<std::uint64_t> Player::state_hash() {
  if (recording_->header().summed_hashes) return simulation_.state_hash();
  RWD_TRY(simulation_.world().capture(scratch_.state));
  return chained_hash_of(scratch_.state);
}

Result<> Player::check_equals(const Keyframe& keyframe) {
  RWD_LET(actual, capture());
  const std::optional<Difference> difference = first_difference(keyframe.state, actual->state);
  if (!difference) return {};
  return diverged("the stored keyframe and the replay differ in " + difference->text(),
                  difference->facts());
}

Result<const Keyframe*> Player::capture() {
  RWD_TRY(simulation_.capture(scratch_));
  return &scratch_;
}

/// At a tick that has matched the recording.
Result<> Player::arrive() {
  const std::vector<Tick>& switches = recording_->index().switches;
  if (const auto before = std::ranges::lower_bound(switches, tick()) - switches.begin();
      before != switches_before_) {
    RWD_LET(scene, ticks_.scene_at(tick()));
    if (scene && !simulation_.is_following()) RWD_TRY(blame_flaw(*recording_, check_scene(*scene)));
    scene_ = std::move(scene);
    switches_before_ = before;
  }
  on_track_ = true;
  return {};
}

Result<> Player::check_digest(std::uint64_t actual, std::uint64_t recorded) const {
  if (actual == recorded) return {};
  if (simulation_.is_following())
    return fail(Reason::Damaged, "{}: tick {}: the stored poses do not match their digest.",
                recording_->path(), tick());
  return diverged(
      fmt::format("the replay's digest is {}, and {} was recorded", hex_text(actual),
                  hex_text(recorded)),
      {{"digest", hex_text(actual)}, {"recorded", hex_text(recorded)}, {"digest_match", false}});
}

Error Player::diverged(std::string_view how, const Facts& facts) const {
  const bool foreign =
      !fingerprint_differences(fingerprint_at(recording_->header(), tick()), local_fingerprint())
           .empty();
  Error error = fail(foreign ? Reason::Fingerprint : Reason::Diverged, "{}: tick {}: {}.",
                     recording_->path(), tick(), how);
  error.facts.emplace_back("tick", tick());
  if (!is_own_build(fingerprint_at(recording_->header(), tick()))) {
    error.message += " The recording is from another build of Box2D than this program's.";
    error.facts.emplace_back("cause", "build");
  }
  if (const Header& header = recording_->header(); !foreign && header.source != Source::Commands) {
    if (header.fixed_scenery)
      error.message += " The game may have edited a static body, which `fixed_scenery` forbids.";
    if (!header.checked)
      error.message +=
          " A callback probably changed something that the tape does not watch. Record "
          "again with --tape full, or with the default tape.";
    else
      error.message +=
          " If the game's Box2D is edited, the fingerprint has missed that: build rewind-cli on "
          "that Box2D, with -DRWD_BUILD_TOOLS=ON.";
  }
  return with_facts(std::move(error), facts);
}

std::vector<std::string> fingerprint_notes(const Recording& recording) {
  const Header& header = recording.header();
  std::vector<std::string> notes;
  const auto warn = [&](const Fingerprint& fingerprint, const std::string& part) {
    const std::string differences = fingerprint_differences(fingerprint, local_fingerprint());
    if (differences.empty()) return;
    // Another build explains the other differences, so it alone is described.
    const std::string cause =
        is_own_build(fingerprint) ? fmt::format(" ({} here)", differences) : "";
    notes.push_back(
        fmt::format("warning: {}{} was recorded under another fingerprint{}. That can "
                    "explain a divergence; matching digests are still exact.{}",
                    recording.path(), part, cause, advice_on_build(fingerprint)));
  };
  warn(header.fingerprint, "");
  if (header.parent && header.parent->fingerprint)
    warn(*header.parent->fingerprint, fmt::format(", up to tick {},", header.parent->tick));
  return notes;
}

}  // namespace rwd
