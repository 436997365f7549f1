#pragma once

#include "box2d3/live/live_world.h"

namespace rwd::box2d3 {

/// Which bodies and shapes of an image are scenery: the enabled static bodies that have shapes, and
/// those shapes but for sensors.
class Scenery {
 public:
  /// The two arrays that only static bodies are in.
  [[nodiscard]] static bool fills(Place place) {
    return (place.kind == RWD3_NODES || place.kind == RWD3_BODY_SIMS) && place.owner == static_set;
  }

  /// One of those has changed.
  void forget() { is_known_ = false; }

  /// False if the world shows that a call which `fixed_scenery` allows may have changed those two
  /// arrays, or the rows of scenery. If it is true, the world has been identified, and the next
  /// three calls hold.
  [[nodiscard]] bool seems_untouched(const Image& image, LiveWorld& world);

  [[nodiscard]] bool has_body(std::size_t slot) const {
    return slot < has_body_.size() && has_body_[slot];
  }

  [[nodiscard]] bool has_seen_same_identities(ObjectTypeIndex type) const {
    return same_identities_[type];
  }

  /// Of the bodies or the shapes: all others. The last stretch has no end.
  [[nodiscard]] std::span<const Stretch> foreground(ObjectTypeIndex type) const {
    return foreground_[type];
  }

 private:
  void update(const Image& image);
  void leave_out(ObjectTypeIndex type, std::size_t slot);
  [[nodiscard]] bool has_same_bare_bodies(const Image& image, LiveWorld& world) const;

  bool is_known_ = false;
  std::array<bool, 3> same_identities_{};
  std::uint32_t rebuilds_seen_ = 0;
  std::vector<bool> has_body_;
  std::vector<int> bare_sims_;  // Those of the static bodies that have no shape.
  std::array<std::vector<Stretch>, 2> foreground_;
};

}  // namespace rwd::box2d3
