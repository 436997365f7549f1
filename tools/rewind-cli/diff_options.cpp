#include "diff_options.h"

#include <cmath>

#include <fmt/format.h>

#include "base/text.h"
#include "log/forms/logged_value.h"
#include "log/forms/words.h"

namespace rwd::cli {
namespace {

Option list(std::string name, std::string value_name, std::vector<std::string>& entries,
            std::string help) {
  const auto take = [&entries](const std::string& text) -> Result<> {
    for (const std::string_view entry : split_list(text)) {
      if (entry.empty()) return fail(Reason::Usage, "the list has an empty entry");
      entries.emplace_back(entry);
    }
    return {};
  };
  return {std::move(name), std::move(value_name), std::move(help), take};
}

Option bodies(std::string name, std::vector<std::string>& patterns, const std::string& help) {
  return list(std::move(name), "BODY,...", patterns,
              help + ": ids, or names in which * is any text");
}

/// `--strict`, and then `--no-strict`.
std::array<Option, 2> strictness(bool& strict) {
  const auto given = std::make_shared<bool>(false);
  const auto taking = [&](bool value) {
    return [&strict, given, value](const std::string& /*text*/) -> Result<> {
      if (std::exchange(*given, true))
        return fail(Reason::Usage, "give --strict or --no-strict, not both");
      strict = value;
      return {};
    };
  };
  return {
      {{"--strict", "", "Fail on a difference in hidden state too (the default)", taking(true),
        Option::Role::Flag},
       {"--no-strict", "", "Compare only what can be seen", taking(false), Option::Role::Flag}}};
}

}  // namespace

std::vector<Option> with_diff_options(std::vector<Option> own, DiffOptions& options) {
  const auto take_pattern = [&options](const std::string& text) -> Result<> {
    options.logs.patterns.push_back(text);
    return {};
  };
  const auto take_tolerance = [&options](const std::string& text) -> Result<> {
    const double number = has_digit(text) ? parse_logged_number(text).value_or(-1) : -1;
    if (!std::isfinite(number) || number < 0)
      return fail(Reason::Usage, "{} is not a number from 0, such as 1e-6", quote(text));
    options.tolerance = number;
    return {};
  };
  const auto [strict, not_strict] = strictness(options.strict);
  own.insert(own.end(), {strict,
                         not_strict,
                         bodies("--only", options.filter.only, "Compare only these bodies"),
                         bodies("--ignore", options.filter.ignore, "Compare all bodies but these"),
                         list("--ignore-fields", "NAME,...", options.logs.ignored_fields,
                              "Leave these values out of logs; * is any text"),
                         flag("--rollback", options.logs.rollback,
                              "A log may write a tick again, and the last version counts"),
                         {.name = "--pattern",
                          .value_name = "TEMPLATE",
                          .help = "How to read a log's lines, as in '[f={tick}] sum {digest}'. "
                                  "Give it once for each kind of line",
                          .take = take_pattern,
                          .repeats = true},
                         {"--tolerance", "X", "How far apart the numbers in logs of values may be",
                          take_tolerance}});
  return own;
}

std::string diff_option_words(const DiffOptions& options) {
  Facts given = options.filters();
  for (const std::string& pattern : options.logs.patterns) given.emplace_back("pattern", pattern);
  if (options.tolerance) given.emplace_back("tolerance", fmt::format("{}", *options.tolerance));
  std::string words = options.strict ? "" : " --no-strict";
  if (options.logs.rollback) words += " --rollback";
  for (const Fact& option : given)
    words += fmt::format(" --{}={}", option.key, shell_word(option.value));
  return words;
}

}  // namespace rwd::cli
