#pragma once

#include <optional>

#include "box2d2/live/mirror.h"
#include "box2d2/live/scenery_bytes.h"

namespace rwd {

/// Up to this many fixtures of scenery cost too little to be worth skipping.
inline constexpr std::size_t most_cheap_scenery = 256;

/// Keeps a copy of a large level's scenery while that pays: while the game leaves it alone.
class SceneryWatch {
 public:
  /// For a mirror that has just looked at all that this has not vouched for.
  void update(Mirror& mirror, const ObjectIds& ids);

  /// The first rows of the mirror's state, if the scenery among them is as that has it.
  [[nodiscard]] std::optional<Unmoved> vouch(Mirror& mirror);

 private:
  void drop();

  SceneryBytes bytes_;
  std::optional<Unmoved> rows_;
  std::size_t fixtures_ = 0;  // Of scenery, in the copy.
  std::size_t uses_ = 0;
  std::size_t pause_ = 0;  // In looks. It doubles while copies are dropped early.
  std::size_t looks_to_wait_ = 0;
};

}  // namespace rwd
