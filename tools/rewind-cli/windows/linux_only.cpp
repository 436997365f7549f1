#include "check/windows/needs_linux.h"

#include "platform.h"

namespace rwd::cli {
namespace {

class LinuxOnlyCommand final : public Subcommand {
 public:
  explicit LinuxOnlyCommand(std::string name) : name_(std::move(name)) {}

  Usage usage() override {
    return {.name = name_,
            .summary = "Needs Linux",
            .example = "wsl rewind-cli " + name_ + " --help",
            .options = {},
            .takes_anything = true};
  }

  Report run(const Progress& /*progress*/) override { return needs_linux(name_); }

 private:
  std::string name_;
};

}  // namespace

std::unique_ptr<Subcommand> make_eval() { return std::make_unique<LinuxOnlyCommand>("eval"); }
std::unique_ptr<Subcommand> make_sweep() { return std::make_unique<LinuxOnlyCommand>("sweep"); }
std::unique_ptr<Subcommand> make_gate() { return std::make_unique<LinuxOnlyCommand>("gate"); }
std::unique_ptr<Subcommand> make_minimize() {
  return std::make_unique<LinuxOnlyCommand>("minimize");
}
std::unique_ptr<Subcommand> make_serve() { return std::make_unique<LinuxOnlyCommand>("serve"); }

Report record_preloaded(const ProgramToRecord& /*program*/, const std::string& /*output*/,
                        FileClaims& /*files*/, const Progress& /*progress*/) {
  Error error = needs_linux("record -- PROGRAM");
  error.message += " A game for Windows records itself with rwd::Recorder.";
  return error;
}

}  // namespace rwd::cli
