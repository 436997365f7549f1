#include "file/chunk_checks.h"

#include "file/indexing.h"
#include "file/notes.h"
#include "box2d2/replay/other_build.h"
#include "box2d2/scene/scene_check.h"
#include "base/fail.h"
#include "box2d2/state/validate.h"

namespace rwd {
namespace {

template <class T>
Result<> check_stored(const T& value) {
  const std::optional<Flaw> flaw = find_flaw(value);
  if (!flaw) return {};
  return Error{flaw->reason == Reason::Limit ? Reason::Limit : Reason::Damaged, flaw->message};
}

}  // namespace

Result<> check_input(const Input& input, Scenes scenes) {
  RWD_TRY(check_steps(input));
  RWD_TRY(check_notes(input.notes));
  if (scenes == Scenes::Check) {
    for (const Scene& scene : input.scenes) RWD_TRY(check_stored(scene));
  }
  for (const Command& command : input.commands) {
    RWD_TRY(check_stored(command));
    if (command.kind == CommandKind::SwitchPreset && command.target >= input.scenes.size()) {
      return fail(Reason::Damaged, "a switch_preset has no scene");
    }
  }
  return {};
}

Result<> check_header(const Header& header) {
  RWD_TRY(check_tick(header.first_tick));
  RWD_TRY(check_tick(header.keyframe_interval));
  return header.scene && is_own_build(header.fingerprint) ? check_stored(*header.scene)
                                                          : Result<>();
}

Result<> check_keyframe(const Keyframe& keyframe, Tick expected) {
  RWD_TRY(check_notes(keyframe.notes));
  if (keyframe.tick == expected) return validate(keyframe.state);
  return fail(Reason::Damaged, "not the keyframe of tick {}", expected);
}

Result<> check_block(const TickBlock& block, Scenes scenes) {
  RWD_TRY(check_tick(block.first_tick));
  const Tick end = block.first_tick + std::ssize(block.digests);
  RWD_TRY(check_tick(end));
  if (block.digests.empty()) return fail(Reason::Damaged, "holds no tick");
  if (block.unconfirmed < 0 || block.unconfirmed > std::ssize(block.digests))
    return fail(Reason::Damaged, "has more unconfirmed ticks than ticks");
  Tick earliest = block.first_tick;
  for (const TimedInput& timed : block.inputs) {
    if (timed.tick < earliest || timed.tick >= end)
      return fail(Reason::Damaged, "an input is out of order");
    earliest = timed.tick + 1;
    RWD_TRY(check_input(timed.input, scenes));
  }
  return {};
}

}  // namespace rwd
