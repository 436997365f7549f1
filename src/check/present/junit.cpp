#include "check/present/junit.h"

#include "base/text.h"
#include "check/present/print.h"

namespace rwd {
namespace {

JunitCase case_of(const Finding& finding) {
  JunitCase test{finding.what + facts_text(std::span(finding.facts).first(finding.naming_facts)),
                 line_of(finding), finding.seconds, finding.failure};
  if (const std::optional<Error>& failure = finding.failure) {
    test.summary = failure->message.substr(0, failure->message.find('\n'));
    test.is_error = !is_verdict(failure->reason);
  }
  return test;
}

}  // namespace

std::string junit_suite(std::string_view command, std::span<const JunitCase> cases) {
  std::string body;
  int failures = 0;
  int errors = 0;
  double seconds = 0;
  for (const JunitCase& test : cases) {
    seconds += test.seconds;
    body += fmt::format("    <testcase classname=\"rewind.{}\" name=\"{}\" time=\"{:.3f}\">\n",
                        command, xml_text(test.name), test.seconds);
    if (test.failure) {
      ++(test.is_error ? errors : failures);
      body += fmt::format("      <{0} type=\"{1}\" message=\"{2}\">{3}</{0}>\n",
                          test.is_error ? "error" : "failure", name_of(test.failure->reason),
                          xml_text(test.summary), xml_text(test.failure->message));
    }
    body +=
        fmt::format("      <system-out>{}</system-out>\n    </testcase>\n", xml_text(test.line));
  }
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
      "  <testsuite name=\"rewind.{}\" tests=\"{}\" failures=\"{}\" errors=\"{}\" "
      "time=\"{:.3f}\">\n{}  "
      "</testsuite>\n</testsuites>\n",
      command, cases.size(), failures, errors, seconds, body);
}

std::string to_junit(std::string_view command, const Report& report, double seconds) {
  std::vector<JunitCase> cases;
  for (const Finding& finding : report.findings) {
    if (!finding.is_check) continue;
    cases.push_back(case_of(finding));
    seconds -= finding.seconds;
  }
  cases.push_back(case_of({.what = std::string(command),
                           .facts = report.facts,
                           .failure = report.failure,
                           .seconds = std::max(seconds, 0.0)}));
  return junit_suite(command, cases);
}

}  // namespace rwd
