#include "check/present/print.h"

#include <algorithm>
#include <cctype>
#include <span>

#include <fmt/format.h>

#include "base/text.h"
#include "check/present/json.h"

namespace rwd {
namespace {

/// A failure's reason and facts come right after the naming facts, and win over others of the same
/// key.
Facts all_facts(const Facts& facts, const std::optional<Error>& failure, std::size_t naming = 0) {
  if (!failure) return facts;
  Facts all(facts.begin(), facts.begin() + static_cast<std::ptrdiff_t>(naming));
  all.emplace_back("reason", name_of(failure->reason));
  append(all, failure->facts);
  for (const Fact& fact : facts) {
    if (std::ranges::find(all, fact.key, &Fact::key) == all.end()) all.push_back(fact);
  }
  return all;
}

std::string line_value(const std::string& value) {
  std::string quoted = quote(value);
  const bool plain = !value.empty() && quoted == '"' + value + '"' &&
                     value.find_first_of(" '") == std::string::npos;
  return plain ? value : quoted;
}

void add_outcome(Json& object, const Facts& facts, const std::optional<Error>& failure,
                 bool is_check) {
  if (is_check) object.add("verdict", failure ? "fail" : "pass");
  object.add(all_facts(facts, failure));
  if (failure) object.add("message", failure->message);
}

}  // namespace

std::string facts_text(std::span<const Fact> facts) {
  std::string text;
  for (const Fact& fact : facts) text += fmt::format(" {}={}", fact.key, line_value(fact.value));
  return text;
}

std::string line_of(const Finding& finding) {
  const std::string_view verdict = finding.failure ? "_FAIL" : "_PASS";
  return result_line(finding.what, finding.is_check ? verdict : "",
                     all_facts(finding.facts, finding.failure, finding.naming_facts));
}

std::string result_line(std::string_view what, std::string_view suffix, const Facts& facts) {
  std::string line = "REWIND_";
  for (const unsigned char letter : what) line += static_cast<char>(std::toupper(letter));
  return line.append(suffix) + facts_text(facts) + '\n';
}

std::string to_lines(std::string_view command, const Report& report) {
  std::string text;
  for (const Finding& finding : report.findings) text += line_of(finding);
  return text + line_of({std::string(command), report.facts, report.failure});
}

std::string to_json(std::string_view command, const Report& report) {
  std::vector<Json> findings;
  for (const Finding& finding : report.findings) {
    findings.push_back(Json::object({{"what", finding.what}}));
    add_outcome(findings.back(), finding.facts, finding.failure, finding.is_check);
  }
  Json document = Json::object({{"command", command}});
  add_outcome(document, report.facts, report.failure, true);
  return document.add("findings", Json::array(findings, {"\n  ", ",\n  ", ""})).text() + '\n';
}

int exit_code(const Report& report) {
  if (!report.failure) return 0;
  if (report.failure->reason == Reason::Fingerprint) return 3;
  return is_verdict(report.failure->reason) ? 1 : 2;
}

}  // namespace rwd
