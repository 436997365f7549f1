#pragma once

// The things in a log that have a position, so that they can be drawn.

#include <map>

#include "log/tick_differences.h"
#include "rwd/basic_types.h"

namespace rwd {

/// What tells one of them from the others, in every tick.
struct LoggedBodyKey {
  std::string body;         ///< Of its record.
  std::string element;      ///< Such as "bodies[3]" or "player", if it is within a JSON record.
  std::size_t ordinal = 0;  ///< Among those that share the other two.

  auto operator<=>(const LoggedBodyKey&) const = default;
};

struct LoggedBody {
  LoggedBodyKey key;
  std::optional<float> x{};
  std::optional<float> y{};
  std::optional<float> angle{};
  std::string_view name{};
  std::vector<LogValue> values{};
};

/// Those of one tick, which must outlive them.
class LoggedBodies {
 public:
  explicit LoggedBodies(const LogTick& records);

  [[nodiscard]] const std::vector<LoggedBody>& all() const { return bodies_; }

  /// Whose value differs, if it is of one that has a position.
  [[nodiscard]] std::optional<LoggedBodyKey> owner_of(const LogDifference& difference) const;

 private:
  struct Place {
    std::size_t ordinal = 0;
    bool has_members = false;  ///< The record is no body itself, so its objects may be.
  };

  std::vector<LoggedBody> bodies_;                         // By key.
  std::map<std::string_view, std::vector<Place>> places_;  // Of each body's records.
};

}  // namespace rwd
