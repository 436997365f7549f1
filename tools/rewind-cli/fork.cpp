#include "check/recordings/fork.h"

#include "base/limits.h"

#include "subcommand.h"

namespace rwd::cli {
namespace {

class ForkCommand final : public Subcommand {
 public:
  Usage usage() override {
    return {
        "fork",
        "Branch a recording at a tick, with other inputs from there",
        "rewind-cli fork run.rwd --at 120 --inputs what-if.toml -o branch.rwd",
        {required(input_file("RUN", parent_, "The parent recording")),
         required(number("--at", options_.at, 0, INT64_MAX, "The last tick that the two share")),
         required(input_file("--inputs", options_.inputs_path,
                             "A TOML file of [[input]] tables, with absolute ticks")),
         number("--ticks", options_.last_tick, 1, limits::ticks,
                "The branch's last tick (default: the parent's)"),
         recording_output(output_)}};
  }

  Report run(const Progress& progress) override {
    options_.progress = progress;
    return fork_recording(parent_, output_, options_);
  }

 private:
  std::string parent_;
  std::string output_;
  ForkOptions options_;
};

}  // namespace

std::unique_ptr<Subcommand> make_fork() { return std::make_unique<ForkCommand>(); }

}  // namespace rwd::cli
