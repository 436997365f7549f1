#pragma once

#include <array>
#include <vector>

#include "schema/input.h"
#include "snapshot/base/raw_copy.h"
#include "snapshot/box2d/engine.h"
#include "snapshot/box2d/object_ids.h"

namespace rwd {

/// Remembers some of a world's objects before a callback, and writes down how it changed them.
class CallbackDiff {
 public:
  CallbackDiff(b2World& world, const ObjectIds& ids) : world_(world), ids_(ids) {}

  void start_step();

  /// The contact if there is one, the two fixtures and their bodies, those bodies' joints, and the
  /// bodies at the other ends of the joints.
  void start_near(b2Contact* contact, b2Fixture& a, b2Fixture& b);
  void add_contact_flags();  ///< Of the two bodies' other contacts.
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

  void add_joints(b2Body& body);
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
  bool watches_further_ = false;
  std::vector<Watched<b2Body>> bodies_;
  std::vector<Watched<b2Fixture>> fixtures_;
  std::vector<Watched<b2Contact>> contacts_;
  std::vector<std::pair<b2Joint*, JointRow>> joints_;
  std::uint32_t call_ = 0;
  std::vector<Effect>* effects_ = nullptr;
};

}  // namespace rwd
