#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "box2d2/live/mirror.h"
#include "box2d2/world/build.h"
#include "run/frame.h"
#include "rwd/result.h"
#include "schema/recording.h"

namespace rwd {

struct OwnedWorld;

/// A Box2D world that Rewind owns. After an `engine_fault` it is empty, and can be restored.
class World {
 public:
  World();
  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;
  ~World();

  /// The scene must have no flaw.
  [[nodiscard]] static Result<World> build(const Scene& scene,
                                           BuildOrder order = BuildOrder::Listed);

  /// Resets as many games do: destroys every body, oldest first, and builds into the used Box2D
  /// world.
  Result<> rebuild(const Scene& scene);

  /// Applies the input and steps one tick. Returns how many commands had to be skipped.
  /// If there are `events`, what happened is appended to them, with no ticks yet.
  Result<int> advance(const Input& input, std::vector<Event>* events = nullptr);

  /// Plays a game's step, and returns the state as one of its callbacks left it. Nothing, if the
  /// step does not get that far.
  [[nodiscard]] std::optional<State> state_after_call(const GameStep& step, std::uint32_t call);

  /// Reuses the memory of `state`.
  Result<> capture(State& state) const;

  /// The hash of the whole state (state_hash.h) of a game's world. From one tick to the next it
  /// takes only what has changed.
  Result<std::uint64_t> hash();

  /// The state must come from `capture` or have passed `validate`.
  void restore(const State& state);

  /// Restores as most games do: the same bodies and joints, given only their poses and velocities.
  void teleport(const State& state);

  /// For a ring to save and restore. That leaves out the part of the state that is not Box2D's,
  /// which these two keep: the scenario's settings, its frozen bodies and the ids.
  [[nodiscard]] b2World& lend();
  void save_own_part(Buffer& bytes) const;
  void load_own_part(Bytes bytes);

  /// Every body, in id order. Valid until the world changes.
  [[nodiscard]] std::span<const Pose> poses() const { return poses_; }

  [[nodiscard]] const b2World& box2d() const;
  [[nodiscard]] const ObjectIds& ids() const;
  [[nodiscard]] Census census() const;
  [[nodiscard]] int touching_contacts() const;

  /// These take the ids of bodies that exist. A frozen body is not static.
  [[nodiscard]] bool is_static(Id body) const;
  [[nodiscard]] bool is_dynamic(Id body) const;
  [[nodiscard]] std::vector<Id> bodies_touching(Id body) const;

  /// Of each joint, in id order.
  [[nodiscard]] std::vector<Figures::Reaction> reactions(float inverse_time_step) const;
  [[nodiscard]] std::vector<Figures::Contact> contact_points() const;

  /// How many fixtures Box2D's own queries find.
  [[nodiscard]] int count_in_box(Bounds box) const;
  [[nodiscard]] int count_on_ray(Vec2 from, Vec2 to) const;

 private:
  Result<> play_game_step(const GameStep& step, std::vector<Event>* events,
                          std::function<void(std::uint32_t)> after_call = {});

  /// Runs `work` on the owned world, under a guard.
  template <class Work>
  Result<> change(Work work);
  Result<> load(const Scene& scene, BuildOrder order = BuildOrder::Listed);
  Result<> apply_edits(const Patch& edits, std::vector<Event>* events);
  Result<> follow();
  void read_poses();
  void add_comings_and_goings(bool switched, std::vector<Event>& events) const;

  std::unique_ptr<OwnedWorld> owned_;
  std::vector<Pose> poses_;
  std::unique_ptr<Mirror> mirror_;  // From the first `hash` after a restore.
  Since since_ = Since::Anything;
  State edited_;  // Kept for its memory.
};

}  // namespace rwd
