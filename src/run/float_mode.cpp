#include "run/float_mode.h"

#include <array>
#include <cfenv>

#include "base/fail.h"
#include "base/hash.h"
#include "run/difference.h"

namespace rwd {
namespace {

/// In the order of the Rounding enum.
constexpr std::array rounding_modes{FE_TONEAREST, FE_DOWNWARD, FE_UPWARD, FE_TOWARDZERO};

}  // namespace

FloatMode current_float_mode() {
  const auto [rounding, results, operands] = system::float_control();
  return {
      static_cast<Rounding>(std::ranges::find(rounding_modes, rounding) - rounding_modes.begin()),
      results, operands};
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
  system::set_float_control({rounding_modes.at(static_cast<std::size_t>(mode.rounding)),
                             mode.flush_to_zero, mode.denormals_are_zero});
}

ScopedFloatMode::~ScopedFloatMode() { system::set_float_control(saved_); }

}  // namespace rwd
