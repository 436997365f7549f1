#include "rwd/verify/record.h"

#include "rwd/core/fail.h"
#include "rwd/core/limits.h"

#include "scenario_source.h"

namespace rwd::cli {
namespace {

class RecordCommand final : public Subcommand {
 public:
  Usage usage() override {
    return {"record",
            "Run a scenario and write a recording of it",
            "rewind-cli record pyramid_stack --ticks 300 -o run.rwd",
            {scenario_.source_option(),
             required(output_file("-o,--output", output_, "The recording to write")),
             scenario_.ticks_option(), scenario_.seed_option(),
             number("--keyframe-interval", options_.keyframe_interval, 0, limits::ticks,
                    "Ticks between keyframes (default: 50); 0 keeps only the first"),
             interleaving_option(options_.run.interleaving,
                                 "How to mix engine calls with the inputs (default: tight)"),
             rollback_option(options_.run)}};
  }

  Report run(const Progress& progress) override {
    RWD_LET(scenario, scenario_.load(output_));
    options_.progress = progress;
    return record(scenario, output_, options_);
  }

 private:
  ScenarioSource scenario_;
  std::string output_;
  RecordOptions options_;
};

}  // namespace

std::unique_ptr<Subcommand> make_record() { return std::make_unique<RecordCommand>(); }

}  // namespace rwd::cli
