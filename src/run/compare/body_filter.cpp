#include "run/compare/body_filter.h"

#include <fmt/format.h>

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
  const std::vector<std::string_view> parts = split(pattern, '*');
  if (name.empty() || parts.size() == 1) return !name.empty() && name == pattern;
  if (!name.starts_with(parts.front())) return false;
  name.remove_prefix(parts.front().size());
  for (std::size_t i = 1; i + 1 < parts.size(); ++i) {
    const std::size_t found = name.find(parts[i]);
    if (found == std::string_view::npos) return false;
    name.remove_prefix(found + parts[i].size());
  }
  return name.ends_with(parts.back());
}

bool matches_id(std::string_view pattern, Id body) { return parse_integer(pattern) == body; }

}  // namespace rwd
