#include "box2d2/replay/player.h"

#include "box2d2/tape/fingerprint.h"
#include "box2d2/replay/other_build.h"
#include "base/fail.h"
#include "base/text.h"
#include "box2d2/state/compare.h"
#include "box2d2/state/digest.h"

namespace rwd {

Result<> Player::start() {
  const Header& header = recording_->header();
  on_track_ = false;
  if (!recording_->starts_from_scene()) {
    RWD_TRY(seek(header.first_tick));
    return {};
  }
  RWD_LET(built, Simulation::start(*header.scene));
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
  RWD_LET(recorded, ticks_.step_from(tick()));
  on_track_ = false;
  simulation_.skip_to(recording_->tick_after(tick()) - 1);
  const Result<StepResult> made = simulation_.advance(recorded.input, events);
  if (!made && is_verdict(made.error().reason) && made.error().reason != Reason::FloatMode) {
    const bool is_own = is_own_build(fingerprint_at(recording_->header(), tick()));
    if (made.error().reason == Reason::Diverged)
      return diverged(
          is_own ? "the taped callbacks do not fit the step" : "the step goes another way", {});
    // What the game's Box2D could step may well trip another.
    if (!is_own)
      return diverged(fmt::format("the step fails with {}", rwd::name_of(made.error().reason)), {});
  }
  if (!made) return within(recording_->path(), made.error());
  RWD_TRY(check_digest(made->digest, recorded.result.digest));
  if (recorded.input.game) {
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
    scene_ = std::move(scene);
    switches_before_ = before;
  }
  on_track_ = true;
  return {};
}

Result<> Player::check_digest(std::uint64_t actual, std::uint64_t recorded) const {
  if (actual == recorded) return {};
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
