#include "scenario/document/tokens.h"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <limits>

#include "base/text.h"

namespace rwd::tokens {
namespace {

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

bool is_in_word(char letter) {
  return is_digit(letter) || letter == '_' || (letter >= 'a' && letter <= 'z') ||
         (letter >= 'A' && letter <= 'Z');
}

/// How many characters from `at` on count as blank. A log's `http://` or `logs/*` is no comment.
std::size_t blank_length(std::string_view text, std::size_t at) {
  const std::string_view rest = text.substr(at);
  const char before = at == 0 ? ' ' : text[at - 1];
  if (rest.starts_with("//") && before != ':' && before != '/')
    return std::min(rest.find_first_of("\r\n"), rest.size());
  if (rest.starts_with("/*") && !is_in_word(before))
    return std::min(rest.find("*/", 2), rest.size() - 2) + 2;
  return rest.starts_with("\xc2\xa0") ? 2 : 0;
}

/// Also of `1.#QNAN0e+000f`, which is how old versions of MSVC print a NaN.
std::size_t number_length(std::string_view text) {
  std::size_t length = 1;
  for (; length < text.size(); ++length) {
    const char letter = text[length];
    const bool is_exponent_sign =
        (letter == '+' || letter == '-') && (text[length - 1] == 'e' || text[length - 1] == 'E');
    if (!is_in_word(letter) && letter != '.' && letter != '#' && !is_exponent_sign) break;
  }
  return length;
}

template <class T>
std::optional<double> whole_token_as(std::string_view token, auto... base) {
  T value{};
  const char* end = token.data() + token.size();
  const auto [stop, error] = std::from_chars(&token.front(), end, value, base...);
  if (stop != end || error != std::errc()) return std::nullopt;
  return static_cast<double>(value);
}

}  // namespace

std::string without_comments(std::string_view text) {
  std::string result(text);
  for (std::size_t at = 0, blank_until = 0; at < text.size(); ++at) {
    if (at >= blank_until) blank_until = at + blank_length(text, at);
    if (text[at] == '\r') {
      result[at] = text.substr(at).starts_with("\r\n") ? ' ' : '\n';
    } else if (at < blank_until && text[at] != '\n') {
      result[at] = ' ';
    }
  }
  return result;
}

bool is_word(std::string_view token) { return !token.empty() && is_in_word(token[0]); }

std::string_view take_token(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\n"), text.size()));
  if (text.empty()) return text;
  const std::size_t sign = text.size() > 1 && text[0] == '-' && is_in_word(text[1]) ? 1 : 0;
  std::size_t length = text.starts_with("->") ? 2 : 1;
  if (is_digit(text[sign])) {
    length = number_length(text);
  } else if (is_in_word(text[sign])) {
    length = std::find_if_not(text.begin() + sign, text.end(), is_in_word) - text.begin();
  }
  // MSVC prints `-nan(ind)`, and 2.3 puts an `f` after it.
  for (const std::string_view nan : {"nan(ind)f", "nan(ind)"})
    if (text.substr(sign).starts_with(nan)) length = std::max(length, sign + nan.size());
  const std::string_view token = text.substr(0, length);
  text.remove_prefix(length);
  return token;
}

std::optional<double> number_in(std::string_view token) {
  if (token.empty()) return std::nullopt;
  if (token == "false" || token == "b2_staticBody") return 0;
  if (token == "true" || token == "b2_kinematicBody") return 1;
  if (token == "b2_dynamicBody") return 2;
  if (token.size() > 2 && token.starts_with("0x"))
    return whole_token_as<std::uint32_t>(token.substr(2), 16);
  // `%.9g` prints a negative zero as `-0`, which is the integer 0 to a compiler.
  if (const auto whole = parse_integer(token)) return static_cast<double>(*whole);
  if (token.find(".#INF") != std::string_view::npos) return std::numeric_limits<double>::infinity();
  if (token.find(".#") != std::string_view::npos) return std::numeric_limits<double>::quiet_NaN();
  if (const auto real = whole_token_as<double>(token)) return real;
  if (token.size() < 2 || !token.ends_with('f')) return std::nullopt;
  return whole_token_as<float>(token.substr(0, token.size() - 1));
}

}  // namespace rwd::tokens
