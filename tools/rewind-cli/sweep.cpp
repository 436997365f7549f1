#include "verify/sweep/sweep.h"

#include <cerrno>
#include <set>

#include <fmt/format.h>

#include "snapshot/base/fail.h"
#include "snapshot/base/limits.h"

#include "scenario_source.h"

namespace rwd::cli {
namespace {

class SweepCommand final : public Subcommand {
 public:
  Usage usage() override {
    return {"sweep",
            "Check that every seed gives one chain under every interleaving",
            "rewind-cli sweep scenarios/rewind-lab.toml --seeds 1..20 --failures failures",
            {scenario_.source_option(),
             {"--seeds", "A..B,C", "The seeds to run (default: the scenario's)",
              [this](const std::string& list) { return take_seeds(list); }},
             {"--interleavings", "all|A,B",
              fmt::format("Of: {} (default: all, which is the first eight)",
                          fmt::join(interleaving_names, ", ")),
              [this](const std::string& list) { return take_interleavings(list); }},
             scenario_.ticks_option(),
             rollback_option(options_.run),
             jobs_option(options_.workers.jobs),
             {"--shard", "I/N", "Run only part I of N, counting from 1",
              [this](const std::string& text) { return take_shard(text); }},
             {"--failures", "DIR", "Where to leave each failure's recordings and their diff",
              store_text(options_.failures_folder)},
             timeout_option(options_.workers.timeout)}};
  }

  Report run(const Progress& progress) override {
    RWD_LET(scenario, scenario_.load(files));
    if (options_.seeds.empty()) options_.seeds = {scenario.seed};
    options_.workers.progress = progress;
    options_.program = program_invocation_name;
    options_.source = scenario_.source;
    return sweep(scenario, options_);
  }

 private:
  Result<> take_seeds(std::string_view list) {
    std::set<std::uint64_t> seeds;
    for (const std::string_view part : split_list(list)) {
      const std::size_t dots = part.find("..");
      RWD_LET(first, parse_number(part.substr(0, dots), 0, INT64_MAX));
      RWD_LET(last, dots == std::string_view::npos
                        ? first
                        : parse_number(part.substr(dots + 2), first, INT64_MAX));
      if (last - first >= limits::seeds - std::ssize(seeds))
        return fail(Reason::Limit, "more than the limit of {} seeds", limits::seeds);
      for (std::int64_t i = 0; i <= last - first; ++i) seeds.insert(first + i);
    }
    options_.seeds.assign(seeds.begin(), seeds.end());
    return {};
  }

  Result<> take_interleavings(std::string_view list) {
    std::vector<std::string_view> words(interleaving_names.begin(), interleaving_names.end());
    words.emplace_back("all");
    std::set<Interleaving> chosen;
    for (const std::string_view part : split_list(list)) {
      RWD_LET(position, parse_word(part, words));
      const auto named = words[position] == "all"
                             ? exact_interleavings()
                             : std::vector{static_cast<Interleaving>(position)};
      chosen.insert(named.begin(), named.end());
    }
    options_.interleavings.assign(chosen.begin(), chosen.end());
    return {};
  }

  Result<> take_shard(std::string_view text) {
    const std::size_t slash = text.find('/');
    RWD_LET(shards, parse_number(slash == std::string_view::npos ? "" : text.substr(slash + 1), 1,
                                 limits::seeds));
    const Result<std::int64_t> shard = parse_number(text.substr(0, slash), 1, shards);
    if (!shard) return Error{Reason::Usage, shard.error().message};
    options_.shard = *shard;
    options_.shards = shards;
    return {};
  }

  ScenarioSource scenario_;
  SweepOptions options_;
};

}  // namespace

std::unique_ptr<Subcommand> make_sweep() { return std::make_unique<SweepCommand>(); }

}  // namespace rwd::cli
