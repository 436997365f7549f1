#pragma once

#include <functional>

#include "box2d3/dice.h"
#include "box2d3/support.h"

namespace rwd::test {

/// A game that makes, edits and destroys every kind of object at random. What it does in a tick
/// depends only on the seed, the tick and the handles in its blob.
class Chaos final : public Game {
 public:
  /// Without `edits_scenery` it keeps the promise of `fixed_scenery`.
  Chaos(b2WorldId world, std::uint32_t first_seed, bool edits_scenery = true);

  void update(Tick tick) override;
  void save(std::vector<std::byte>& blob) override;
  void load(std::span<const std::byte> blob, const Changes& changes) override;

  /// All that Box2D's public calls tell of the world, events and the order of a query included.
  [[nodiscard]] std::vector<std::uint32_t> observe() const;

  [[nodiscard]] Snapshot snapshot();
  void restore_from(const Snapshot& snapshot);

  [[nodiscard]] std::vector<b2BodyId> bodies() const { return living(bodies_, b2Body_IsValid); }
  [[nodiscard]] std::vector<b2ShapeId> shapes() const { return living(shapes_, b2Shape_IsValid); }
  [[nodiscard]] std::vector<b2ChainId> chains() const { return living(chains_, b2Chain_IsValid); }
  [[nodiscard]] std::vector<b2JointId> joints() const { return living(joints_, b2Joint_IsValid); }

  std::uint32_t seed;
  bool spares_assertions = true;
  std::function<void()> step;
  std::function<void(const Changes&)> loaded = [](const Changes&) {};

 private:
  /// A handle less its world.
  struct Held {
    std::int32_t index1;
    std::uint32_t generation;
  };

  template <class Id>
  [[nodiscard]] std::vector<Id> living(const std::vector<Held>& all, bool (*is_valid)(Id)) const {
    std::vector<Id> ids;
    for (const auto [index1, generation] : all) {
      const Id id{index1, static_cast<std::uint16_t>(world_.index1 - 1),
                  static_cast<std::uint16_t>(generation)};
      if (is_valid(id)) ids.push_back(id);
    }
    return ids;
  }

  template <class Id>
  void hold(std::vector<Held>& all, Id id, void (*set_user_data)(Id, void*), const Dice& dice);

  void act(std::mt19937& random);
  [[nodiscard]] bool may_edit(b2BodyId body) const;

  b2WorldId world_;
  bool edits_scenery_;
  std::vector<Held> bodies_;
  std::vector<Held> shapes_;
  std::vector<Held> chains_;
  std::vector<Held> joints_;
};

}  // namespace rwd::test
