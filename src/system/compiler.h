#pragma once

// What compilers spell differently.

#include <type_traits>

// RWD_UNROLL goes before a short loop of a fixed length, and RWD_FLATTEN before a function whose
// calls are all to be inlined. Between the two RWD_ALLOW_ANY_OFFSETOF, a class need not have
// standard layout, which a game's user data can take from it.
#ifdef _MSC_VER
#include <intrin.h>
#define RWD_RETURN_ADDRESS() _ReturnAddress()
#define RWD_ALWAYS_INLINE __forceinline
#define RWD_UNROLL
#define RWD_FLATTEN
#define RWD_NEVER_INLINE __declspec(noinline)
#define RWD_ALLOW_ANY_OFFSETOF_BEGIN
#define RWD_ALLOW_ANY_OFFSETOF_END
#else
#define RWD_RETURN_ADDRESS() __builtin_return_address(0)
#define RWD_ALWAYS_INLINE [[gnu::always_inline]] inline
#define RWD_UNROLL _Pragma("GCC unroll 32")
#define RWD_FLATTEN [[gnu::flatten]]
#define RWD_NEVER_INLINE [[gnu::noinline]]
#define RWD_ALLOW_ANY_OFFSETOF_BEGIN \
  _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Winvalid-offsetof\"")
#define RWD_ALLOW_ANY_OFFSETOF_END _Pragma("GCC diagnostic pop")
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
