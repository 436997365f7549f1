#pragma once

#include <utility>

namespace rwd {

/// For a function's static. A program may call Rewind from the destructor of a global or a
/// thread_local, when an ordinary static would already be gone. So the library has no static with
/// a destructor, and none that is set up before main; a test holds it to that.
template <class T>
[[nodiscard]] const T* never_destroyed(T value) {
  return new T(std::move(value));
}

}  // namespace rwd
