#include <iostream>
#include <sstream>

#include <unistd.h>

#include "base/fail.h"
#include "base/limits.h"
#include "base/text.h"
#include "check/present/print.h"
#include "scenario/document/text_file.h"

#include "console/console.h"
#include "subcommand.h"
#include "terminal.h"

namespace rwd::cli {
namespace {

class TimelineCommand final : public Subcommand {
 public:
  Usage usage() override {
    return {"timeline",
            "Advance, preview and branch a live simulation from a console",
            "rewind-cli timeline pyramid_stack",
            {required(input_file("SOURCE", source_, "A scenario, a preset's name or a recording")),
             input_file("--script", script_, "Read the commands from here, and fail at a bad line"),
             number("--window", window_, 0, limits::window_ticks,
                    "How many ticks history reaches back (default: 200)")}};
  }

  Report run(const Progress& progress) override {
    RWD_LET(script, script_.empty() ? std::string() : read_text(script_));
    RWD_LET(timeline, Timeline::Impl::open(source_, {.capacity = window_ == 0 ? 0 : window_ + 1}));
    RWD_TRY(timeline->start(progress, is_interactive() ? interactive_keyframe_bytes : 0));
    for (const std::string& note : timeline->script().notes) tell(note);
    RWD_TRY(files.reads(timeline->script().level_path));
    // On a copy, since one file may be saved again and again.
    const auto check_save = [&](const std::string& path) { return FileClaims(files).writes(path); };
    Console console(*timeline, check_save, progress);
    std::istringstream lines(replace_all(replace_all(script, "\r\n", "\n"), "\r", "\n"));
    read_lines(script_.empty() ? std::cin : lines, console, progress);

    if (answers_ == 0 && !report_.failure && !is_interactive()) {
      report_.failure = fail(Reason::BadInput, "{}: there is no command in it.",
                             script_.empty() ? "standard input" : script_);
    }
    if (!report_.failure && !is_interactive()) report_.failure = console.unexpected_fault();
    const TimelineStatus status = timeline->status();
    report_.facts = {{"commands", answers_},
                     {"refused", refused_},
                     {"tick", status.tick},
                     {"epoch", status.epoch},
                     {"digest", hex_text(status.digest)}};
    return std::move(report_);
  }

 private:
  [[nodiscard]] bool is_interactive() const { return script_.empty() && isatty(STDIN_FILENO) != 0; }

  void read_lines(std::istream& lines, Console& console, const Progress& progress) {
    if (is_interactive()) tell("Type help for the commands, and quit or Ctrl-D to leave.");
    std::string line;
    for (int number = 1;; ++number) {
      if (is_interactive()) std::cerr << "rewind> ";
      const bool has_line = static_cast<bool>(std::getline(lines, line));
      if (const Result<> going = progress(0, 0); !going) report_.failure = going.error();
      if (!has_line || interrupted()) return;
      if (constexpr std::string_view mark = "\xef\xbb\xbf"; number == 1 && line.starts_with(mark))
        line.erase(0, mark.size());
      const Result<Console::Answer> answer = console.run(line);
      if (!(answer ? show(*answer) : survive(answer.error(), number))) return;
    }
  }

  /// Both return whether to go on.
  bool show(const Console::Answer& answer) {
    if (!answer.note.empty()) tell(answer.note);
    if (answer.status.empty()) return !answer.quit;
    ++answers_;
    refused_ += answer.refused ? 1 : 0;
    if (!prints_lines)
      report_.findings.push_back({.what = "status", .facts = answer.status, .is_check = false});
    return !prints_lines || print(result_line("status", "", answer.status));
  }

  bool survive(const Error& error, int line) {
    const bool ends = !script_.empty() || error.reason == Reason::Interrupted;
    if (!ends) tell(error.message);
    // With nobody at the terminal, a mistake must not end in a pass.
    if ((ends || !is_interactive()) && !report_.failure) {
      report_.failure =
          within(fmt::format("{}:{}", script_.empty() ? "standard input" : script_, line), error);
      report_.failure->facts.insert(report_.failure->facts.begin(), {"line", line});
    }
    return !ends;
  }

  std::string source_;
  std::string script_;
  std::size_t window_ = 200;
  Report report_;
  int answers_ = 0;
  int refused_ = 0;
};

}  // namespace

std::unique_ptr<Subcommand> make_timeline() { return std::make_unique<TimelineCommand>(); }

}  // namespace rwd::cli
