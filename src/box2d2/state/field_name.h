#pragma once

#include <optional>
#include <string>

#include "base/id.h"
#include "run/difference.h"
#include "rwd/result.h"
#include "schema/state.h"

namespace rwd {

/// Names the field at `path` in a row of one of the state's tables.
[[nodiscard]] FieldName name_field(const State& state, std::string_view table, std::size_t row,
                                   const std::string& path);

/// The body that owns this leaf of the tree.
[[nodiscard]] std::optional<Id> body_of_node(const State& state, std::int32_t node);

}  // namespace rwd
