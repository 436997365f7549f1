#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "base/id.h"
#include "rwd/result.h"

namespace rwd {

/// What `--only` and `--ignore` say. A pattern is an id, or a name in which `*` is any text.
struct BodyFilter {
  std::vector<std::string> only{};
  std::vector<std::string> ignore{};

  [[nodiscard]] bool is_empty() const { return only.empty() && ignore.empty(); }

  /// Whether it lets a body through, given which patterns match that.
  [[nodiscard]] bool keeps(auto matches) const {
    return (only.empty() || std::ranges::any_of(only, matches)) &&
           std::ranges::none_of(ignore, matches);
  }

  /// Those of both lists.
  [[nodiscard]] std::vector<std::string> patterns() const;

  /// Repeats the filter in a verdict, so that a pass cannot be taken for one of all bodies.
  [[nodiscard]] Facts facts() const;
};

[[nodiscard]] bool matches_name(std::string_view pattern, std::string_view name);
[[nodiscard]] bool matches_id(std::string_view pattern, Id body);

}  // namespace rwd
