#include "snapshot/box2d/float_mode.h"

#include <array>
#include <limits>

#ifdef __SSE2__
#include <pmmintrin.h>
#endif

#include "snapshot/base/fail.h"
#include "snapshot/base/hash.h"
#include "snapshot/state/compare.h"

namespace rwd {
namespace {

/// In the order of the Rounding enum.
constexpr std::array rounding_modes{FE_TONEAREST, FE_DOWNWARD, FE_UPWARD, FE_TOWARDZERO};

}  // namespace

FloatMode current_float_mode() {
#ifdef __SSE2__
  // fegetround reads the x87 unit, which Box2D does not use.
  const unsigned control = _mm_getcsr();
  return {static_cast<Rounding>((control & _MM_ROUND_MASK) / _MM_ROUND_DOWN),
          (control & _MM_FLUSH_ZERO_ON) != 0, (control & _MM_DENORMALS_ZERO_ON) != 0};
#else
  const volatile float smallest = std::numeric_limits<float>::min();
  return {static_cast<Rounding>(std::ranges::find(rounding_modes, std::fegetround()) -
                                rounding_modes.begin()),
          smallest / 2 == 0};
#endif
}

Result<> check_float_mode(const FloatMode& expected) {
  const FloatMode actual = current_float_mode();
  if (same_bits(actual, expected)) return {};
  const Difference change = leaf_differences(leaves_of<FloatMode>(), &expected, &actual).at(0);
  return with_facts(fail(Reason::FloatMode,
                         "this thread's floating-point mode has {} = {}, not {}, which would "
                         "change Box2D's results. "
                         "Look for a library that sets it, or code linked with -ffast-math.",
                         change.field, change.b.value, change.a.value),
                    {{"field", change.field}});
}

ScopedFloatMode::ScopedFloatMode(const FloatMode& mode) {
  std::fegetenv(&saved_);
  std::fesetenv(FE_DFL_ENV);
  std::fesetround(rounding_modes.at(static_cast<std::size_t>(mode.rounding)));
#ifdef __SSE2__
  _mm_setcsr(_mm_getcsr() | (mode.flush_to_zero ? _MM_FLUSH_ZERO_ON : 0) |
             (mode.denormals_are_zero ? _MM_DENORMALS_ZERO_ON : 0));
#endif
}

ScopedFloatMode::~ScopedFloatMode() { std::fesetenv(&saved_); }

}  // namespace rwd
