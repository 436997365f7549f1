#pragma once

#include <array>

#include "base/progress.h"
#include "check/diff/diff.h"

namespace rwd {

/// What was found of one tick that both sides have.
struct TickVerdict {
  std::array<std::uint64_t, 2> digests{};
  bool differs = false;
  bool blobs_differ = false;
  std::optional<std::uint64_t>
      own_digest{};  ///< What the chain takes, if not the first of `digests`.
};

using CompareTick = std::function<Result<TickVerdict>(const RunTick& a, const RunTick& b)>;

/// How far two chains agree, on the ticks that both have.
struct Agreement {
  /// The first tick that differs.
  struct End {
    Tick tick = 0;
    TickVerdict verdict{};
  };

  Tick count = 0;
  Tick first_tick = 0;
  Tick last_tick = 0;
  std::uint64_t chain = 0;
  std::optional<End> end{};
  std::array<Tick, 2> last_read{-1, -1};  ///< With no `end`, each side's last tick.
  Tick unpaired = 0;                      ///< How many ticks only one side has.
  Tick first_unpaired = 0;
  std::size_t side_lacking_it = 0;

  /// What the verdict says of sides that agree.
  [[nodiscard]] Facts facts() const;

  /// Fails with `length` if sides that agree do not have the ticks that they must.
  [[nodiscard]] Result<> check_ticks(const std::array<std::string, 2>& names,
                                     const DiffOptions& options, bool needs_every_tick) const;

  /// Where to look after that failure: the last tick of the shorter side, or the first that one
  /// lacks.
  [[nodiscard]] Tick tick_of_misfit() const {
    return last_read[0] != last_read[1] ? std::min(last_read[0], last_read[1]) : first_unpaired;
  }

  /// Fails with `bad_input` if there was no tick to compare.
  [[nodiscard]] Result<> check_overlap(const Run& a, const Run& b) const;
};

/// The failure of logs that agree, and in which nothing ever changes.
[[nodiscard]] Error no_evidence(const std::array<std::string, 2>& names);

Result<Agreement> read_while_equal(Run& a, Run& b, const CompareTick& compare,
                                   const Progress& progress);

}  // namespace rwd
