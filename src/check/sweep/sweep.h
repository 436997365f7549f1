#pragma once

// What the sweep of a scenario and that of a program share.

#include <set>

#include "check/process/workers.h"

namespace rwd {

struct SweepOptions {
  std::vector<std::uint64_t> seeds{};
  std::int64_t shard = 1;  ///< From 1 to `shards`.
  std::int64_t shards = 1;
  std::string failures_folder{};
  WorkerOptions workers{};
  /// How the user named this program, for the commands that reproduce failures.
  std::string program = "rewind-cli";
};

struct SweepRun {
  std::uint64_t seed = 0;
  /// A position among the chosen interleavings. Nothing for the run that they are compared with.
  std::optional<std::size_t> interleaving{};
};

/// The shard's runs, by seed. Each seed's reference run comes first.
[[nodiscard]] Result<std::vector<SweepRun>> plan_sweep(const SweepOptions& options,
                                                       std::size_t interleavings);

/// Makes the folder and its parents, unless the path is empty.
Result<> make_folder(const std::string& path);

/// `FOLDER/seed-S-NAME`, with which the files of a failure start.
[[nodiscard]] std::string failure_stem(const std::string& folder, std::uint64_t seed,
                                       std::string_view name);

/// How many ticks a failure's page shows on each side of it.
inline constexpr Tick ticks_around_failure = 60;

/// Gathers the findings, and makes the verdict of them.
class SweepTally {
 public:
  /// A finding that starts with the seed and the interleaving.
  [[nodiscard]] static Finding run_finding(std::uint64_t seed, std::string_view interleaving);

  /// If it failed, it is explained as `title`, with the command that reproduces it.
  void add(Finding finding, std::string_view title, const std::string& command);

  /// `subject` leads the verdict's facts, and `details` follow the counts.
  Report conclude(const Fact& subject, const Facts& details, const SweepOptions& options,
                  const Result<>& ran);

 private:
  Report report_;
  std::set<std::string> chains_;
  std::size_t runs_ = 0;
  std::size_t failed_ = 0;
  std::optional<Reason> reason_;  // The first failure's.
};

}  // namespace rwd
