#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rwd/result.h"
#include "base/id.h"

namespace rwd {

/// What `--only` and `--ignore` say. A pattern is an id, or a name in which `*` is any text.
struct BodyFilter {
  std::vector<std::string> only{};
  std::vector<std::string> ignore{};

  [[nodiscard]] bool is_empty() const { return only.empty() && ignore.empty(); }

  /// Those of both lists.
  [[nodiscard]] std::vector<std::string> patterns() const;

  /// Repeats the filter in a verdict, so that a pass cannot be taken for one of all bodies.
  [[nodiscard]] Facts facts() const;
};

[[nodiscard]] bool matches_name(std::string_view pattern, std::string_view name);
[[nodiscard]] bool matches_id(std::string_view pattern, Id body);

}  // namespace rwd
