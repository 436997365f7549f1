#include "box2d3/run/follower.h"

#include "base/text.h"
#include "file/blob.h"
#include "file/notes.h"
#include "file/stored_state.h"
#include "run/digest.h"
#include "run/patch.h"

namespace rwd::box2d3 {

std::string Moment::name_of(Id body) const {
  const std::string_view noted = noted_name(notes, body);
  const SeenBody* row = find_body(seen, body);
  return valid_utf8(noted.empty() && row != nullptr ? box2d3::name_of(*row) : noted);
}

BodyNames Moment::names() const {
  return {[this](Id body) -> std::string_view { return *names_given.insert(name_of(body)).first; },
          [this](Id body) {
            const SeenBody* row = find_body(seen, body);
            return row != nullptr ? row->body.user_data : 0;
          }};
}

std::vector<Pose> Moment::poses() const {
  std::vector<Pose> poses;
  for (std::size_t slot = 0; slot < seen.bodies.size(); ++slot)
    if (seen.bodies[slot].exists) poses.push_back(pose_of(seen.bodies[slot], slot));
  return poses;
}

Result<SeekStats> Follower::seek(Tick target, const Progress& progress) {
  RWD_TRY(recording_.check_has(target));
  const auto step_on = [&]() -> Result<Tick> {
    RWD_TRY(step());
    return *tick_;
  };
  return seek_to(
      target, tick_, recording_.keyframe_before(target), [&] { return restore_keyframe(target); },
      step_on, progress);
}

Result<> Follower::restore_keyframe(Tick tick) {
  tick_.reset();
  Keyframe keyframe;
  RWD_TRY(recording_.read_keyframe(tick, keyframe));
  now_ = {std::move(keyframe.box2d3->seen), std::move(keyframe.notes).value_or(Notes())};
  return arrive(keyframe.tick);
}

Result<> Follower::step() {
  const Tick from = *std::exchange(tick_, std::nullopt);
  RWD_LET(step, ticks_.step_from(from));
  const Tick made = recording_.tick_after(from);
  if (const Result<> followed = follow(step); !followed) return at_tick(made, followed.error());
  return arrive(made);
}

Result<> Follower::follow(const TickReader::Step& step) {
  now_.names_given.clear();
  forget_the_gone(now_.notes, now_.seen);
  if (const std::optional<Notes>& news = step.input.notes) {
    merge_notes(now_.notes, *news);
    RWD_TRY(take_blob(now_.notes.blob, *news));
  }
  for (const GameStep* each : steps_of(step.input)) {
    RWD_TRY(apply_patch(each->edits, now_.seen));
    RWD_TRY(apply_motion(*each, now_.seen));
  }
  if (!recording_.header().ring || hash(as_bytes(now_.notes.blob)) == step.result.hashes.blob)
    return {};
  return fail(Reason::Damaged, "the blob does not match its hash.");
}

Result<> Follower::arrive(Tick tick) {
  RWD_LET(recorded, ticks_.digest_at(tick));
  if (digest_of(now_.seen) != recorded)
    return at_tick(tick, fail(Reason::Damaged, "the stored poses do not match their digest."));
  RWD_TRY(check_finite(now_.poses(), tick));
  tick_ = tick;
  return {};
}

Result<> Follower::check_keyframe() {
  Keyframe keyframe;
  RWD_TRY(recording_.read_keyframe(*tick_, keyframe));
  RWD_LET(step, ticks_.step_from(*tick_ - 1));
  if (is_empty(patch_between(now_.seen, keyframe.box2d3->seen)) &&
      keyframe.box2d3->state_hash == step.result.state_hash)
    return {};
  return at_tick(*tick_,
                 fail(Reason::Damaged, "the keyframe is not what the ticks before it give."));
}

Error Follower::at_tick(Tick tick, const Error& error) const {
  return with_facts(within(fmt::format("{}: tick {}", recording_.path(), tick), error),
                    {{"tick", tick}});
}

}  // namespace rwd::box2d3
