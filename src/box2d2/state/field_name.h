#pragma once

#include <optional>
#include <string>

#include "rwd/result.h"
#include "schema/state.h"
#include "base/id.h"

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

/// Names the field at `path` in a row of one of the state's tables.
[[nodiscard]] FieldName name_field(const State& state, std::string_view table, std::size_t row,
                                   const std::string& path);

/// The body that owns this leaf of the tree.
[[nodiscard]] std::optional<Id> body_of_node(const State& state, std::int32_t node);

}  // namespace rwd
