#pragma once

#include <array>
#include <vector>

#include "base/raw_copy.h"
#include "box2d2/live/engine.h"
#include "box2d2/live/object_ids.h"
#include "schema/input.h"

namespace rwd {

/// Remembers some of a world's objects before a callback, and writes down how it changed them.
class CallbackDiff {
 public:
  CallbackDiff(b2World& world, const ObjectIds& ids) : world_(world), ids_(ids) {}

  void start_step();

  /// The world's settings, the contact if there is one, and the two bodies.
  void start(b2Contact* contact, b2Fixture& a, b2Fixture& b);

  /// The two fixtures, and what hangs on their bodies: their contacts' flags, their joints, and the
  /// bodies at the other ends of the joints.
  void add_near(b2Fixture& a, b2Fixture& b);
  void add_all_bodies();
  void add_everything();

  void finish(std::uint32_t call, std::vector<Effect>& effects);

 private:
  /// The ground may touch everything, and walking all of that in each callback would be quadratic.
  static constexpr std::size_t most_edges = 64;

  /// Most callbacks change nothing. Only if the bytes differ are both versions read as rows.
  template <class Object>
  struct Watched {
    void take(Object& watched) { copy.take(*(object = &watched)); }

    Object* object = nullptr;
    RawCopy<Object> copy;
  };

  struct WatchedFlags {
    b2Contact* contact;
    uint32 before;
  };

  void add_surroundings(b2Body& body, std::size_t& flag_count);
  template <class T, class Object>
  void note_changes(Watched<Object>& watched);
  void note_flags();
  void note_further();
  void forget_further();
  void note(const auto& before, const auto& after, const auto& object);
  void note_moves();

  b2World& world_;
  const ObjectIds& ids_;
  Settings settings_;
  int32 move_count_ = 0;
  Watched<b2Contact> contact_;
  std::array<Watched<b2Fixture>, 2> near_fixtures_;
  std::array<Watched<b2Body>, 2> near_bodies_;
  std::array<WatchedFlags, 2 * most_edges> flags_{};
  std::size_t flag_count_ = 0;
  bool watches_near_ = false;
  bool watches_further_ = false;
  std::vector<Watched<b2Body>> bodies_;
  std::vector<Watched<b2Fixture>> fixtures_;
  std::vector<Watched<b2Contact>> contacts_;
  std::vector<std::pair<b2Joint*, JointRow>> joints_;
  std::uint32_t call_ = 0;
  std::vector<Effect>* effects_ = nullptr;
};

}  // namespace rwd
