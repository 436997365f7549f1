#pragma once

#include "subcommand.h"

namespace rwd::cli {

/// What the command line asked for, as far as it could be read.
struct Invocation {
  std::string name = "cli";          ///< The subcommand's, for the verdict line.
  Subcommand* subcommand = nullptr;  ///< Null if help or the version was printed instead.
  bool json = false;
  std::string junit_path{};
  std::optional<Error> error{};
};

[[nodiscard]] Invocation parse_command_line(
    std::span<const std::string> arguments,
    std::span<const std::unique_ptr<Subcommand>> subcommands);

}  // namespace rwd::cli
