#pragma once

// A Report as people and scripts read it. `command` is the subcommand's name.

#include <string>
#include <string_view>

#include "verify/present/report.h"

namespace rwd {

/// `REWIND_<WHAT><suffix> key=value ...` and a newline.
[[nodiscard]] std::string result_line(std::string_view what, std::string_view suffix,
                                      const Facts& facts);

/// One line for each finding, then the verdict.
[[nodiscard]] std::string to_lines(std::string_view command, const Report& report);

[[nodiscard]] std::string to_json(std::string_view command, const Report& report);

/// One test case for each finding that is a check, and one for the verdict.
[[nodiscard]] std::string to_junit(std::string_view command, const Report& report);

[[nodiscard]] int exit_code(const Report& report);

}  // namespace rwd
