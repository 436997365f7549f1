#include "check/gate/gate.h"

#include <cerrno>
#include <filesystem>

#include "check/gate/gate_reports.h"
#include "check/present/print.h"

#include "allocation_count.h"
#include "platform.h"
#include "scenario_source.h"
#include "terminal.h"

namespace rwd::cli {
namespace {

class GateCommand final : public Subcommand {
 public:
  Usage usage() override {
    return {.name = "gate",
            .summary = "Check every recording and scenario in a folder, and each golden",
            .example = "rewind-cli gate --junit reports levels",
            .options = {
                required({"DIR", "DIR", "The folder, with its subfolders", store_text(folder_)}),
                {"--junit", "DIR", "Also write a JUnit file for each check there",
                 store_text(junit_folder_)},
                jobs_option(options_.jobs),
                timeout_option(options_.eval.workers.timeout)}};
  }

  Report run(const Progress& progress) override {
    RWD_TRY(open_reports());
    options_.eval.allocation_count = allocation_count;
    options_.program = std::filesystem::path(program_name()).replace_filename("rewind-cli");
    options_.tell = [](const std::string& note) { tell(note); };
    options_.checked = std::bind_front(&GateCommand::show, this);
    options_.progress = progress;
    Report report = gate(folder_, options_);
    if (prints_lines) report.findings.clear();
    return report;
  }

  Result<> conclude(Report& report) override {
    if (report.facts.empty()) report.facts = gate_counts({}, {});
    const std::optional<Error>& failure = report.failure;
    if (!failure || failure->reason == Reason::Failed || failure->reason == Reason::Fingerprint)
      return {};
    RWD_TRY(open_reports());
    return reports_ ? reports_->add_verdict(folder_, report) : Result<>();
  }

 private:
  Result<> open_reports() {
    if (junit_folder_.empty()) return {};
    RWD_LET(reports, GateReports::open(std::exchange(junit_folder_, "")));
    reports_ = std::move(reports);
    return {};
  }

  Result<> show(const GateCheck& check, const Finding& finding) {
    if (finding.failure) tell(finding.failure->message);
    if (prints_lines && !print(line_of(finding))) return io_error("standard output", "write");
    return reports_ ? reports_->add(check, finding) : Result<>();
  }

  std::string folder_;
  std::string junit_folder_;  // Until it is opened.
  std::optional<GateReports> reports_;
  GateOptions options_;
};

}  // namespace

std::unique_ptr<Subcommand> make_gate() { return std::make_unique<GateCommand>(); }

}  // namespace rwd::cli
