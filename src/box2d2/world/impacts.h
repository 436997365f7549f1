#pragma once

#include <vector>

#include "box2d2/live/engine.h"
#include "box2d2/live/object_ids.h"

namespace rwd {

/// Reports each contact that begins in a tick, with the impulse of its first solve. It remembers
/// nothing from one tick to the next, so a restored world has the same impacts.
class ImpactListener final : public b2ContactListener {
 public:
  explicit ImpactListener(const ObjectIds& ids) : ids_(ids) {}

  /// Starts a tick.
  void listen(std::vector<Event>* events);

  void BeginContact(b2Contact* contact) override;
  void PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) override;

 private:
  const ObjectIds& ids_;
  std::vector<Event>* events_ = nullptr;
  std::vector<const b2Contact*> begun_;  // Sorted.
};

}  // namespace rwd
