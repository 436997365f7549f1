#pragma once

// The words, numbers and signs of C++ or JavaScript, and of whatever it was pasted into.

#include <optional>
#include <string>
#include <string_view>

namespace rwd::tokens {

/// The text with spaces in place of its comments and no-break spaces, and with line feeds as its
/// only line ends. Everything keeps its offset.
[[nodiscard]] std::string without_comments(std::string_view text);

/// Removes the next token from `text` and returns it: a word, a number, `->` or one other
/// character. It is empty at the end.
std::string_view take_token(std::string_view& text);

[[nodiscard]] bool is_word(std::string_view token);

/// The value that a C++ compiler gives the token. What printf writes for a number that is not
/// finite has that value too.
[[nodiscard]] std::optional<double> number_in(std::string_view token);

}  // namespace rwd::tokens
