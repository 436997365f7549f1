#include "check/recordings/recover.h"

#include "base/fail.h"

#include "subcommand.h"

namespace rwd::cli {
namespace {

class RecoverCommand final : public Subcommand {
 public:
  Usage usage() override {
    Option output = recording_output(output_);
    // Not declared as an output here: `run` does that, allowing for RUN.rwd.partial as the input.
    output.role = Option::Role::Value;
    return {
        "recover",
        "Save what is intact of a damaged or unfinished recording",
        "rewind-cli recover run.rwd.partial -o run.rwd",
        {required(input_file("DAMAGED", path_, "The recording, which is left as it is")), output}};
  }

  Report run(const Progress& progress) override {
    RWD_TRY(files.writes_sparing_inputs(output_));
    return recover_with_report(path_, output_, progress);
  }

 private:
  std::string path_;
  std::string output_;
};

}  // namespace

std::unique_ptr<Subcommand> make_recover() { return std::make_unique<RecoverCommand>(); }

}  // namespace rwd::cli
