#include "check/recordings/oracle.h"

#include <array>

#include "base/fail.h"
#include "base/limits.h"

#include "subcommand.h"

namespace rwd::cli {
namespace {

class OracleCommand final : public Subcommand {
 public:
  Usage usage() override {
    static constexpr std::array<std::string_view, 2> modes{"exact", "teleport"};
    return {"oracle",
            "Check restored ticks against a world that never restores",
            "rewind-cli oracle run.rwd --at 120,173,401",
            {required(input_file("RUN", path_, "The recording")),
             {"--at", "T,T,...", "The ticks to check (default: a spread, with the busiest)",
              [this](const std::string& list) { return take_ticks(list); }},
             number("--every", options_.every, 1, limits::ticks, "Check every Nth tick"),
             number("--follow", options_.follow, 0, limits::ticks,
                    "Ticks to step after each restore (default: 60)"),
             choice("--restore", options_.restore, modes,
                    "teleport writes back only poses and velocities, as most games do")}};
  }

  Report run(const Progress& progress) override {
    if (options_.every && !options_.at.empty())
      return fail(Reason::Usage, "give --at or --every, not both");
    RWD_LET(recording, Recording::open_checked(path_));
    options_.progress = progress;
    return oracle(recording, options_);
  }

 private:
  Result<> take_ticks(std::string_view list) {
    for (const std::string_view part : split_list(list)) {
      RWD_LET(tick, parse_number(part, 0, INT64_MAX));
      options_.at.push_back(tick);
    }
    return {};
  }

  std::string path_;
  OracleOptions options_;
};

}  // namespace

std::unique_ptr<Subcommand> make_oracle() { return std::make_unique<OracleCommand>(); }

}  // namespace rwd::cli
