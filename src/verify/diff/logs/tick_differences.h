#pragma once

#include <functional>

#include "verify/diff/logs/log_record.h"
#include "verify/diff/logs/logged_value.h"

namespace rwd {

/// The number must be finite.
[[nodiscard]] Fact number_fact(std::string key, double number);

struct LogDifference {
  std::string body;  ///< Empty for a value of the whole world.
  std::string name;
  std::string field;             ///< `exists` for a body that only one side has.
  std::optional<std::string> a;  ///< Nothing if that side lacks the field.
  std::optional<std::string> b;
  ValueGap gap{};

  /// The keys that `Difference::facts` has.
  [[nodiscard]] Facts facts() const;
};

/// The values of one tick, side by side.
struct TickDifferences {
  std::vector<LogDifference> all{};  ///< In the order of side a's records, then of b's.
  std::size_t bodies = 0;            ///< How many differ.
  std::size_t compared_values = 0;
  bool has_non_finite = false;
  std::uint64_t hash = 0;  ///< Of side a's values that were compared.
};

/// Which bodies to compare. The second argument is the value called `name`, or empty.
using WantsBody = std::function<bool(std::string_view body, std::string_view name)>;

/// Records are paired by body, and values by name. A value that only one side has is a difference,
/// unless the other is a recording.
[[nodiscard]] TickDifferences compare_values(const LogTick& a, const LogTick& b,
                                             const ValueRules& rules, const WantsBody& wants);

}  // namespace rwd
