#pragma once

#include <memory>
#include <optional>
#include <string>

#include "simulate/reader/recording.h"

namespace rwd {

struct Link {
  Tick tick = 0;
  std::uint64_t digest = 0;
  std::optional<PeerHashes> hashes{};  ///< Of a ring's recording.
};

/// One side of a diff: digests by rising tick, read as they are needed.
class Chain {
 public:
  /// A recording, a snapshot or a chain in text. What is empty, binary or named `.rwd` is never
  /// read as text.
  [[nodiscard]] static Result<std::unique_ptr<Chain>> open(const std::string& path);

  virtual ~Chain() = default;

  /// Nothing after the last link.
  virtual Result<std::optional<Link>> next() = 0;

  [[nodiscard]] virtual const std::string& path() const = 0;

  /// Null if there is nothing but the digests.
  [[nodiscard]] virtual const Recording* recording() const { return nullptr; }
};

}  // namespace rwd
