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
#include <windows.h>
#else
#include <unistd.h>
#include <unwind.h>
#endif

namespace rwd::system {

#ifdef RWD_SSE

FloatControl float_control() {
  // fegetround may read the x87 unit, which Box2D does not use.
  constexpr std::array roundings{FE_TONEAREST, FE_DOWNWARD, FE_UPWARD, FE_TOWARDZERO};
  const unsigned control = _mm_getcsr();
  return {roundings[(control & _MM_ROUND_MASK) / _MM_ROUND_DOWN],
          (control & _MM_FLUSH_ZERO_ON) != 0, (control & _MM_DENORMALS_ZERO_ON) != 0};
}

void flush_subnormals(bool results, bool operands) {
  _mm_setcsr(_mm_getcsr() | (results ? _MM_FLUSH_ZERO_ON : 0) |
             (operands ? _MM_DENORMALS_ZERO_ON : 0));
}

#else

FloatControl float_control() {
  const volatile float smallest_normal = std::numeric_limits<float>::min();
  const volatile float subnormal = std::numeric_limits<float>::denorm_min();
  const volatile float half = smallest_normal / 2;
  return {std::fegetround(), half == 0, subnormal == 0};
}

void flush_subnormals(bool results, bool operands) {
  [[maybe_unused]] const std::uint64_t flush_bit = results || operands ? 1U << 24U : 0;
#if defined(__aarch64__)
  std::uint64_t control = 0;
  asm volatile("mrs %0, fpcr" : "=r"(control));
  asm volatile("msr fpcr, %0" : : "r"(control | flush_bit));
#elif defined(_M_ARM64)
  _WriteStatusReg(ARM64_FPCR, _ReadStatusReg(ARM64_FPCR) | flush_bit);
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
#else
  return "unknown";
#endif
}

std::string c_library() {
#if defined(_CS_GNU_LIBC_VERSION)
  std::array<char, 64> name{"unknown"};
  confstr(_CS_GNU_LIBC_VERSION, name.data(), name.size());
  return name.data();
#elif defined(__MINGW32__)
  return "mingw-w64 " __MINGW64_VERSION_STR;
#elif defined(_WIN32)
  return "ucrt";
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
#else
  return true;
#endif
}

#ifdef _WIN32

bool will_return_to(const void* address) {
  std::array<void*, 128> frames{};
  const auto end = frames.begin() + CaptureStackBackTrace(0, 128, frames.data(), nullptr);
  return std::find(frames.begin(), end, address) != end;
}

#else

bool will_return_to(const void* address) {
  struct Search {
    std::uintptr_t wanted;
    int frames_left = 128;
    bool found = false;
  } search{reinterpret_cast<std::uintptr_t>(address)};
  const auto look_at = [](_Unwind_Context* frame, void* data) {
    auto& [wanted, frames_left, found] = *static_cast<Search*>(data);
    found = _Unwind_GetIP(frame) == wanted;
    return found || --frames_left == 0 ? _URC_END_OF_STACK : _URC_NO_REASON;
  };
  _Unwind_Backtrace(look_at, &search);
  return search.found;
}

#endif

}  // namespace rwd::system
