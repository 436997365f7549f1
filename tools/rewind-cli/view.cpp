#include "verify/view/view.h"

#include "subcommand.h"

namespace rwd::cli {
namespace {

class ViewCommand final : public Subcommand {
 public:
  Usage usage() override {
    return {
        "view",
        "Write a recording, or the difference of two, as one HTML file",
        "rewind-cli view run.rwd --against other.rwd -o run.html",
        {required(input_file("RUN", path_, "The recording, or a snapshot's bytes")),
         input_file("--against", options_.against,
                    "Another, drawn as a ghost from the first divergence"),
         number("--from", options_.from, 0, INT64_MAX, "The first tick (default: the recording's)"),
         number("--to", options_.to, 0, INT64_MAX, "The last tick (default: the recording's)"),
         required(output_file("-o,--output", output_, "The page to write"))}};
  }

  Report run(const Progress& progress) override {
    options_.progress = progress;
    return write_view(path_, output_, options_);
  }

 private:
  std::string path_;
  std::string output_;
  ViewOptions options_;
};

}  // namespace

std::unique_ptr<Subcommand> make_view() { return std::make_unique<ViewCommand>(); }

}  // namespace rwd::cli
