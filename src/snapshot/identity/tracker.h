#pragma once

#include "rwd/core/result.h"
#include "snapshot/box2d/object_ids.h"
#include "snapshot/identity/fixtures_by_body.h"

class b2World;

namespace rwd {

/// What must agree for a live object to be a known one. Its signature always must.
enum class Evidence : std::uint8_t { Address, AddressAndUserData, UserData };

/// How a tracker recognises objects.
struct Recognition {
  /// A spare bit of a body's flags, which the tracker sets on each body that it sees. Box2D clears
  /// it in a new body, so one without it is new, whatever its address. Trackers that may work on
  /// the same world have different bits.
  std::uint16_t mark;
  Evidence bodies;
  Evidence fixtures_and_joints;  ///< These have no spare bit.
};

namespace recognition {

/// Another snapshot may have marked a newer body at the same address, so user data must agree too.
inline constexpr Recognition snapshot{0x8000, Evidence::AddressAndUserData,
                                      Evidence::AddressAndUserData};

/// For a snapshot of another world, or one from bytes.
inline constexpr Recognition foreign_snapshot{0x8000, Evidence::UserData, Evidence::UserData};

/// A Rollback looks at the world every tick, so a marked body at a known address is the same body.
inline constexpr Recognition rollback{0x4000, Evidence::Address, Evidence::AddressAndUserData};

/// User data often holds addresses from malloc, and a recording's ids must not depend on those.
inline constexpr Recognition recorder{0x2000, Evidence::Address, Evidence::Address};

/// The same, for a program that may have a Recorder of its own.
inline constexpr Recognition preload{0x1000, Evidence::Address, Evidence::Address};

}  // namespace recognition

/// Finds out which id each object of a program's own world has, and gives the new ones the next
/// ids.
class Tracker {
 public:
  explicit Tracker(Recognition recognition) : recognition_(recognition) {}

  /// Starts from what was known when a state was captured.
  Tracker(Recognition recognition, Identities known, NextIds next_ids);

  /// Fails with `usage` inside a step, as `restore` does.
  Result<> identify(b2World& world);

  /// `then` are the identities of the state. The objects that it revives get their user data back.
  Result<> restore(b2World& world, const State& state, const Identities& then);

  /// A quick check that `identify` would find nothing new. With `bodies`, it looks at the user data
  /// and the fixtures of only those, by their position.
  [[nodiscard]] bool is_up_to_date(b2World& world,
                                   const std::vector<std::uint32_t>* bodies = nullptr);

  template <class T>
  void forget(std::vector<Identity<T>> Identities::* kind, const T* object) {
    forget_object(current_.*kind, object);
    restores_seen_.reset();
  }

  /// As of the last `identify` or `restore`.
  [[nodiscard]] const ObjectIds& ids() const { return ids_; }
  [[nodiscard]] const Identities& identities() const { return current_; }

  /// It changes whenever those may have.
  [[nodiscard]] std::uint64_t version() const { return version_; }

  /// For a restore of this tracker's own that has kept every object.
  void note_own_restore(b2World& world, const State& state);

  /// The objects that the last restore found, before it destroyed or revived any.
  [[nodiscard]] const Identities& before_restore() const { return previous_; }

 private:
  [[nodiscard]] std::size_t count_bodies_in_place(b2World& world) const;
  [[nodiscard]] std::size_t count_unchanged_bodies(std::size_t in_place,
                                                   const std::vector<std::uint32_t>* only);
  [[nodiscard]] bool are_all_bodies(b2World& world, std::size_t body_count) const;
  void identify_objects(b2World& world, std::size_t unchanged_bodies, bool for_capture);
  [[nodiscard]] bool has_known_fixtures(std::size_t body) const;
  [[nodiscard]] bool has_known_joints(b2World& world) const;
  template <class T>
  [[nodiscard]] bool has_known_data(const Identity<T>& known) const;

  Recognition recognition_;
  ObjectIds ids_;
  Identities current_;
  Identities previous_;  // A look at the world moves those in doubt here, and finds them again.
  std::uint64_t version_ = 0;
  std::optional<std::uint32_t> restores_seen_;  // Nothing, if all identities are in doubt.
  FixturesByBody by_body_;
};

}  // namespace rwd
