#include "file/chunk_checks.h"

#include "base/fail.h"
#include "base/limits.h"
#include "file/indexing.h"
#include "file/notes.h"
#include "file/stored_state.h"

namespace rwd {

Result<> check_input(const Input& input) {
  RWD_TRY(check_steps(input));
  RWD_TRY(check_notes(input.notes));
  for (const Command& command : input.commands) {
    if (command.kind == CommandKind::SwitchPreset && command.target >= input.scenes.size()) {
      return fail(Reason::Damaged, "a switch_preset has no scene");
    }
  }
  return {};
}

Result<> check_header(const Header& header) {
  if (header.engine == Engine::Box2d3 &&
      (header.source != Source::Game || !header.poses || !header.digests_by_age || header.scene))
    return fail(Reason::Damaged, "its header does not fit Box2D 3");
  RWD_TRY(check_tick(header.first_tick));
  return check_tick(header.keyframe_interval);
}

Result<> check_keyframe(const Keyframe& keyframe, Tick expected, const Header& header) {
  RWD_TRY(check_notes(keyframe.notes));
  const StoredState state(keyframe);
  if (keyframe.tick == expected && state.engine() == header.engine)
    return state.validate(header.fingerprint.build.polygon_vertices);
  return fail(Reason::Damaged, "not the keyframe of tick {}", expected);
}

Result<> check_begun_step(const TimedInput& step, Tick last_tick) {
  if (step.tick != last_tick || !step.input.game || !step.input.commands.empty() ||
      !step.input.scenes.empty())
    return fail(Reason::Damaged, "not a game's step from tick {}", last_tick);
  return check_input(step.input);
}

Result<> check_block(const TickBlock& block) {
  RWD_TRY(check_tick(block.first_tick));
  const Tick end = block.first_tick + std::ssize(block.digests);
  RWD_TRY(check_tick(end));
  if (block.digests.empty() && !block.jumps && block.confirmed.last == 0)
    return fail(Reason::Damaged, "holds no tick");
  if (block.unconfirmed < 0 || block.unconfirmed > std::ssize(block.digests))
    return fail(Reason::Damaged, "has more unconfirmed ticks than ticks");
  RWD_TRY(check_tick(block.confirmed.first));
  if (block.confirmed.first > block.confirmed.last || block.confirmed.last > limits::ticks)
    return fail(Reason::Damaged, "confirms no range of ticks");
  Tick earliest = block.first_tick;
  for (const TimedInput& timed : block.inputs) {
    if (timed.tick < earliest || timed.tick >= end)
      return fail(Reason::Damaged, "an input is out of order");
    earliest = timed.tick + 1;
    RWD_TRY(check_input(timed.input));
  }
  return {};
}

}  // namespace rwd
