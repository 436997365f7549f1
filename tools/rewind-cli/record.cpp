#include "check/recordings/record.h"

#include <array>
#include <filesystem>

#include "base/fail.h"
#include "base/limits.h"
#include "base/text.h"
#include "check/program/record_program.h"

#include "find_preload.h"
#include "scenario_source.h"
#include "terminal.h"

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
    RWD_TRY(claim_program());
    RWD_LET(library, find_preload());
    const RecorderOptions recorder{.name = std::filesystem::path(command_->front()).filename(),
                                   .keyframe_interval = options_.keyframe_interval,
                                   .tape = tape_.value_or(Tape::Checked)};
    const auto claim = [this](const std::string& path) { return files.writes(path); };
    return record_program(
        *command_, output_,
        {library, recorder, scenario_.ticks, progress, interrupted_by_ctrl_c, claim});
  }

  /// Wherever PATH may find it, and whatever its arguments may name.
  Result<> claim_program() {
    for (const std::string& word : *command_) RWD_TRY(files.reads(word));
    const char* search_path = std::getenv("PATH");
    for (const std::string_view folder : split(search_path != nullptr ? search_path : "", ':'))
      RWD_TRY(files.reads(std::filesystem::path(folder) / command_->front()));
    return {};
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
