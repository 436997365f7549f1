#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rwd {

/// The shortest text that reads back to the same bits, also by way of a double, and that TOML and
/// JSON both take for a float.
[[nodiscard]] std::string float_text(float value);

/// A digest or a chain as 16 hex digits.
[[nodiscard]] std::string hex_text(std::uint64_t value);

/// `text` with each byte that is not part of valid UTF-8 replaced by U+FFFD.
[[nodiscard]] std::string valid_utf8(std::string_view text);

/// `text` as the content of an element or an attribute, in XML or HTML.
[[nodiscard]] std::string xml_text(std::string_view text);

/// `text` in double quotes, escaped for JSON and TOML alike. Invalid UTF-8 becomes U+FFFD.
[[nodiscard]] std::string quote(std::string_view text);

/// `text` as one word of a shell command. It is quoted only if it has to be.
[[nodiscard]] std::string shell_word(std::string_view text);

[[nodiscard]] std::string replace_all(std::string_view text, std::string_view from,
                                      std::string_view to);

[[nodiscard]] std::string base64(std::span<const std::byte> bytes);

[[nodiscard]] std::vector<std::string_view> split(std::string_view text, char separator);

[[nodiscard]] std::string lower_case(std::string_view text);

/// A whole decimal number, with nothing before or after it.
[[nodiscard]] std::optional<std::int64_t> parse_integer(std::string_view text);

/// The position of `word` among `choices`, in any letter case.
[[nodiscard]] std::optional<std::size_t> find_word(std::string_view word,
                                                   std::span<const std::string_view> choices);

/// What to put after an unknown word: ` (did you mean "ticks"?)`, or else the first choices.
[[nodiscard]] std::string suggestion(std::string_view word,
                                     std::span<const std::string_view> choices);

}  // namespace rwd
