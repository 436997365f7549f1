#pragma once

// A game's b2_user_settings.h may make user data any type at all. Rewind copies it whole, and here
// is all that it ever asks about it.

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include <box2d/b2_settings.h>

#include "system/compiler.h"

class b2Body;
class b2Fixture;
class b2Joint;

namespace rwd {

template <class T>
using UserData = std::conditional_t<
    std::is_same_v<T, b2Body>, b2BodyUserData,
    std::conditional_t<std::is_same_v<T, b2Fixture>, b2FixtureUserData, b2JointUserData>>;

namespace user_data {

/// As the stock user data has, or as a real pointer.
template <class Data>
concept HasPointer =
    std::is_integral_v<decltype(Data::pointer)> || std::is_pointer_v<decltype(Data::pointer)>;

/// How many bytes stand for the value. None do if it owns something, as a std::string does.
template <class Data>
inline constexpr std::size_t byte_count =
    std::is_empty_v<Data> || !std::is_trivially_destructible_v<Data> ? 0 : sizeof(Data);

/// With zeros for padding, so that equal values have equal bytes.
template <class Data>
[[nodiscard]] std::array<std::byte, byte_count<Data>> to_bytes(const Data& data) {
  std::array<std::byte, byte_count<Data>> bytes{};
  if constexpr (byte_count<Data> > 0) {
    Data copy = data;
    system::clear_padding(copy);
    std::memcpy(bytes.data(), static_cast<const void*>(&copy), bytes.size());
  }
  return bytes;
}

/// What `Changes` calls `user_data`: the `pointer`, or else the first bytes.
template <class Data>
[[nodiscard]] std::uint64_t to_word(const Data& data) {
  std::uint64_t word = 0;
  if constexpr (HasPointer<Data>) {
    std::memcpy(&word, static_cast<const void*>(&data.pointer),
                std::min(sizeof word, sizeof data.pointer));
  } else if constexpr (byte_count<Data> > 0) {
    std::memcpy(&word, to_bytes(data).data(), std::min(sizeof word, byte_count<Data>));
  }
  return word;
}

/// The opposite, as far as the word fits. The rest stays as it is.
template <class Data>
void set_word(Data& data, std::uint64_t word) {
  if constexpr (HasPointer<Data>) {
    std::memcpy(static_cast<void*>(&data.pointer), &word,
                std::min(sizeof word, sizeof data.pointer));
  } else {
    std::memcpy(static_cast<void*>(&data), &word, std::min(sizeof word, byte_count<Data>));
  }
}

/// Whether there are bytes that the word leaves out.
template <class Data>
[[nodiscard]] constexpr bool exceeds_word() {
  if constexpr (HasPointer<Data>) {
    return byte_count<Data> > sizeof(Data::pointer);
  } else {
    return byte_count<Data> > sizeof(std::uint64_t);
  }
}

template <class Data>
[[nodiscard]] bool are_equal(const Data& a, const Data& b) {
  return to_word(a) == to_word(b) && (!exceeds_word<Data>() || to_bytes(a) == to_bytes(b));
}

}  // namespace user_data
}  // namespace rwd
