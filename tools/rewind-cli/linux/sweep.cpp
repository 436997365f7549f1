#include <cerrno>
#include <set>

#include <fmt/format.h>
#include <unistd.h>

#include "base/fail.h"
#include "base/limits.h"
#include "check/program/preload_protocol.h"
#include "check/sweep/program_sweep.h"
#include "check/sweep/scenario_sweep.h"
#include "log/forms/form.h"

#include "diff_options.h"
#include "find_preload.h"
#include "platform.h"
#include "scenario_source.h"

namespace rwd::cli {
namespace {

/// `--` may also come before a scenario, as it must if that starts with a dash.
bool is_scenario(const std::string& word) {
  const bool is_program = access(word.c_str(), X_OK) == 0;
  return word.ends_with(".toml") || word.ends_with(".json") || (!is_program && load_scenario(word));
}

class SweepCommand final : public Subcommand {
 public:
  Usage usage() override {
    Option source = scenario_.source_option();
    source.required = false;
    Option timeout = timeout_option(options_.workers.timeout);
    timeout.help += ". A program has this long for a whole run";
    return {"sweep", "Check that every seed gives one chain under every interleaving",
            "rewind-cli sweep scenarios/rewind-lab.toml --seeds 1..20 --failures failures\n"
            "  rewind-cli sweep --seeds 1..20 -- ./my-game --seed {seed} --log {out}",
            with_diff_options(
                {source,
                 {"--seeds", "A..B,C", "The seeds to run (default: the scenario's, or 0)",
                  [this](const std::string& list) { return take_seeds(list); }},
                 {"--interleavings", "all|A,B",
                  fmt::format("For a scenario: {} (default: all, which is the first eight). For a "
                              "program: {} (default: all)",
                              fmt::join(interleaving_names, ", "),
                              fmt::join(program_interleaving_names, ", ")),
                  store_text(interleavings_)},
                 scenario_.ticks_option(),
                 rollback_option(of_scenario_.run),
                 jobs_option(options_.workers.jobs),
                 {"--shard", "I/N", "Run only part I of N, counting from 1",
                  [this](const std::string& text) { return take_shard(text); }},
                 {"--failures", "DIR", "Where to leave each failure's runs and their diff",
                  store_text(options_.failures_folder)},
                 timeout,
                 {"--goldens", "DIR",
                  "Also hold each seed of a program to its run that is stored there",
                  store_text(of_program_.goldens_folder)},
                 flag("--update", of_program_.update, "Write the goldens")},
                of_program_.diff),
            &command_};
  }

  Report run(const Progress& progress) override {
    if (scenario_.source.empty() && command_ && command_->size() == 1 &&
        is_scenario(command_->front()))
      scenario_.source = std::exchange(command_, std::nullopt)->front();
    if (scenario_.source.empty() == (!command_ || command_->empty())) {
      return fail(
          Reason::Usage,
          "name a scenario, or a program after --, and not both. See rewind-cli sweep --help.");
    }
    options_.workers.progress = progress;
    options_.program = program_name();
    return scenario_.source.empty() ? run_program() : run_scenario();
  }

 private:
  Report run_scenario() {
    of_scenario_.strict = std::exchange(of_program_.diff.strict, true);
    if (!of_program_.goldens_folder.empty() || of_program_.update ||
        !diff_option_words(of_program_.diff).empty()) {
      return fail(
          Reason::Usage,
          "--goldens, --update and the options for logs and bodies are for a program. The gate "
          "holds a scenario to its golden.");
    }
    RWD_TRY(take_interleavings(interleaving_names, exact_interleavings().size(),
                               of_scenario_.interleavings));
    RWD_LET(scenario, scenario_.load(files));
    if (options_.seeds.empty()) options_.seeds = {scenario.seed};
    of_scenario_.source = scenario_.source;
    return sweep_scenario(scenario, of_scenario_, options_);
  }

  Report run_program() {
    SweptProgram& program = of_program_.program;
    program = {.command = *command_, .ticks = scenario_.ticks, .timeout = options_.workers.timeout};
    RWD_TRY(check_program_options());
    if (const auto& patterns = of_program_.diff.logs.patterns; !patterns.empty())
      RWD_TRY(pattern_form(patterns));
    RWD_TRY(take_interleavings(program_interleaving_names, program_interleaving_names.size(),
                               of_program_.interleavings));
    for (const std::string& word : program.command) RWD_TRY(files.reads(word));
    RWD_LET(one_core, find_module(preload::one_core_name));
    program.one_core_path = one_core;
    if (!program.mentions("{out}")) {
      RWD_LET(library, find_preload());
      program.preload_path = library;
    }
    if (options_.seeds.empty()) options_.seeds = {0};
    std::string& words = of_program_.repeated_words = diff_option_words(of_program_.diff);
    if (program.ticks) words += fmt::format(" --ticks {}", *program.ticks);
    if (program.timeout != WorkerOptions().timeout)
      words += fmt::format(" --timeout {}", program.timeout.count());
    return sweep_program(of_program_, options_);
  }

  [[nodiscard]] Result<> check_program_options() const {
    const SweptProgram& program = of_program_.program;
    if (options_.seeds.size() > 1 && !program.mentions("{seed}"))
      return fail(Reason::Usage,
                  "no argument of the program has {{seed}}, so every seed would be the same run.");
    if (program.ticks && program.mentions("{out}"))
      return fail(Reason::Usage,
                  "--ticks can end only a preloaded program. One that writes to {{out}} must end "
                  "by itself.");
    if (of_program_.update && of_program_.goldens_folder.empty())
      return fail(Reason::Usage, "--update needs --goldens DIR.");
    if (of_scenario_.run.rollback_ticks != RunOptions().rollback_ticks)
      return fail(Reason::Usage, "--rollback-ticks is for a scenario, not a program.");
    return {};
  }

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

  /// In their own order. `all` stands for the first `in_all` of the names.
  template <class Enum>
  Result<> take_interleavings(std::span<const std::string_view> names, std::size_t in_all,
                              std::vector<Enum>& chosen) const {
    std::vector<std::string_view> words(names.begin(), names.end());
    words.emplace_back("all");
    std::set<Enum> named;
    for (const std::string_view part : split_list(interleavings_)) {
      const Result<std::size_t> position = parse_word(part, words);
      if (!position) return within("--interleavings", position.error());
      for (std::size_t i = 0; i < names.size(); ++i) {
        if (*position == names.size() ? i < in_all : i == *position)
          named.insert(static_cast<Enum>(i));
      }
    }
    chosen.assign(named.begin(), named.end());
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
  std::optional<std::vector<std::string>> command_;
  std::string interleavings_ = "all";
  SweepOptions options_;
  ScenarioSweepOptions of_scenario_;
  ProgramSweepOptions of_program_;
};

}  // namespace

std::unique_ptr<Subcommand> make_sweep() { return std::make_unique<SweepCommand>(); }

}  // namespace rwd::cli
