#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <unordered_map>

namespace rwd::c {

/// One count for all kinds of handle, so that none passes for another kind.
inline std::atomic<std::uintptr_t> last_handle = 0;

/// Lower numbers are never handed out.
constexpr std::uintptr_t first_handle = 0x100;

/// The objects that callers hold by a `Handle*`. That is a serial number and not an address, so one
/// that has been freed never stands for a later object.
template <class Handle, class Object>
class Handles {
 public:
  static Handle* add(std::shared_ptr<Object> object) {
    const std::scoped_lock lock(table().mutex);
    // With pointers of 32 bits, the count can come round.
    for (;;) {
      const std::uintptr_t serial = ++last_handle;
      auto* const handle = reinterpret_cast<Handle*>(serial);  // NOLINT(performance-no-int-to-ptr)
      if (serial < first_handle || table().objects.contains(handle)) continue;
      table().objects.emplace(handle, std::move(object));
      return handle;
    }
  }

  /// Null if there is none. A call keeps its object alive, since a callback may free the handle.
  static std::shared_ptr<Object> find(const Handle* handle) {
    const std::scoped_lock lock(table().mutex);
    const auto found = table().objects.find(handle);
    return found != table().objects.end() ? found->second : nullptr;
  }

  /// False if there was none.
  static bool remove(const Handle* handle) {
    const std::shared_ptr<Object> outlasts_lock = find(handle);
    const std::scoped_lock lock(table().mutex);
    return table().objects.erase(handle) > 0;
  }

 private:
  struct Table {
    std::mutex mutex;
    std::unordered_map<const Handle*, std::shared_ptr<Object>> objects;
  };

  static Table& table() {
    static Table& only = *new Table;  // A game's own statics may free handles as it exits.
    return only;
  }
};

}  // namespace rwd::c
