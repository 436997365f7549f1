#pragma once

// What compilers spell differently.

#ifdef _MSC_VER
#include <intrin.h>
#define RWD_RETURN_ADDRESS() _ReturnAddress()
#else
#define RWD_RETURN_ADDRESS() __builtin_return_address(0)
#endif

/// Before a short loop of a fixed length.
#ifdef __GNUC__
#define RWD_UNROLL _Pragma("GCC unroll 32")
#else
#define RWD_UNROLL
#endif

#include <type_traits>

namespace rwd::system {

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
