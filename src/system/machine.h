#pragma once

// The processor and the C library.

#include <string>

namespace rwd::system {

/// What this thread's arithmetic does besides following IEEE 754's defaults.
struct FloatControl {
  int rounding = 0;  ///< FE_TONEAREST and so on.
  bool flushes_results = false;
  bool flushes_operands = false;
};

[[nodiscard]] FloatControl float_control();

/// ARM64 has one switch for both kinds of flushing. Other processors than it and x86 get only the
/// rounding. fesetenv would not do, since MinGW's leaves SSE alone.
void set_float_control(const FloatControl& control);

/// As `uname -m` spells it on Linux.
[[nodiscard]] const char* architecture();

/// With its version, if it tells that.
[[nodiscard]] std::string c_library();

/// Whether the processor has a fused multiply-add.
[[nodiscard]] bool has_fma();

}  // namespace rwd::system
