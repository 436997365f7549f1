#include "check/sweep/minimize.h"

#include <cerrno>

#include "base/fail.h"

#include "platform.h"
#include "scenario_source.h"

namespace rwd::cli {
namespace {

class MinimizeCommand final : public Subcommand {
 public:
  Usage usage() override {
    return {
        "minimize",
        "Shrink a failing scenario to a small one that fails the same way",
        "rewind-cli minimize scenarios/rewind-lab.toml --interleaving teleport -o small.toml",
        {scenario_.source_option(),
         required(output_file("-o,--output", output_, "The scenario to write")),
         interleaving_option(options_.interleaving,
                             "The one that fails (default: the first of all that does)"),
         {"--test", "'COMMAND {}'", "Failing means that this exits with the same non-zero status",
          store_text(options_.test)},
         scenario_.ticks_option(),
         scenario_.seed_option(),
         rollback_option(options_.run),
         jobs_option(options_.workers.jobs),
         timeout_option(options_.workers.timeout)}};
  }

  Report run(const Progress& progress) override {
    if (options_.interleaving && !options_.test.empty())
      return fail(Reason::Usage, "give --interleaving or --test, not both");
    RWD_LET(scenario, scenario_.load(files));
    options_.workers.progress = progress;
    options_.program = program_name();
    return minimize(scenario, output_, options_);
  }

 private:
  ScenarioSource scenario_;
  std::string output_;
  MinimizeOptions options_;
};

}  // namespace

std::unique_ptr<Subcommand> make_minimize() { return std::make_unique<MinimizeCommand>(); }

}  // namespace rwd::cli
