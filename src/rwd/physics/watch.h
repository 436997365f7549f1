#pragma once

#include <vector>

#include <box2d/box2d.h>

#include "rwd/physics/roster.h"
#include "rwd/schema/input.h"

namespace rwd {

/// Remembers some of a world's objects before a callback, and writes down how it changed them.
class Watch {
 public:
  Watch(b2World& world, const Roster& roster) : world_(world), roster_(roster) {}

  /// The contact if there is one, the two fixtures and their bodies, and what hangs on those: their
  /// contacts' flags, their joints, and the bodies at the other ends of the joints.
  void start_near(b2Contact* contact, b2Fixture& a, b2Fixture& b);
  void add_all_bodies();
  void add_everything();

  void finish(std::uint32_t call, std::vector<Effect>& effects);

 private:
  template <class T, class Object>
  struct Watched {
    explicit Watched(Object& watched);

    Object* object;
    T before;
  };

  struct WatchedFlags {
    b2Contact* contact;
    uint32 before;
  };

  void add_surroundings(b2Body& body);
  void note(const auto& before, const auto& after, const auto& object);
  void note_moves();

  b2World& world_;
  const Roster& roster_;
  Settings settings_;
  int32 move_count_ = 0;
  std::vector<Watched<BodyRow, b2Body>> bodies_;
  std::vector<Watched<FixtureRow, b2Fixture>> fixtures_;
  std::vector<Watched<JointRow, b2Joint>> joints_;
  std::vector<Watched<ContactRow, b2Contact>> contacts_;
  std::vector<WatchedFlags> flags_;
  std::uint32_t call_ = 0;
  std::vector<Effect>* effects_ = nullptr;
};

}  // namespace rwd
