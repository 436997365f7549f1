#pragma once

// The thread's rounding mode and its treatment of subnormals change Box2D's results as surely as an
// input does.

#include "rwd/result.h"
#include "schema/input.h"
#include "system/machine.h"

namespace rwd {

[[nodiscard]] FloatMode current_float_mode();

/// Fails with `float_mode`, naming what differs, unless this thread has the expected one.
Result<> check_float_mode(const FloatMode& expected = {});

/// Sets this thread's mode for as long as it lives.
class ScopedFloatMode {
 public:
  explicit ScopedFloatMode(const FloatMode& mode = {});
  ScopedFloatMode(const ScopedFloatMode&) = delete;
  ~ScopedFloatMode();

 private:
  system::FloatControl saved_ = system::float_control();
};

}  // namespace rwd
