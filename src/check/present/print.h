#pragma once

// A Report as people and scripts read it. `command` is the subcommand's name.

#include <span>
#include <string>
#include <string_view>

#include "check/present/report.h"

namespace rwd {

/// `REWIND_<WHAT><suffix> key=value ...` and a newline.
[[nodiscard]] std::string result_line(std::string_view what, std::string_view suffix,
                                      const Facts& facts);

/// ` key=value` for each.
[[nodiscard]] std::string facts_text(std::span<const Fact> facts);

[[nodiscard]] std::string line_of(const Finding& finding);

/// One line for each finding, then the verdict.
[[nodiscard]] std::string to_lines(std::string_view command, const Report& report);

[[nodiscard]] std::string to_json(std::string_view command, const Report& report);

[[nodiscard]] int exit_code(const Report& report);

}  // namespace rwd
