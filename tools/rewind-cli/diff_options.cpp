#include "diff_options.h"

#include <cmath>

#include "snapshot/base/text.h"
#include "verify/diff/logs/form.h"
#include "verify/diff/logs/logged_value.h"

namespace rwd::cli {
namespace {

Option bodies(std::string name, std::vector<std::string>& patterns, const std::string& help) {
  const auto take = [&patterns](const std::string& text) -> Result<> {
    for (const std::string_view pattern : split_list(text)) {
      if (pattern.empty()) return fail(Reason::Usage, "the list has an empty entry");
      patterns.emplace_back(pattern);
    }
    return {};
  };
  return {std::move(name), "BODY,...", help + ": ids, or names in which * is any text", take};
}

}  // namespace

std::vector<Option> with_diff_options(std::vector<Option> own, DiffOptions& options) {
  const auto take_pattern = [&options](const std::string& text) -> Result<> {
    RWD_TRY(pattern_form(text));
    options.pattern = text;
    return {};
  };
  const auto take_tolerance = [&options](const std::string& text) -> Result<> {
    const double number = has_digit(text) ? parse_logged_number(text).value_or(-1) : -1;
    if (!std::isfinite(number) || number < 0)
      return fail(Reason::Usage, "{} is not a number from 0, such as 1e-6", quote(text));
    options.tolerance = number;
    return {};
  };
  own.insert(
      own.end(),
      {flag("--strict", options.strict, "Fail on a difference in hidden state too"),
       bodies("--only", options.filter.only, "Compare only these bodies"),
       bodies("--ignore", options.filter.ignore, "Compare all bodies but these"),
       {"--pattern", "TEMPLATE", "How to read a log's lines, as in '[f={tick}] sum {digest}'",
        take_pattern},
       {"--tolerance", "X", "How far apart the numbers in logs of values may be", take_tolerance}});
  return own;
}

std::string diff_option_words(const DiffOptions& options) {
  Facts given = options.filter.facts();
  if (!options.pattern.empty()) given.emplace_back("pattern", options.pattern);
  if (options.tolerance) given.emplace_back("tolerance", fmt::format("{}", *options.tolerance));
  std::string words = options.strict ? " --strict" : "";
  for (const Fact& option : given)
    words += fmt::format(" --{}={}", option.key, shell_word(option.value));
  return words;
}

}  // namespace rwd::cli
