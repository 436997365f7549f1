#include "command_effect.h"

#include "base/fail.h"
#include "base/text.h"
#include "box2d2/run/frame_maker.h"
#include "box2d2/state/compare.h"
#include "scenario/command_keys.h"

namespace rwd::server {
namespace {

bool aims_at(const Command& command, CommandSlot slot) {
  return std::ranges::count(keys_of(command.kind), slot, &CommandKey::slot) > 0;
}

/// Nothing if the step fails.
std::optional<State> state_after(const Keyframe& start, const Input& input) {
  Simulation trial;
  trial.restore(start);
  Keyframe end;
  return trial.advance(input) && trial.capture(end) ? std::optional(std::move(end.state))
                                                    : std::nullopt;
}

Result<bool> changes_state(const Simulation& shown, Input input, const Command& command) {
  Keyframe start;
  RWD_TRY(shown.capture(start));
  const std::optional<State> without = state_after(start, input);
  input.commands.push_back(command);
  const std::optional<State> with = state_after(start, input);
  return !without || !with || first_differing_row(*without, *with);
}

std::string_view why_unmoved(CommandKind kind, const Pose& pose, const Figures::Body& body) {
  if (body.is_disabled) return "is disabled";
  if (kind == CommandKind::Unfreeze) return "is not frozen";
  if (pose.frozen) return "is frozen";
  if (body.motion == Figures::Motion::Static) return "is static";
  if (kind == CommandKind::Freeze && body.is_geared) return "is held by a gear joint";
  return body.motion == Figures::Motion::Kinematic ? "is kinematic" : "would go on as it does";
}

std::string why_idle(const Command& command, const Frame& frame) {
  if (command.kind == CommandKind::SpawnBall)
    return fmt::format("the world has reached its body_cap, with {} bodies", frame.poses.size());
  if (command.kind == CommandKind::ClearSpawned) return "there is no spawned body";
  if (aims_at(command, CommandSlot::Joint))
    return fmt::format("joint {} has no motor, or has that speed already", command.target);
  if (!aims_at(command, CommandSlot::Body)) return "the world would go on as it does";
  const Pose* pose = find_id(frame.poses, command.target);
  const std::string_view name = frame.names.of(pose->id);
  return fmt::format(
      "body {}{} {}", pose->id, name.empty() ? "" : ' ' + quote(name),
      why_unmoved(command.kind, *pose, frame.figures.bodies[pose - frame.poses.data()]));
}

/// A disabled body would keep a new velocity, but no command can enable it.
bool pushes_disabled_body(const Command& command, const Frame& frame) {
  if (!aims_at(command, CommandSlot::Body) || command.kind == CommandKind::Teleport ||
      command.kind == CommandKind::Destroy)
    return false;
  return frame.figures.bodies[find_id(frame.poses, command.target) - frame.poses.data()]
      .is_disabled;
}

}  // namespace

Result<> check_effect(const Timeline::Impl& timeline, const Command& command, bool follows_script) {
  if (command.kind == CommandKind::SwitchPreset) return {};
  const Simulation& shown = timeline.shown();
  FrameMaker frames;
  RWD_LET(frame, frames.make(shown, timeline.scene(), Detail::Figures));
  if (aims_at(command, CommandSlot::Body) && find_id(frame->poses, command.target) == nullptr)
    return fail(Reason::BadInput, "there is no body {} at tick {}.", command.target, shown.tick());
  if (aims_at(command, CommandSlot::Joint) &&
      std::ranges::count(frame->figures.joints, command.target, &Figures::Joint::id) == 0)
    return fail(Reason::BadInput, "there is no joint {} at tick {}.", command.target, shown.tick());

  Input scripted;
  if (follows_script) input_at(timeline.script(), shown.tick(), scripted);
  if (!scripted.scenes.empty()) {
    return refusal("switch_pending",
                   "the script switches to another scene in this tick. Act before or after it.");
  }
  RWD_LET(changes, changes_state(shown, scripted, command));
  if (changes && !pushes_disabled_body(command, *frame)) return {};
  return refusal("no_effect",
                 fmt::format("{} would do nothing at tick {}: {}.", label(command.kind),
                             shown.tick(), why_idle(command, *frame)));
}

}  // namespace rwd::server
