#include "check/view/view.h"

#include <filesystem>

#include "base/text.h"
#include "file/framing.h"
#include "system/files.h"

#include "diff_options.h"
#include "platform.h"

namespace rwd::cli {
namespace {

bool is_pipe(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::is_fifo(system::to_path(path), ignored);
}

class ViewCommand final : public Subcommand {
 public:
  Usage usage() override {
    return {
        "view", "Write a run, or the difference of two, as one HTML file",
        "rewind-cli view run.rwd --against other.rwd -o run.html",
        with_diff_options(
            {required(input_file("RUN", path_,
                                 "A recording, a snapshot's bytes, or a log with x and y")),
             input_file(
                 "--against", options_.against,
                 "Another, drawn as a ghost from the first divergence. Any log will then do"),
             flag("--common", options_.diff.common, "Compare only the ticks that both runs have"),
             number("--from", options_.from, 0, INT64_MAX,
                    "The first tick (default: the run's, or for two logs 300 before they differ)"),
             number("--to", options_.to, 0, INT64_MAX,
                    "The last tick (default: the run's, or for two logs 300 after they differ)"),
             required(output_file("-o,--output", output_, "The page to write"))},
            options_.diff)};
  }

  Report run(const Progress& progress) override {
    options_.progress = options_.diff.progress = progress;
    const std::string words =
        diff_option_words(options_.diff) + (options_.diff.common ? " --common" : "");
    if (options_.against.empty()) {
      if (!words.empty() && !are_options_for_reading_a_log())
        return fail(Reason::Usage, "the options of diff need --against.");
    } else if (!is_pipe(path_) && !is_pipe(options_.against)) {
      options_.summary.next_steps = {
          {"Compare them again",
           fmt::format("{} diff {} {}{}", shell_word(program_name()), shell_word(path_),
                       shell_word(options_.against), words)}};
    }
    return write_view(path_, output_, options_);
  }

 private:
  [[nodiscard]] bool are_options_for_reading_a_log() const {
    const DiffOptions& diff = options_.diff;
    return diff.strict && !diff.common && !diff.tolerance && diff.filter.is_empty() &&
           !is_recording(path_) && !is_snapshot(path_);
  }

  std::string path_;
  std::string output_;
  ViewOptions options_;
};

}  // namespace

std::unique_ptr<Subcommand> make_view() { return std::make_unique<ViewCommand>(); }

}  // namespace rwd::cli
