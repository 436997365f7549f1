#pragma once

#include <optional>
#include <string>

#include "base/id.h"
#include "rwd/result.h"
#include "schema/state.h"

namespace rwd {

/// One `[[expect]]`: what must hold of a body at every tick from `from` to `until`, both included.
struct Expectation {
  std::optional<Id> body{};  ///< Nothing stands for every body that is not static.
  Tick from = 0;
  Tick until = INT64_MAX;

  std::optional<bool> exists{};
  std::optional<Bounds> inside{};
  std::optional<Vec2> position{};
  std::optional<float> angle{};
  std::optional<Vec2> linear_velocity{};
  std::optional<float> angular_velocity{};
  float within = 0;  ///< For the four above.
  std::optional<Id> touching{};
  std::optional<bool> awake{};

  std::string path{};  ///< Of its file.
  std::uint32_t line = 0;
};

/// Calls `visit(key, member)` for each of the values that `within` applies to.
template <class AnyExpectation, class Visit>
void for_each_target(AnyExpectation& expectation, Visit visit) {
  visit("position", expectation.position);
  visit("angle", expectation.angle);
  visit("linear_velocity", expectation.linear_velocity);
  visit("angular_velocity", expectation.angular_velocity);
}

}  // namespace rwd
