#include "check/gate/gate_reports.h"

#include <cctype>
#include <filesystem>

#include "check/present/print.h"
#include "check/sweep/sweep.h"
#include "file/output_file.h"

namespace rwd {
namespace {

constexpr std::string_view verdict_file = "000-gate.xml";

bool is_report(std::string_view name) {
  const std::size_t digits = std::min(name.find_first_not_of("0123456789"), name.size());
  const std::string_view rest = name.substr(digits);
  return name == verdict_file || (digits >= 3 && rest.ends_with(".xml") &&
                                  (rest.starts_with("-replay-") || rest.starts_with("-eval-") ||
                                   rest.starts_with("-diff-")));
}

}  // namespace

Result<GateReports> GateReports::open(const std::string& folder) {
  RWD_TRY(make_folder(folder));
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; entry != end;
       entry.increment(error)) {
    if (is_report(entry->path().filename().string()) && std::remove(entry->path().c_str()) != 0)
      return io_error(entry->path().string(), "remove");
  }
  if (error) return io_error(folder, "list", error.value());
  return GateReports(folder);
}

Result<> GateReports::add(const GateCheck& check, const Finding& finding) {
  const std::string_view command = check.kind == GateCheck::Kind::Recording  ? "replay"
                                   : check.kind == GateCheck::Kind::Scenario ? "eval"
                                                                             : "diff";
  std::string name = std::filesystem::path(check.file).filename().string().substr(0, 100);
  std::ranges::replace_if(
      name, [](unsigned char c) { return std::isalnum(c) == 0 && c != '.' && c != '-'; }, '_');
  return write(fmt::format("{:03}-{}-{}.xml", ++count_, command, name), command, check.file,
               finding);
}

Result<> GateReports::add_verdict(const std::string& checked_folder, const Report& verdict) const {
  return write(std::string(verdict_file), "gate", checked_folder,
               {"gate", verdict.facts, verdict.failure});
}

/// Every FAIL line is a failure here, also where `to_junit` would call it an error.
Result<> GateReports::write(const std::string& file, std::string_view command,
                            const std::string& name, const Finding& finding) const {
  std::string line = line_of(finding);
  line.pop_back();
  const std::array cases{JunitCase{.name = name,
                                   .line = line,
                                   .seconds = finding.seconds,
                                   .failure = finding.failure,
                                   .summary = line}};
  return write_text(folder_ + '/' + file, junit_suite(command, cases));
}

}  // namespace rwd
