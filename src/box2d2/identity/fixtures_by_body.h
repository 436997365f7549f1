#pragma once

#include <span>

#include "box2d2/identity/identity.h"

namespace rwd {

/// The identities of fixtures in the order of Box2D's lists: body by body, and the newest first.
class FixturesByBody {
 public:
  /// Lists those of the bodies that it lacks. It must be right about the others.
  void complete(const Identities& known);

  /// Forgets all but the oldest bodies. Returns the lowest id of a fixture that goes with the
  /// others, or `UINT32_MAX`.
  Id keep_bodies(std::size_t count);

  [[nodiscard]] std::size_t body_count() const { return starts_.size() - 1; }

  /// By the body's position.
  [[nodiscard]] std::span<Identity<b2Fixture>> of(std::size_t body) {
    return std::span(fixtures_).subspan(starts_[body], starts_[body + 1] - starts_[body]);
  }

 private:
  std::vector<Identity<b2Fixture>> fixtures_;
  std::vector<std::uint32_t> starts_{0};  // For each body, and then the end.
};

}  // namespace rwd
