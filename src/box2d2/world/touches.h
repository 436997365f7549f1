#pragma once

#include <array>
#include <map>
#include <memory_resource>
#include <vector>

#include "box2d2/world/impacts.h"

namespace rwd {

/// Turns a world's contacts into events. It keeps a list of the fixtures that touch, because Box2D
/// calls no listener when a recorded edit removes a contact or a fixture becomes a sensor. Between
/// ticks the list follows from the world alone, so a restored world has the same events.
class TouchListener final : public b2ContactListener {
 public:
  TouchListener(b2World& world, const ObjectIds& ids) : world_(world), ids_(ids), impacts_(ids) {}

  /// Starts a tick, before anything changes the world. With no `events`, nothing is reported.
  void listen(std::vector<Event>* events);

  /// For when the world is put into a state that no tick led to.
  void forget() { is_current_ = false; }

  // These report what has changed in the world with no callback.
  void report_ended();
  void report_begun();

  /// For a world that is about to be replaced.
  void end_all();

  void BeginContact(b2Contact* contact) override;
  void EndContact(b2Contact* contact) override;
  void PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) override {
    impacts_.PostSolve(contact, impulse);
  }

 private:
  /// The id and the child index of each fixture. Addresses would differ after a restore.
  using Pair = std::array<std::uint32_t, 4>;

  struct Touch {
    Id body = 0;
    Id other_body = 0;
    bool is_sensor = false;
    bool operator==(const Touch&) const = default;
  };

  struct Entry {
    Touch touch;
    bool lasts = false;  ///< Set only within `report_ended`.
  };

  [[nodiscard]] Pair pair_of(const b2Contact& contact) const;
  [[nodiscard]] Touch touch_of(const b2Contact& contact) const;
  void add_touching(std::vector<Event>* events);
  void add(const b2Contact& contact, std::vector<Event>* events);
  void report_end(const Touch& touch);

  b2World& world_;
  const ObjectIds& ids_;
  ImpactListener impacts_;
  std::vector<Event>* events_ = nullptr;
  bool is_current_ = false;
  std::pmr::unsynchronized_pool_resource memory_;  // Reused, so that warm ticks allocate nothing.
  std::pmr::map<Pair, Entry> touching_{&memory_};
};

}  // namespace rwd
