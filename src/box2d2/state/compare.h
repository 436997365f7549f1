#pragma once

// Bitwise comparison that says where two values differ.

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "rwd/result.h"
#include "schema/input.h"
#include "schema/state.h"
#include "base/hash.h"
#include "base/id.h"
#include "box2d2/state/field_name.h"
#include "base/leaves.h"

namespace rwd {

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
[[nodiscard]] std::vector<std::pair<Id, Id>> pair_by_age(std::span<const BodyRow> a,
                                                         std::span<const BodyRow> b);

/// The differing fields of two rows that `leaves` describes.
[[nodiscard]] std::vector<Difference> leaf_differences(std::span<const Leaf> leaves, const void* a,
                                                       const void* b);

/// How many bodies the result of `pose_differences` names.
[[nodiscard]] std::size_t count_bodies(std::span<const Difference> differences);

/// In the order of the schema, whatever it means.
[[nodiscard]] std::optional<Difference> first_differing_row(const State& a, const State& b);

/// Prefers a difference in the poses, then one that a call of Box2D could have made (edits.h), to
/// one in Box2D's own bookkeeping.
[[nodiscard]] std::optional<Difference> first_difference(const State& a, const State& b);

[[nodiscard]] std::optional<Difference> blob_difference(Bytes a, Bytes b);

/// Names, notes and attachments are not compared: they change nothing that is simulated.
[[nodiscard]] std::optional<Difference> first_difference(const Scene& a, const Scene& b);
[[nodiscard]] std::optional<Difference> first_difference(const Input& a, const Input& b);

}  // namespace rwd
