#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace rwd {

struct ValueRules {
  std::optional<double> tolerance{};
  bool as_floats = false;  ///< One side is a recording, whose numbers are floats.
};

/// How two values of a log differ.
struct ValueGap {
  struct Numbers {
    double a = 0;
    double b = 0;
    std::uint64_t ulps = 0;
    bool in_doubles = false;    ///< Otherwise both are floats as printed, and `ulps` counts floats.
    bool is_one_float = false;  ///< They are one float, printed in two ways.
  };

  std::optional<Numbers> numbers{};
};

/// Nothing if they are equal. Numbers compare by their bits, and all else as text.
[[nodiscard]] std::optional<ValueGap> value_gap(std::string_view a, std::string_view b,
                                                const ValueRules& rules);

/// In C's spelling, or with a decimal comma. `true` is 1 and `false` 0.
[[nodiscard]] std::optional<double> parse_logged_number(std::string_view text);

}  // namespace rwd
