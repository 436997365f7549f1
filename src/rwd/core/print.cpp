#include "rwd/core/print.h"

#include <algorithm>
#include <cctype>

#include <fmt/core.h>

#include "rwd/core/text.h"

namespace rwd {
namespace {

/// A failure's reason and facts come first, and win over the others of the same key.
Facts all_facts(const Facts& facts, const std::optional<Error>& failure) {
  if (!failure) return facts;
  Facts all{{"reason", name_of(failure->reason)}};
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

std::string json_members(const Facts& facts, const std::optional<Error>& failure, bool is_check) {
  std::string text = is_check ? fmt::format(R"(, "verdict": "{}")", failure ? "fail" : "pass") : "";
  for (const Fact& fact : all_facts(facts, failure)) {
    text += fmt::format(", {}: {}", quote(fact.key), fact.is_text ? quote(fact.value) : fact.value);
  }
  if (failure) text += R"(, "message": )" + quote(failure->message);
  return text;
}

}  // namespace

std::string result_line(std::string_view what, std::string_view suffix, const Facts& facts) {
  std::string line = "REWIND_";
  for (const unsigned char letter : what) line += static_cast<char>(std::toupper(letter));
  line += suffix;
  for (const Fact& fact : facts) line += fmt::format(" {}={}", fact.key, line_value(fact.value));
  return line + '\n';
}

std::string to_lines(std::string_view command, const Report& report) {
  std::string text;
  for (const auto& [what, facts, failure, is_check] : report.findings) {
    const std::string_view verdict = failure ? "_FAIL" : "_PASS";
    text += result_line(what, is_check ? verdict : "", all_facts(facts, failure));
  }
  return text + result_line(command, report.failure ? "_FAIL" : "_PASS",
                            all_facts(report.facts, report.failure));
}

std::string to_json(std::string_view command, const Report& report) {
  std::string text = fmt::format(R"({{"command": {}{}, "findings": [)", quote(command),
                                 json_members(report.facts, report.failure, true));
  for (const Finding& finding : report.findings) {
    text += fmt::format("{}\n  {{\"what\": {}{}}}", &finding == report.findings.data() ? "" : ",",
                        quote(finding.what),
                        json_members(finding.facts, finding.failure, finding.is_check));
  }
  return text + "]}\n";
}

int exit_code(const Report& report) {
  if (!report.failure) return 0;
  if (report.failure->reason == Reason::Fingerprint) return 3;
  return is_verdict(report.failure->reason) ? 1 : 2;
}

}  // namespace rwd
