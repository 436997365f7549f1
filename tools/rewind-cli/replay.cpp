#include "check/recordings/replay.h"

#include "subcommand.h"

namespace rwd::cli {
namespace {

class ReplayCommand final : public Subcommand {
 public:
  Usage usage() override {
    return {
        "replay",
        "Verify a whole recording, or go to one tick of it",
        "rewind-cli replay run.rwd --to-tick 173 --dump tick.json",
        {required(input_file("RUN", path_, "The recording")),
         number("--to-tick", options_.to_tick, 0, INT64_MAX,
                "Go to this tick from the nearest keyframe"),
         flag("--from-start", options_.from_start,
              "Step from the first tick, and restore no keyframe"),
         output_file("--dump", options_.dump_path, "Write the bodies at the tick reached as JSON"),
         jobs_option(options_.jobs)}};
  }

  Report run(const Progress& progress) override {
    options_.progress = progress;
    return replay(path_, options_);
  }

 private:
  std::string path_;
  ReplayOptions options_;
};

}  // namespace

std::unique_ptr<Subcommand> make_replay() { return std::make_unique<ReplayCommand>(); }

}  // namespace rwd::cli
