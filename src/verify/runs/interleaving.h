#pragma once

#include <array>
#include <string_view>

#include "record/format/writer.h"
#include "simulate/scenario/scenario.h"
#include "verify/present/report.h"

namespace rwd {

/// A way of mixing engine calls with the same inputs. docs/determinism.md describes each.
enum class Interleaving : std::uint8_t {
  // These must all give one chain.
  Tight,
  Frames,
  Scrub,
  Rollback,
  Reload,
  Process,
  Alternate,
  Threads,
  // These imitate mistakes.
  Teleport,
  Reuse,
  Reorder,
};

inline constexpr std::array<std::string_view, 11> interleaving_names{
    "tight",     "frames",  "scrub",    "rollback", "reload", "process",
    "alternate", "threads", "teleport", "reuse",    "reorder"};

[[nodiscard]] constexpr std::string_view name_of(Interleaving interleaving) {
  return interleaving_names.at(static_cast<std::size_t>(interleaving));
}

/// What `all` stands for.
[[nodiscard]] std::vector<Interleaving> exact_interleavings();

struct RunOptions {
  Interleaving interleaving = Interleaving::Tight;
  Tick rollback_ticks = 8;
};

/// Hears each tick of a run once and in order, whatever else the run does. It may stop the run by
/// failing.
class TickSink {
 public:
  virtual ~TickSink() = default;

  virtual Result<> begin(const Keyframe& first) = 0;
  virtual Result<> step(const Input& input, const StepResult& result) = 0;
  /// Hears of each step that makes no new tick, so that such work is not taken for a hang.
  virtual Result<> busy() = 0;
  [[nodiscard]] virtual bool wants_keyframe(Tick /*tick*/) const { return false; }
  virtual Result<> keyframe(const Keyframe& /*keyframe*/) { return {}; }
};

/// Keeps only the digests, from tick 0 on.
class DigestSink final : public TickSink {
 public:
  explicit DigestSink(Progress progress = no_progress) : progress_(std::move(progress)) {}

  Result<> begin(const Keyframe& first) override;
  Result<> step(const Input& input, const StepResult& result) override;

  Result<> busy() override;

  std::vector<std::uint64_t> digests;

 private:
  Progress progress_;
};

/// What a run really did, so that an interleaving cannot pass by doing nothing.
struct RunCounters {
  std::int64_t steps = 0;  ///< In all its worlds, repeats included.
  std::int64_t restores = 0;
  std::int64_t queries = 0;
  std::int64_t handovers = 0;
  std::int64_t worlds = 0;
  std::int64_t reordered = 0;  ///< Bodies.

  [[nodiscard]] Facts facts() const;
};

/// Fails with `diverged` if a tick that is simulated twice gives two results.
Result<> run_scenario(const Scenario& scenario, const RunOptions& options, TickSink& sink,
                      RunCounters& counters);

}  // namespace rwd
