#pragma once

#include <array>
#include <cstring>
#include <new>

#include "system/byte_vector.h"

namespace rwd {

/// An object's bytes, padding included. To compare those is the fastest way to learn that it has
/// not changed.
template <class Object>
struct RawCopy {
  void take(const Object& object) {
    std::memcpy(bytes.data(), static_cast<const void*>(&object), sizeof object);
  }

  [[nodiscard]] bool equals(const Object& object) const {
    return system::same_bytes<sizeof object>(bytes.data(), &object);
  }

  /// To read the values that it had.
  [[nodiscard]] Object& as_object() {
    return *std::launder(reinterpret_cast<Object*>(bytes.data()));
  }

  alignas(Object) std::array<std::byte, sizeof(Object)> bytes;
};

}  // namespace rwd
