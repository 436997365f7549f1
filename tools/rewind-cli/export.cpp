#include "check/export/export.h"

#include "subcommand.h"

namespace rwd::cli {
namespace {

class ExportCommand final : public Subcommand {
 public:
  Usage usage() override {
    return {"export",
            "Write a recording as a chain, a scenario, a trace or CSV",
            "rewind-cli export run.rwd --as csv -o poses.csv",
            {required(input_file("RUN", path_, "The recording")),
             required(choice("--as", options_.format, export_format_names,
                             "Digests, editable TOML, events as JSON Lines, or poses by tick")),
             number("--from", options_.from, 0, INT64_MAX,
                    "The first tick to write (default: the recording's)"),
             number("--to", options_.to, 0, INT64_MAX,
                    "The last tick to write (default: the recording's)"),
             required(output_file("-o,--output", output_, "The file to write"))}};
  }

  Report run(const Progress& progress) override {
    options_.progress = progress;
    return export_recording(path_, output_, options_);
  }

 private:
  std::string path_;
  std::string output_;
  ExportOptions options_;
};

}  // namespace

std::unique_ptr<Subcommand> make_export() { return std::make_unique<ExportCommand>(); }

}  // namespace rwd::cli
