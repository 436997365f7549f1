#pragma once

// Bitwise comparison that says where two values differ.

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/hash.h"
#include "base/id.h"
#include "base/leaves.h"
#include "rwd/result.h"
#include "schema/basic.h"

namespace rwd {

/// A field of a world as reports name it: from its body or joint, if it has one. A fixture is
/// `fixtures[N]`, counted within its body from the oldest.
struct FieldName {
  std::string field;
  std::optional<Id> body{};
  std::optional<Id> joint{};

  /// `body`, `joint` and `field`, as far as they apply.
  [[nodiscard]] Facts facts() const;

  /// Such as "body 7 fixtures[0].friction".
  [[nodiscard]] std::string text() const;
};

struct Difference {
  std::string field;
  Fact a;
  Fact b;
  std::optional<std::uint64_t> ulps{};  ///< Between two floats. The two zeros are 1 apart.
  std::optional<Id> body{};
  std::optional<Id> joint{};
  std::string name{};                        ///< The body's, if it has one.
  std::optional<std::uint64_t> user_data{};  ///< The same.

  /// `body`, `joint`, `field`, `a`, `b`, `ulps`, `name` and `user_data`, as far as they apply.
  [[nodiscard]] Facts facts() const;

  /// Such as "body 7 linear_velocity.x: 1.25 against 1.2500001 (1 ULP)".
  [[nodiscard]] std::string text() const;

  void rename(FieldName place);
};

/// Every differing field of every body, by id. A body on one side only differs in `exists`.
[[nodiscard]] std::vector<Difference> pose_differences(std::span<const Pose> a,
                                                       std::span<const Pose> b);

/// Pairs the ids of bodies, oldest with oldest. If one side has more, it is taken to have them all
/// in one place: where the pairs then lie closest together.
[[nodiscard]] std::vector<std::pair<Id, Id>> pair_by_age(std::span<const Pose> a,
                                                         std::span<const Pose> b);

/// The differing fields of two rows that `leaves` describes.
[[nodiscard]] std::vector<Difference> leaf_differences(std::span<const Leaf> leaves, const void* a,
                                                       const void* b);

/// How many bodies the result of `pose_differences` names.
[[nodiscard]] std::size_t count_bodies(std::span<const Difference> differences);

[[nodiscard]] std::optional<Difference> blob_difference(Bytes a, Bytes b);

/// A difference that a call of the engine has made, as opposed to one of its side effects.
struct Edit {
  /// The likelier causes come first. The first three always change a digest.
  enum class Rank : std::uint8_t { BodyExists, Pose, Motion, PartExists, Property, Mass, Sleep };

  Difference difference;
  Rank rank = Rank::Property;
  std::vector<Id> moving_bodies{};  ///< Those that it acts on, less the static ones.
};

}  // namespace rwd
