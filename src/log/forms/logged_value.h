#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace rwd {

struct ValueRules {
  std::optional<double> tolerance{};
  bool as_floats = false;  ///< One side is a recording, whose numbers are floats.
  bool has_table = false;  ///< One side is a table, as a spreadsheet with a decimal comma saves it.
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

/// Nothing if they are equal. Numbers compare by their bits, hex in any letter case, and all else
/// as text.
[[nodiscard]] std::optional<ValueGap> value_gap(std::string_view a, std::string_view b,
                                                const ValueRules& rules);

/// Letter case, `0x` and leading zeros do not count in hex. What fits is spelt as Rewind's own
/// digests are.
[[nodiscard]] std::string plain_digest(std::string_view written);

/// The number that a digest of up to 16 hex digits spells, or else a hash of its text.
[[nodiscard]] std::uint64_t digest_number(std::string_view written);

/// Whether the text is a NaN or an infinity, as any language spells one.
[[nodiscard]] bool is_non_finite(std::string_view text);

/// The same, or whether it has one among other text, as in "(1.5, nan)".
[[nodiscard]] bool holds_non_finite(std::string_view text);

/// In C's spelling, or with a decimal comma. `true` is 1 and `false` 0.
[[nodiscard]] std::optional<double> parse_logged_number(std::string_view text);

}  // namespace rwd
