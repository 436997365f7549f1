#pragma once

// A sine, cosine and arc tangent that give the same bits on every platform. They use only the four
// operations on doubles, which IEEE 754 defines exactly, and so must be compiled without
// contraction. Rounding to a float once, at the end, keeps them within 0.51 ULP.
//
// This is C++11 and needs no library, because it is compiled into Box2D.

#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>

namespace rwd_math {

constexpr double half_pi = 1.5707963267948966;

/// An angle of `quarter_turns` * pi / 2 + `rest`, with `rest` between about -pi / 4 and pi / 4.
struct Reduced {
  std::uint32_t quarter_turns;
  double rest;
};

/// For 2^20 and more, where a double has too few bits of pi. The angle is an integer times a power
/// of two, so of its product with 2 / pi only 96 bits matter: higher ones give whole turns.
inline Reduced reduce_huge(float magnitude) {
  // The bits of 2 / pi, after 32 zeros.
  static const std::array<std::uint32_t, 8> two_over_pi = {
      {0, 0xa2f9836e, 0x4e441529, 0xfc2757d1, 0xf534ddc0, 0xdb629599, 0x3c439041, 0xfe5163ab}};
  std::uint32_t bits = 0;
  std::memcpy(&bits, &magnitude, sizeof bits);
  const std::uint64_t integer = (bits & 0x7fffffU) | 0x800000U;
  const std::uint32_t first_bit = (bits >> 23U) - 120;
  const auto times_word = [&](std::uint32_t word) -> std::uint64_t {
    const std::uint32_t* at = &two_over_pi[first_bit / 32 + word];
    const std::uint64_t pair = std::uint64_t{at[0]} << 32U | at[1];
    return integer * (pair << first_bit % 32 >> 32U);
  };
  // Quarter turns, with 62 bits after the point.
  const std::uint64_t turns = (times_word(0) << 32U) + times_word(1) + (times_word(2) >> 32U);
  const std::uint64_t one = std::uint64_t{1} << 62U;
  const std::uint64_t nearest = (turns + one / 2) / one;
  const auto fraction = static_cast<std::int64_t>(turns - nearest * one);
  return {static_cast<std::uint32_t>(nearest),
          static_cast<double>(fraction) / static_cast<double>(one) * half_pi};
}

/// For a finite angle that is not negative.
inline Reduced reduce(float magnitude) {
  const double angle = magnitude;
  if (angle >= 1 << 20) return reduce_huge(magnitude);
  // The first part of pi / 2 has only 33 bits, so its product with the count is exact.
  constexpr double leading = 1.5707963267341256;
  constexpr double trailing = 6.077100506506192e-11;
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): a tie may go either way, and lround is a call.
  const auto count = static_cast<std::int32_t>(angle * (1 / half_pi) + 0.5);
  return {static_cast<std::uint32_t>(count), angle - count * leading - count * trailing};
}

/// Processors differ in the sign of a NaN that they compute, so it is never computed.
inline float not_a_number() { return std::numeric_limits<float>::quiet_NaN(); }

struct SineAndCosine {
  float sine;
  float cosine;
};

/// Taylor's series, in groups that the processor can work on side by side.
inline SineAndCosine near_zero(double x) {
  const double x2 = x * x;
  const double x4 = x2 * x2;
  const double x8 = x4 * x4;
  const double sine = x * ((1 - x2 * (1.0 / 6)) + x4 * (1.0 / 120 - x2 * (1.0 / 5040)) +
                           x8 * (1.0 / 362880 - x2 * (1.0 / 39916800)));
  const double cosine = (1 - x2 * 0.5) + x4 * (1.0 / 24 - x2 * (1.0 / 720)) +
                        x8 * (1.0 / 40320 - x2 * (1.0 / 3628800));
  return {static_cast<float>(sine), static_cast<float>(cosine)};
}

/// Bodies that stand upright are common, and for them the series rounds to the angle and 1.
inline bool is_tiny(float angle) { return std::fabs(angle) < 1.0F / 4096; }

inline SineAndCosine sine_and_cosine(float angle) noexcept {
  if (is_tiny(angle)) return {angle, 1};
  if (std::fabs(angle) < 0.7853982F) return near_zero(angle);
  if (!std::isfinite(angle)) return {not_a_number(), not_a_number()};
  const Reduced reduced = reduce(std::fabs(angle));
  SineAndCosine result = near_zero(reduced.rest);
  if ((reduced.quarter_turns & 1U) != 0) result = {result.cosine, -result.sine};
  if ((reduced.quarter_turns & 2U) != 0) result = {-result.sine, -result.cosine};
  if (angle < 0) result.sine = -result.sine;
  return result;
}

/// The angle whose tangent is `ratio`, which is from 0 to 1.
inline double arc_tangent_of(double ratio) {
  // Above tan(pi / 8), measure from the diagonal, so that Taylor's series converges quickly.
  const bool from_diagonal = ratio > 0.41421356237309503;
  const double x = from_diagonal ? (ratio - 1) / (ratio + 1) : ratio;
  double sum = 0;
  for (int power = 23; power > 0; power -= 2) sum = 1.0 / power - x * x * sum;
  return from_diagonal ? half_pi / 2 + x * sum : x * sum;
}

/// Zeros and infinities give what they do in C's atan2.
inline float arc_tangent(float y, float x) noexcept {
  if (std::isnan(y) || std::isnan(x)) return not_a_number();
  const double rise = std::fabs(y);
  const double run = std::fabs(x);
  double angle = rise == 0 ? 0 : half_pi / 2;
  if (rise < run) angle = arc_tangent_of(rise / run);
  if (rise > run) angle = half_pi - arc_tangent_of(run / rise);
  if (std::signbit(x)) angle = 2 * half_pi - angle;
  return std::copysign(static_cast<float>(angle), y);
}

}  // namespace rwd_math
