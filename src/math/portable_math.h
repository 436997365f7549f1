#pragma once

// This goes before the first line of each file of Box2D, and of whatever uses Box2D: with
// rwd_portable_math() in CMake, or with -include. It replaces the three functions of the C library
// that Box2D's results depend on.

#ifdef __cplusplus  // A game may give its C files the same flags.

// The C library's own declarations must come before the macros. A file that asks for M_PI would
// then be too late.
#ifdef _USE_MATH_DEFINES
#include <math.h>  // NOLINT(modernize-deprecated-headers)
#else
#define _USE_MATH_DEFINES  // NOLINT(bugprone-reserved-identifier)
#include <math.h>          // NOLINT(modernize-deprecated-headers)
#undef _USE_MATH_DEFINES
#endif

#include <cfloat>

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || \
    defined(__NO_SIGNED_ZEROS__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) || \
    defined(_M_FP_FAST)
#error "rwd_portable_math cannot give the same bits with -ffast-math, a part of it, or /fp:fast."
#endif
#if FLT_EVAL_METHOD == 1 || FLT_EVAL_METHOD == 2
#error "rwd_portable_math cannot give the same bits on the x87 unit. Add -msse2 -mfpmath=sse."
#endif

#ifdef _MSC_VER
#pragma fp_contract(off)  // No flag does this.
#endif

#include "trigonometry.h"

/// Box2D always asks for the sine and then the cosine. A compiler makes one call of the two only if
/// the function has these attributes and returns a number.
#ifdef __GNUC__
__attribute__((const, noinline))
#endif
inline std::uint64_t
rwd_sincosf_bits(float angle) noexcept {
  const rwd_math::SineAndCosine both = rwd_math::sine_and_cosine(angle);
  std::uint64_t bits = 0;
  std::memcpy(&bits, &both, sizeof bits);
  return bits;
}

inline rwd_math::SineAndCosine rwd_sincosf(float angle) noexcept {
  if (rwd_math::is_tiny(angle)) return {angle, 1};
  const std::uint64_t bits = rwd_sincosf_bits(angle);
  rwd_math::SineAndCosine both = {};
  std::memcpy(&both, &bits, sizeof both);
  return both;
}

inline float rwd_sinf(float angle) noexcept { return rwd_sincosf(angle).sine; }
inline float rwd_cosf(float angle) noexcept { return rwd_sincosf(angle).cosine; }
inline float rwd_atan2f(float y, float x) noexcept { return rwd_math::arc_tangent(y, x); }

// The macros also reach code that says std::sinf.
// NOLINTBEGIN(misc-unused-using-decls, bugprone-std-namespace-modification)
namespace std {
using ::rwd_atan2f;
using ::rwd_cosf;
using ::rwd_sinf;
}  // namespace std
// NOLINTEND(misc-unused-using-decls, bugprone-std-namespace-modification)

#define sinf rwd_sinf
#define cosf rwd_cosf
#define atan2f rwd_atan2f
#define RWD_PORTABLE_MATH

#endif
