#pragma once

// What compilers spell differently.

#include <type_traits>

// Rewind looks for NaNs, and tells a zero from its negative.
#if defined(__FAST_MATH__) || defined(__NO_SIGNED_ZEROS__) || defined(_M_FP_FAST) || \
    (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "Rewind cannot be compiled with fast maths. Add -fno-fast-math or /fp:precise for its file."
#endif

// RWD_UNROLL goes before a short loop of a fixed length, and RWD_FLATTEN before a function whose
// calls are all to be inlined.
#ifdef _MSC_VER
#define RWD_ALWAYS_INLINE __forceinline
#define RWD_UNROLL
#define RWD_FLATTEN
#define RWD_NEVER_INLINE __declspec(noinline)
#else
#define RWD_ALWAYS_INLINE [[gnu::always_inline]] inline
#define RWD_UNROLL _Pragma("GCC unroll 32")
#define RWD_FLATTEN [[gnu::flatten]]
#define RWD_NEVER_INLINE [[gnu::noinline]]
#endif

namespace rwd::system {

#ifdef _WIN32
inline constexpr bool is_windows = true;
#else
inline constexpr bool is_windows = false;
#endif

/// Zeroes the bytes between a struct's members, if the compiler can tell which they are. Clang
/// cannot.
template <class T>
void clear_padding([[maybe_unused]] T& value) {
  if constexpr (std::is_trivially_copyable_v<T>) {
#if defined(_MSC_VER) && !defined(__clang__)
    __builtin_zero_non_value_bits(&value);
#elif defined(__GNUC__) && !defined(__clang__)
    __builtin_clear_padding(&value);
#endif
  }
}

}  // namespace rwd::system
