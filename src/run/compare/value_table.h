#pragma once

#include <span>
#include <string>

#include "rwd/result.h"

namespace rwd {

/// How many rows of a list of differences a person is shown.
inline constexpr std::size_t most_rows = 20;

/// Each row has the facts `body`, `name`, `field`, `a`, `b` and `ulps`, as far as they apply. Every
/// line of the table starts with a newline.
[[nodiscard]] std::string value_table(Tick tick, std::size_t bodies, std::span<const Facts> rows);

}  // namespace rwd
