#include "run/compare/body_filter.h"

#include <fmt/format.h>
#include <fnmatch.h>

#include "base/text.h"

namespace rwd {

std::vector<std::string> BodyFilter::patterns() const {
  std::vector<std::string> all = only;
  all.insert(all.end(), ignore.begin(), ignore.end());
  return all;
}

Facts BodyFilter::facts() const {
  Facts facts;
  if (!only.empty()) facts.emplace_back("only", fmt::to_string(fmt::join(only, ",")));
  if (!ignore.empty()) facts.emplace_back("ignore", fmt::to_string(fmt::join(ignore, ",")));
  return facts;
}

bool matches_name(std::string_view pattern, std::string_view name) {
  std::string escaped;
  for (const char letter : pattern) {
    if (letter == '\\' || letter == '?' || letter == '[') escaped += '\\';
    escaped += letter;
  }
  return !name.empty() && fnmatch(escaped.c_str(), std::string(name).c_str(), 0) == 0;
}

bool matches_id(std::string_view pattern, Id body) { return parse_integer(pattern) == body; }

}  // namespace rwd
