#pragma once

#include <string>
#include <vector>

#include "rwd/result.h"
#include "schema/index.h"

namespace rwd {

/// Which ticks a file has, and where.
class TickIndex {
 public:
  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] const Index& index() const { return index_; }

  [[nodiscard]] Tick first_tick() const { return index_.keyframes.front().tick; }
  [[nodiscard]] Tick last_tick() const { return index_.last_tick; }

  /// A ring that was reset may have left a gap in the ticks.
  [[nodiscard]] bool has(Tick tick) const;
  [[nodiscard]] Tick tick_after(Tick tick) const;

  /// The first of the ticks that lead up to this one with no gap.
  [[nodiscard]] Tick start_of_stretch(Tick tick) const;

  [[nodiscard]] bool is_unconfirmed(Tick tick) const;

  /// Fails with `usage` if the file does not have this tick.
  Result<> check_has(Tick tick) const;

  /// The tick of the nearest keyframe at or before `tick`.
  [[nodiscard]] Tick keyframe_before(Tick tick) const;

 protected:
  explicit TickIndex(std::string path) : path_(std::move(path)) {}

  std::string path_;
  Index index_;
};

/// The first tick from `from` on that both have. It is past the end of one if there is none.
[[nodiscard]] Tick common_tick_from(const TickIndex& a, const TickIndex& b, Tick from);

/// The last place at or before `tick`, which must exist.
[[nodiscard]] const ChunkPlace& place_before(const std::vector<ChunkPlace>& places, Tick tick);

[[nodiscard]] Tick count_ticks(const std::vector<TickRange>& ranges);

/// How many ticks resyncs have skipped, why the run ended early and what signal ended its program,
/// as far as they apply. Every check of such a recording says so. `suffix` ends each key.
[[nodiscard]] Facts incomplete_facts(const Index& index, const std::string& suffix = "");

}  // namespace rwd
