#pragma once

#include <optional>
#include <string>
#include <vector>

#include "run/record.h"

namespace rwd {

/// The hash of a whole state, hidden parts included. Only two of one version can be compared.
struct StateHashValue {
  int version = 0;
  std::uint64_t value = 0;
};

/// What a file holds of one tick, as far as that takes no work.
struct RunTick {
  Tick tick = 0;
  std::uint64_t digest = 0;  ///< Of a world. The file's chain is made of these.
  /// Of a ring: the digest that its peers have too. It is `digest`, except in format version 2.
  std::optional<std::uint64_t> digest_by_age{};
  std::optional<StateHashValue> state_hash{};  ///< Of a game.
  std::optional<std::uint64_t> blob_hash{};    ///< Of a ring.
  LogTick records{};                           ///< Of a log.

  /// Whichever of the two digests is `other`, or else the file's own.
  [[nodiscard]] std::uint64_t digest_beside(std::uint64_t other) const {
    return digest_by_age == other ? other : digest;
  }
};

/// Nothing if the hashes cannot tell.
[[nodiscard]] inline std::optional<bool> have_equal_states(const RunTick& a, const RunTick& b) {
  if (!a.state_hash || !b.state_hash || a.state_hash->version != b.state_hash->version) return {};
  return a.state_hash->value == b.state_hash->value;
}

/// How to read a log.
struct LogOptions {
  std::vector<std::string> patterns{};  ///< If there are any, they give its form.
  std::vector<std::string> ignored_fields{};
  bool rollback = false;  ///< The last version of each tick counts.
};

class LogRun;
class WorldRun;

/// A recording, a snapshot or a log: its ticks, read as they are needed.
class Run {
 public:
  virtual ~Run() = default;

  /// Nothing after the last tick.
  virtual Result<std::optional<RunTick>> next() = 0;

  [[nodiscard]] virtual const std::string& path() const = 0;

  /// Whether it is a log in no known form. That has no ticks, and only its lines can be read.
  [[nodiscard]] virtual bool is_text() const { return false; }

  /// One of the two is null.
  [[nodiscard]] virtual WorldRun* world() { return nullptr; }
  [[nodiscard]] virtual LogRun* log() { return nullptr; }
};

}  // namespace rwd
