#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "rwd/context.h"

namespace rwd {

/// The entry that a `confirm` went back to.
struct Origin {
  Tick tick = 0;
  std::uint64_t epoch = 0;
  std::uint64_t revision = 0;
};

/// An entry of history.
struct Commit {
  Tick tick = 0;
  std::uint64_t epoch = 0;     ///< Rises with each `confirm` and each `switch_preset`.
  std::uint64_t revision = 0;  ///< No two commits of a timeline share one.
  std::uint64_t sequence = 0;  ///< Counts ticks that failed too.
  std::optional<Origin> origin{};
  std::uint64_t digest = 0;
  std::span<const Command> commands{};  ///< Those that led to it. Valid until the timeline changes.
};

enum class Showing : std::uint8_t { Preview, Confirm, Cancel, Correction };

/// Whatever presents a timeline. If any of these throws or calls the timeline, other than to read
/// it, or if `show` fails, the timeline is faulted until `correct` succeeds.
class Binding {
 public:
  virtual ~Binding() = default;

  /// Comes before `show`, and must change nothing. Failing here refuses the call with no fault.
  virtual Result<> check(Showing /*why*/, const View& /*view*/) { return {}; }

  /// Makes the presentation match a tick other than by ordinary advance.
  virtual Result<> show(Showing why, const View& view) = 0;

  /// An entry has joined history. This comes before any `left` that it causes.
  virtual void joined(const Commit& /*commit*/, const View& /*view*/) {}
  virtual void left(const Commit& /*commit*/) {}

  /// Each event of a tick, after its commit. Ignore any kind that you do not know.
  virtual void heard(const Event& /*event*/) {}
};

}  // namespace rwd
