#include "check/sweep/eval.h"

#include "base/fail.h"

#include "allocation_count.h"
#include "scenario_source.h"

namespace rwd::cli {
namespace {

class EvalCommand final : public Subcommand {
 public:
  Usage usage() override {
    return {"eval",
            "Run every check on one scenario",
            "rewind-cli eval scenarios/rewind-lab.toml",
            {scenario_.source_option(), scenario_.ticks_option(), scenario_.seed_option(),
             timeout_option(timeout_)}};
  }

  Report run(const Progress& progress) override {
    RWD_LET(scenario, scenario_.load(files));
    return evaluate(scenario, {allocation_count, {.timeout = timeout_, .progress = progress}});
  }

 private:
  ScenarioSource scenario_;
  std::chrono::seconds timeout_ = WorkerOptions().timeout;
};

}  // namespace

std::unique_ptr<Subcommand> make_eval() { return std::make_unique<EvalCommand>(); }

}  // namespace rwd::cli
