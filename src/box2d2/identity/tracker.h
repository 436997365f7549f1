#pragma once

#include "box2d2/identity/fixtures_by_body.h"
#include "box2d2/identity/restorer.h"

namespace rwd {

/// Gives the objects of a game's world their ids. Each keeps its id from one look to the next,
/// unless an older one has turned up that the tracker does not know: ids must rise along Box2D's
/// lists. All calls are for between steps.
class Tracker {
 public:
  /// Bodies whose fixtures and user data are taken on trust: the first ones, but for some.
  struct Trust {
    std::size_t bodies = 0;
    std::span<const std::uint32_t> but_for{};
  };

  /// Returns how many of the first objects are those that it knew.
  Unmoved identify(b2World& world, Trust trust);
  void identify(b2World& world) { identify(world, Trust()); }

  /// A quick check that the world has exactly the known objects, which takes in their user data.
  [[nodiscard]] bool is_up_to_date(b2World& world, Trust trust);

  /// Whether none of the first bodies has got a fixture.
  [[nodiscard]] bool knows_newest_fixtures(std::size_t bodies);

  /// As `Restorer::restore`. The objects then have the ids of the state.
  void restore(b2World& world, const State& state, const Identities& saved, Changes& changes);

  /// Of the first rows that the world shares with `saved`: whole bodies, with all their fixtures.
  /// Nothing if only a whole restore will do.
  [[nodiscard]] std::optional<Unmoved> whole_bodies(Unmoved shared, const Identities& saved);

  /// The same as `restore` for all but those.
  void restore_young(b2World& world, const State& state, const Identities& saved, Unmoved old,
                     const Part& part, Changes& changes);

  /// As of the last call.
  [[nodiscard]] const ObjectIds& ids() const { return ids_; }
  [[nodiscard]] const Identities& identities() const { return current_; }

  /// It changes whenever the ids may have.
  [[nodiscard]] std::uint64_t ids_version() const { return ids_version_; }

  /// How many first identities are as they were at the last call of this.
  [[nodiscard]] Unmoved take_steady_rows() { return std::exchange(steady_rows_, all_unmoved); }

 private:
  [[nodiscard]] bool knows_old_objects(b2World& world) const;
  [[nodiscard]] std::size_t count_bodies_in_place(b2World& world) const;
  [[nodiscard]] std::size_t count_unchanged_bodies(std::size_t in_place, Trust trust);
  [[nodiscard]] bool has_only_known_bodies(b2World& world, std::size_t unchanged) const;
  [[nodiscard]] bool has_known_fixtures(std::size_t body);
  [[nodiscard]] bool has_known_joints(b2World& world);
  template <class T>
  static bool take_user_data(Identity<T>& known);
  Unmoved identify_young_objects(b2World& world, std::size_t unchanged_bodies);
  [[nodiscard]] std::size_t count_fixtures_before(Id fixture) const;
  void take_restored(b2World& world, const Identities& saved, Unmoved old);

  ObjectIds ids_;
  Identities current_;
  FixturesByBody by_body_;
  std::uint64_t ids_version_ = 0;
  Unmoved steady_rows_;
  std::optional<std::uint32_t> upheavals_seen_;
  // These are kept for their memory.
  Identities previous_;
  std::tuple<SerialIndex<b2Body>, SerialIndex<b2Fixture>, SerialIndex<b2Joint>> indexes_;
  Restorer restorer_;
};

}  // namespace rwd
