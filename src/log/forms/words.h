#pragma once

// What all forms of log ask of a name or of a value's text.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "rwd/result.h"

namespace rwd {

inline constexpr std::string_view blanks = " \t";
inline constexpr std::size_t nowhere = std::string_view::npos;

/// What the name of a column, a key or a label says of its value.
enum class Role : std::uint8_t { Time, Digest, Body, Value };

struct Meaning {
  Role role = Role::Value;
  int rank = 0;  ///< Of several names with one role, the lowest has it.
};

/// In lower case and without punctuation, so `State Hash` is "statehash".
[[nodiscard]] std::string plain_name(std::string_view name);

/// Only the plain name counts.
[[nodiscard]] Meaning meaning_of(std::string_view name);

/// A whole number from 0, also as a data frame writes it: `7`, `7.0` or `7.0e+00`.
[[nodiscard]] std::optional<std::int64_t> parse_count(std::string_view text);

[[nodiscard]] bool is_same_name(std::string_view a, std::string_view b);
[[nodiscard]] std::string_view without_0x(std::string_view text);
[[nodiscard]] std::string_view trimmed(std::string_view text);
[[nodiscard]] bool consists_of(std::string_view text, std::string_view letters);
[[nodiscard]] bool is_hex(std::string_view text);
[[nodiscard]] bool has_digit(std::string_view text);

/// How long the value is that `text` starts with, if it is in brackets, as "(1.5, 3)" is. Otherwise
/// 0.
[[nodiscard]] std::size_t bracketed_size(std::string_view text);

/// In quotes, and cut short if it is long.
[[nodiscard]] std::string excerpt(std::string_view text, std::size_t most_bytes = 40);

}  // namespace rwd
