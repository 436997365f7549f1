#include "log/forms/logged_value.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cctype>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdlib>

#include "base/hash.h"
#include "base/text.h"
#include "log/forms/words.h"

namespace rwd {
namespace {

std::string significant_digits(std::string_view number) {
  std::string digits(number.substr(0, number.find_first_of("eE")));
  std::erase_if(digits, [](char letter) { return letter < '0' || letter > '9'; });
  return digits.erase(0, digits.find_first_not_of('0'));
}

/// Nine digits are enough for any float, so a program that prints no more holds no more.
bool is_printed_float(std::string_view text, double value) {
  return static_cast<float>(value) == value || significant_digits(text).size() <= 9;
}

/// Two 64-bit integers can differ, and yet round to one double.
bool differ_beyond_a_double(std::string_view a, std::string_view b) {
  const std::string digits_a = significant_digits(a);
  const std::string digits_b = significant_digits(b);
  const bool are_whole = consists_of(a, "+-0123456789") && consists_of(b, "+-0123456789");
  return digits_a.size() > 15 && (are_whole || digits_a.size() == digits_b.size()) &&
         digits_a != digits_b;
}

/// Some words in hex also read as numbers, and 00e1 must not equal 00e2.
bool are_hex_words(std::string_view a, std::string_view b) {
  if (!is_hex(a) || !is_hex(b) || !has_digit(a) || !has_digit(b)) return false;
  if (without_0x(a) != a && without_0x(b) != b) return true;
  const auto is_decimal = [](std::string_view text) { return consists_of(text, "0123456789"); };
  return !is_decimal(a) && !is_decimal(b) ? without_0x(a) == a && without_0x(b) == b
                                          : a.size() == b.size() && is_decimal(a) != is_decimal(b);
}

/// Whether two texts that read as one number may yet mean different things: masks such as 0010 and
/// 010, or pairs such as 3,1 and 3,10.
bool may_be_no_numbers(std::string_view a, std::string_view b, const ValueRules& rules) {
  if (consists_of(a, "0123456789") && consists_of(b, "0123456789")) return true;
  const bool has_comma = a.find(',') != nowhere || b.find(',') != nowhere;
  return has_comma && !rules.has_table && a.find('.') == nowhere && b.find('.') == nowhere;
}

bool is_word_letter(unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; }

/// The two zeros are 1 apart, as in a diff of recordings.
template <class Bits, class Number>
std::uint64_t ulps_between(Number a, Number b) {
  const auto rank = [](Number number) {
    const auto bits = std::bit_cast<Bits>(number);
    return std::signbit(number) ? ~bits : bits | ~(~Bits{0} >> 1U);
  };
  return std::max(rank(a), rank(b)) - std::min(rank(a), rank(b));
}

}  // namespace

std::string plain_digest(std::string_view written) {
  if (!is_hex(written)) return std::string(written);
  std::string_view digits = without_0x(written);
  digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size()));
  return std::string(16 - std::min<std::size_t>(digits.size(), 16), '0') + lower_case(digits);
}

std::uint64_t digest_number(std::string_view written) {
  const std::string digest = plain_digest(written);
  std::uint64_t number = 0;
  const char* last = digest.data() + digest.size();
  const auto [end, error] = std::from_chars(digest.data(), last, number, 16);
  return end == last && error == std::errc() ? number : hash(std::as_bytes(std::span(digest)));
}

bool is_non_finite(std::string_view text) {
  const std::string word =
      lower_case(text.substr(std::min(text.find_first_not_of("+-."), text.size())));
  constexpr std::array words{"nan",   "qnan", "snan", "nanq",  "nans",  "nanf",     "nan32",
                             "nan.0", "inf",  "inff", "inf32", "inf.0", "infinity", "\u221e"};
  // Microsoft's C library writes -nan(ind), and used to write 1.#INF00 and -1.#IND.
  return std::ranges::find(words, word) != words.end() || word.starts_with("nan(") ||
         word.starts_with("1.#") || word.starts_with("1,#");
}

bool holds_non_finite(std::string_view text) {
  if (std::ranges::none_of(text,
                           [](char c) { return c == 'n' || c == 'N' || c == '#' || c == '\xe2'; }))
    return false;
  if (is_non_finite(text)) return true;
  for (const std::string_view mark : {"\u221e", "1.#IN", "1.#QNAN", "1.#SNAN"})
    if (text.find(mark) != std::string_view::npos) return true;
  // Among other words, "[INF]" is a logger's level, "Nan" a name and "setup.inf" a file.
  constexpr std::array words{"nan", "NaN", "NAN", "inf", "Inf", "Infinity"};
  for (const char* end = text.begin(); end != text.end();) {
    const char* start = std::find_if(end, text.end(), is_word_letter);
    end = std::find_if_not(start, text.end(), is_word_letter);
    const std::string_view word(start, end);
    const std::string_view before(text.begin(), start);
    if (word == "INF" && (before.ends_with('=') || before.ends_with("=-"))) return true;
    if (std::ranges::find(words, word) != words.end() && !before.ends_with('.') &&
        !before.ends_with('/'))
      return true;
  }
  return false;
}

std::optional<double> parse_logged_number(std::string_view text) {
  if (is_same_name(text, "true") || is_same_name(text, "false")) return text.size() == 4 ? 1 : 0;
  // A whole number in hex is a hash or a mask, and may have more bits than a double.
  if (text.empty() || (is_hex(text) && without_0x(text) != text)) return std::nullopt;
  std::string spelt(text);
  std::ranges::replace(spelt, ',', '.');
  char* end = nullptr;
  errno = 0;
  const double value = std::strtod(spelt.c_str(), &end);
  const bool is_lost = errno == ERANGE && (value == 0 || std::isinf(value));
  return *end == '\0' && !is_lost ? std::optional(value) : std::nullopt;
}

std::optional<ValueGap> value_gap(std::string_view a, std::string_view b, const ValueRules& rules) {
  if (a == b) return std::nullopt;
  if (are_hex_words(a, b))
    return plain_digest(a) == plain_digest(b) ? std::nullopt : std::optional(ValueGap());
  const std::optional<double> x = parse_logged_number(a);
  const std::optional<double> y = parse_logged_number(b);
  if (!x || !y) return ValueGap();
  const auto float_x = static_cast<float>(*x);
  const auto float_y = static_cast<float>(*y);
  const bool is_one_float = same_bits(float_x, float_y);
  if (rules.as_floats && is_one_float) return std::nullopt;
  if (same_bits(*x, *y))
    return differ_beyond_a_double(a, b) || may_be_no_numbers(a, b, rules)
               ? std::optional(ValueGap())
               : std::nullopt;
  // There is no distance to true, false, inf or nan.
  if (!has_digit(a) || !has_digit(b) || !std::isfinite(*x - *y)) return ValueGap();
  if (rules.tolerance && std::abs(*x - *y) <= *rules.tolerance) return std::nullopt;
  const bool are_floats = rules.as_floats || (is_printed_float(a, *x) && is_printed_float(b, *y));
  if (are_floats && !is_one_float)
    return ValueGap{{{*x, *y, ulps_between<std::uint32_t>(float_x, float_y)}}};
  return ValueGap{{{*x, *y, ulps_between<std::uint64_t>(*x, *y), true,
                    is_one_float && (are_floats || significant_digits(a).size() !=
                                                       significant_digits(b).size())}}};
}

}  // namespace rwd
