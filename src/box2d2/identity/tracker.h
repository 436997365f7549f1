#pragma once

#include "box2d2/identity/fixtures_by_body.h"
#include "box2d2/identity/restorer.h"

namespace rwd {

/// Gives the objects of a game's world their ids. Each keeps its id from one look to the next,
/// unless an older one has turned up that the tracker does not know: ids must rise along Box2D's
/// lists. All calls are for between steps.
class Tracker {
 public:
  void identify(b2World& world);

  /// As `Restorer::restore`. The objects then have the ids of the state.
  void restore(b2World& world, const State& state, const Identities& saved, Changes& changes);

  /// For a restore that has kept every object, and that the tracker's owner has made by itself.
  void note_own_restore(b2World& world, const State& state);

  /// A quick check that the world has exactly the known objects, which takes in their user data.
  /// With `bodies`, it looks at the user data and the fixtures of only those, by their position.
  [[nodiscard]] bool is_up_to_date(b2World& world,
                                   const std::vector<std::uint32_t>* bodies = nullptr);

  /// As of the last call.
  [[nodiscard]] const ObjectIds& ids() const { return ids_; }
  [[nodiscard]] const Identities& identities() const { return current_; }

  /// Each changes whenever those may have.
  [[nodiscard]] std::uint64_t ids_version() const { return ids_version_; }
  [[nodiscard]] std::uint64_t identities_version() const { return ids_version_ + data_changes_; }

 private:
  [[nodiscard]] bool knows_old_objects(b2World& world) const;
  [[nodiscard]] std::size_t count_bodies_in_place(b2World& world) const;
  [[nodiscard]] std::size_t count_unchanged_bodies(std::size_t in_place,
                                                   const std::vector<std::uint32_t>* only);
  [[nodiscard]] bool has_only_known_bodies(b2World& world, std::size_t unchanged) const;
  [[nodiscard]] bool has_known_fixtures(std::size_t body);
  [[nodiscard]] bool has_known_joints(b2World& world);
  template <class T>
  bool take_user_data(Identity<T>& known);
  void identify_young_objects(b2World& world, std::size_t unchanged_bodies);

  ObjectIds ids_;
  Identities current_;
  FixturesByBody by_body_;
  std::uint64_t ids_version_ = 0;
  std::uint64_t data_changes_ = 0;
  std::optional<std::uint32_t> upheavals_seen_;
  // These are kept for their memory.
  Identities previous_;
  std::tuple<SerialIndex<b2Body>, SerialIndex<b2Fixture>, SerialIndex<b2Joint>> indexes_;
  Restorer restorer_;
};

}  // namespace rwd
