#include "diff_options.h"

namespace rwd::cli {
namespace {

class DiffCommand final : public Subcommand {
 public:
  Usage usage() override {
    return {"diff", "Find the first tick, body and field where two runs differ",
            "rewind-cli diff before.rwd after.rwd",
            with_diff_options(
                {required(input_file(
                     "A", a_, "A recording, a snapshot, or any engine's log of digests or values")),
                 required(input_file("B", b_, "Another")),
                 flag("--common", options_.common, "Compare only the ticks that both sides have")},
                options_)};
  }

  Report run(const Progress& progress) override {
    options_.progress = progress;
    return diff(a_, b_, options_);
  }

 private:
  std::string a_;
  std::string b_;
  DiffOptions options_;
};

}  // namespace

std::unique_ptr<Subcommand> make_diff() { return std::make_unique<DiffCommand>(); }

}  // namespace rwd::cli
