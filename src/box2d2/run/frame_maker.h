#pragma once

#include "box2d2/replay/simulation.h"
#include "run/world_run.h"

namespace rwd {

/// Says what can be seen of a simulation, in terms that are no engine's.
class FrameMaker {
 public:
  /// The frame has no events. It is valid until the next call, and while the arguments are as they
  /// were.
  Result<Frame*> make(const Simulation& simulation, const std::optional<Scene>& scene,
                      Detail detail);

 private:
  Frame frame_;
  Keyframe captured_;  // Kept for its memory.
};

/// `scene` or `notes` give the names. For a `switch_preset` it is the scene switched to.
[[nodiscard]] NamedEvent name_event(const Event& event, const std::optional<Scene>& scene,
                                    const Notes& notes);

/// The events of one step, whose input was `input`. `scene` was in force before the step.
[[nodiscard]] std::vector<NamedEvent> name_events(std::span<const Event> events, const Input& input,
                                                  const std::optional<Scene>& scene,
                                                  const Notes& notes);

}  // namespace rwd
