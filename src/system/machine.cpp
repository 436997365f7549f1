#include "system/machine.h"

#include <algorithm>
#include <array>
#include <cfenv>
#include <cstdint>
#include <limits>

#if defined(__SSE2__) || (defined(_M_X64) && !defined(_M_ARM64EC)) || _M_IX86_FP == 2
#define RWD_SSE
#include <pmmintrin.h>
#elif defined(_M_ARM64)
#include <intrin.h>
#endif

#ifdef _WIN32
#include "system/windows_api.h"
#else
#include <unistd.h>
#endif

namespace rwd::system {

#ifdef RWD_SSE

// fegetround may read the x87 unit, which Box2D does not use.
constexpr std::array sse_roundings{FE_TONEAREST, FE_DOWNWARD, FE_UPWARD, FE_TOWARDZERO};

FloatControl float_control() {
  const unsigned bits = _mm_getcsr();
  return {sse_roundings[(bits & _MM_ROUND_MASK) / _MM_ROUND_DOWN], (bits & _MM_FLUSH_ZERO_ON) != 0,
          (bits & _MM_DENORMALS_ZERO_ON) != 0};
}

void set_float_control(const FloatControl& control) {
  const auto rounding = static_cast<unsigned>(std::ranges::find(sse_roundings, control.rounding) -
                                              sse_roundings.begin());
  const unsigned others =
      _mm_getcsr() & ~(_MM_ROUND_MASK | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
  _mm_setcsr(others | rounding * _MM_ROUND_DOWN |
             (control.flushes_results ? _MM_FLUSH_ZERO_ON : 0) |
             (control.flushes_operands ? _MM_DENORMALS_ZERO_ON : 0));
}

#else

FloatControl float_control() {
  const volatile float smallest_normal = std::numeric_limits<float>::min();
  const volatile float subnormal = std::numeric_limits<float>::denorm_min();
  const volatile float half = smallest_normal / 2;
  return {std::fegetround(), half == 0, subnormal == 0};
}

void set_float_control(const FloatControl& control) {
  std::fesetround(control.rounding);
  [[maybe_unused]] const auto with_flushing = [&](std::uint64_t bits) {
    constexpr std::uint64_t flush_bit = 1U << 24U;
    return control.flushes_results || control.flushes_operands ? bits | flush_bit
                                                               : bits & ~flush_bit;
  };
#if defined(__aarch64__)
  std::uint64_t bits = 0;
  asm volatile("mrs %0, fpcr" : "=r"(bits));
  asm volatile("msr fpcr, %0" : : "r"(with_flushing(bits)));
#elif defined(_M_ARM64)
  _WriteStatusReg(ARM64_FPCR, with_flushing(_ReadStatusReg(ARM64_FPCR)));
#endif
}

#endif

const char* architecture() {
#if defined(__x86_64__) || defined(_M_X64)
  return "x86_64";
#elif defined(__aarch64__) || defined(_M_ARM64)
  return "aarch64";
#elif defined(__i386__) || defined(_M_IX86)
  return "i686";
#elif defined(__wasm32__)
  return "wasm32";
#else
  return "unknown";
#endif
}

std::string c_library() {
#ifdef _CS_GNU_LIBC_VERSION
  std::array<char, 64> name{"unknown"};
  confstr(_CS_GNU_LIBC_VERSION, name.data(), name.size());
  return name.data();
#elif defined(__MINGW32__)
  return "mingw-w64 " __MINGW64_VERSION_STR;
#elif defined(_WIN32)
  return "ucrt";
#elif defined(__EMSCRIPTEN__)
  return "emscripten";
#elif defined(__ANDROID__)
  return "bionic";
#elif defined(__APPLE__)
  return "libSystem";
#else
  return "unknown";
#endif
}

bool has_fma() {
#if defined(RWD_SSE) && defined(_MSC_VER)
  return IsProcessorFeaturePresent(PF_AVX2_INSTRUCTIONS_AVAILABLE) != 0;
#elif defined(RWD_SSE)
  return __builtin_cpu_supports("fma");
#elif defined(__wasm__)
  return false;
#else
  return true;
#endif
}

}  // namespace rwd::system
