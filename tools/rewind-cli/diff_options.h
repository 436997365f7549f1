#pragma once

#include "check/diff/diff.h"

#include "subcommand.h"

namespace rwd::cli {

/// Adds the options that say how two runs are compared, which `diff` and `sweep` share.
[[nodiscard]] std::vector<Option> with_diff_options(std::vector<Option> own, DiffOptions& options);

/// Those of them that are set, as words of a command line, each after a space.
[[nodiscard]] std::string diff_option_words(const DiffOptions& options);

}  // namespace rwd::cli
