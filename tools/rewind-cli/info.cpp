#include "check/recordings/info.h"

#include "base/fail.h"
#include "check/recordings/snapshot_file.h"

#include "subcommand.h"

namespace rwd::cli {
namespace {

class InfoCommand final : public Subcommand {
 public:
  Usage usage() override {
    return {"info",
            "Check a recording's checksums and say what it holds",
            "rewind-cli info run.rwd",
            {required(input_file("RUN", path_, "The recording, or a snapshot's bytes"))}};
  }

  Report run(const Progress& /*progress*/) override {
    if (is_snapshot(path_)) return snapshot_info(path_);
    RWD_LET(recording, Recording::open_checked(path_));
    return info(recording);
  }

 private:
  std::string path_;
};

}  // namespace

std::unique_ptr<Subcommand> make_info() { return std::make_unique<InfoCommand>(); }

}  // namespace rwd::cli
