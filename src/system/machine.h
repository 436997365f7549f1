#pragma once

// The processor, the C library and the call stack.

#include <string>

namespace rwd::system {

/// What this thread's arithmetic does besides following IEEE 754's defaults.
struct FloatControl {
  int rounding = 0;  ///< FE_TONEAREST and so on.
  bool flushes_results = false;
  bool flushes_operands = false;
};

[[nodiscard]] FloatControl float_control();

/// Makes this thread take subnormals for zero. ARM has one switch for both kinds, and other
/// processors than ARM64 and x86 are left as they are.
void flush_subnormals(bool results, bool operands);

/// As `uname -m` spells it on Linux.
[[nodiscard]] const char* architecture();

/// With its version, if it tells that.
[[nodiscard]] std::string c_library();

/// Whether the processor has a fused multiply-add.
[[nodiscard]] bool has_fma();

/// Whether one of the calls that led here, if they are not very many, will return to `address`.
[[nodiscard]] bool will_return_to(const void* address);

}  // namespace rwd::system
