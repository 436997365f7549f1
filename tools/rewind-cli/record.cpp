#include "check/recordings/record.h"

#include <array>

#include "base/fail.h"
#include "base/limits.h"

#include "platform.h"
#include "scenario_source.h"

namespace rwd::cli {
namespace {

class RecordCommand final : public Subcommand {
 public:
  Usage usage() override {
    static constexpr std::array<std::string_view, 3> tapes{"near", "full", "checked"};
    Option source = scenario_.source_option();
    source.required = false;
    const std::function take_tape = [this](std::size_t taken) { tape_ = static_cast<Tape>(taken); };
    return {"record",
            "Record a scenario, or a program that uses Box2D",
            "rewind-cli record pyramid_stack --ticks 300 -o run.rwd\n  rewind-cli record -o "
            "run.rwd -- ./my-game --level 3",
            {source, recording_output(output_), scenario_.ticks_option(), scenario_.seed_option(),
             number("--keyframe-interval", options_.keyframe_interval, 0, limits::ticks,
                    "Ticks between keyframes (default: 50); 0 keeps only the first"),
             interleaving_option(options_.run.interleaving,
                                 "How to mix engine calls with the inputs (default: tight)"),
             rollback_option(options_.run),
             choice("--tape", take_tape, tapes,
                    "How much to watch during a program's callbacks (default: checked)")},
            &command_};
  }

  Report run(const Progress& progress) override {
    if (scenario_.source.empty() == (!command_ || command_->empty())) {
      return fail(
          Reason::Usage,
          "name a scenario, or a program after --, and not both. See rewind-cli record --help.");
    }
    if (scenario_.source.empty()) return run_program(progress);
    if (tape_)
      return fail(Reason::Usage, "--tape is for a program, and a scenario has no callbacks");
    RWD_LET(scenario, scenario_.load(files));
    options_.progress = progress;
    return record(scenario, output_, options_);
  }

 private:
  Report run_program(const Progress& progress) {
    if (scenario_.seed || options_.run.interleaving != Interleaving::Tight) {
      return fail(Reason::Usage, "--seed and --interleaving are for a scenario, not a program");
    }
    const RecorderOptions recorder{.keyframe_interval = options_.keyframe_interval,
                                   .tape = tape_.value_or(Tape::Checked)};
    return record_preloaded({*command_, recorder, scenario_.ticks}, output_, files, progress);
  }

  ScenarioSource scenario_;
  std::string output_;
  RecordOptions options_;
  std::optional<std::vector<std::string>> command_;
  std::optional<Tape> tape_;
};

}  // namespace

std::unique_ptr<Subcommand> make_record() { return std::make_unique<RecordCommand>(); }

}  // namespace rwd::cli
