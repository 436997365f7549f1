#pragma once

#include <functional>

#include "log/forms/log_record.h"
#include "log/forms/logged_value.h"

namespace rwd {

/// The number must be finite.
[[nodiscard]] Fact number_fact(std::string key, double number);

inline constexpr std::string_view exists_field = "exists";

struct LogDifference {
  /// By how much each says of the cause.
  enum class Kind : std::uint8_t { NonFinite, Value, Digest };

  std::string body;  ///< Empty for a value of the whole world.
  std::string name;
  std::string field;             ///< `exists` for a record that only one side has.
  std::optional<std::string> a;  ///< Nothing if that side lacks the field.
  std::optional<std::string> b;
  ValueGap gap{};
  Kind kind = Kind::Value;
  std::int64_t line = 0;   ///< Of side a, or of b if a lacks the record.
  std::size_t record = 0;  ///< Which of the tick's records of this body, from 0.
  bool is_repeat = false;  ///< One side has this field of this body more often than the other.

  /// The keys that `Difference::facts` has.
  [[nodiscard]] Facts facts() const;
};

/// The values of one tick, side by side.
struct TickDifferences {
  std::vector<LogDifference>
      all{};               ///< By kind, then in the order of side a's records, then of b's.
  std::size_t bodies = 0;  ///< How many differ.
  std::size_t compared_values = 0;
  std::size_t compared_digests = 0;
  /// Of side a's values that were compared. If those are one digest, it is that digest.
  std::uint64_t hash = 0;

  [[nodiscard]] bool is_one_digest() const { return compared_values == 1 && compared_digests == 1; }
};

/// Which bodies to compare. The second argument is the value called `name`, or empty.
using WantsBody = std::function<bool(std::string_view body, std::string_view name)>;

struct TickRules {
  ValueRules values{};
  WantsBody wants = [](std::string_view /*body*/, std::string_view /*name*/) { return true; };
  bool leaves_out_bodies = false;  ///< A digest of the whole world then covers too much.
};

/// Records are paired by body and then in their order, and values by name. What only one side has
/// is a difference.
[[nodiscard]] TickDifferences compare_values(const LogTick& a, const LogTick& b,
                                             const TickRules& rules);

}  // namespace rwd
