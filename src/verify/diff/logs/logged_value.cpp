#include "verify/diff/logs/logged_value.h"

#include <algorithm>
#include <bit>
#include <cerrno>
#include <cmath>
#include <cstdlib>

#include "snapshot/base/hash.h"
#include "verify/diff/logs/log_record.h"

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
  return digits_a.size() > 15 && digits_a.size() == digits_b.size() && digits_a != digits_b;
}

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
  const std::optional<double> x = parse_logged_number(a);
  const std::optional<double> y = parse_logged_number(b);
  if (!x || !y) return ValueGap();
  const auto float_x = static_cast<float>(*x);
  const auto float_y = static_cast<float>(*y);
  const bool is_one_float = same_bits(float_x, float_y);
  if (rules.as_floats && is_one_float) return std::nullopt;
  if (same_bits(*x, *y))
    return differ_beyond_a_double(a, b) ? std::optional(ValueGap()) : std::nullopt;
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
