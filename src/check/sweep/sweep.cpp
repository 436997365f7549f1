#include "check/sweep/sweep.h"

#include <filesystem>

#include "base/fail.h"

namespace rwd {

Result<std::vector<SweepRun>> plan_sweep(const SweepOptions& options, std::size_t interleavings) {
  const auto per_seed = static_cast<std::int64_t>(interleavings);
  const std::int64_t total = std::ssize(options.seeds) * per_seed;
  std::vector<SweepRun> runs;
  // A shard takes consecutive runs, so that a seed's reference run is seldom needed in two shards.
  for (std::int64_t i = total * (options.shard - 1) / options.shards;
       i < total * options.shard / options.shards; ++i) {
    const std::uint64_t seed = options.seeds[i / per_seed];
    if (runs.empty() || runs.back().seed != seed) runs.push_back({seed});
    runs.push_back({seed, i % per_seed});
  }
  if (!runs.empty()) return runs;
  return fail(Reason::Usage, "shard {}/{} has no runs. Use at most {} shards.", options.shard,
              options.shards, total);
}

Result<> make_folder(const std::string& path) {
  std::error_code error;
  if (!path.empty()) std::filesystem::create_directories(path, error);
  return error ? io_error(path, "create", error.value()) : Result<>();
}

std::string failure_stem(const std::string& folder, std::uint64_t seed, std::string_view name) {
  return fmt::format("{}/seed-{}-{}", folder, seed, name);
}

Finding SweepTally::run_finding(std::uint64_t seed, std::string_view interleaving) {
  return {
      .what = "run", .facts = {{"seed", seed}, {"interleaving", interleaving}}, .naming_facts = 2};
}

void SweepTally::add(Finding finding, std::string_view title, const std::string& command) {
  if (finding.what == "run") ++runs_;
  if (const std::string chain = value_in(finding.facts, "chain"); !chain.empty())
    chains_.insert(chain);
  if (std::optional<Error>& failure = finding.failure) {
    ++failed_;
    // Another fingerprint explains the sweep's failure only if it explains every failure.
    if (!reason_ || reason_ == Reason::Fingerprint) reason_ = failure->reason;
    finding.facts.emplace_back("reproduce", command);
    failure->message =
        fmt::format("{}: {}\nReproduce it with: {}", title, failure->message, command);
    report_.notes.push_back(failure->message + '\n');
  }
  report_.findings.push_back(std::move(finding));
}

Report SweepTally::conclude(const Fact& subject, const Facts& details, const SweepOptions& options,
                            const Result<>& ran) {
  report_.facts = {
      subject, {"runs", runs_}, {"failed", failed_}, {"distinct_chains", chains_.size()}};
  append(report_.facts, details);
  if (options.shards > 1)
    report_.facts.emplace_back("shard", fmt::format("{}/{}", options.shard, options.shards));
  if (!ran) {
    report_.failure = ran.error();
  } else if (reason_) {
    report_.failure = fail(*reason_, "{} of {} {} failed.", failed_, report_.findings.size(),
                           runs_ == report_.findings.size() ? "runs" : "checks");
  }
  return std::move(report_);
}

}  // namespace rwd
