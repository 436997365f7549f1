#pragma once

// A console line as words, and scenario commands in those words.

#include <span>
#include <string>
#include <vector>

#include "rwd/context.h"
#include "schema/input.h"

namespace rwd {

/// Splits at spaces and tabs, up to a word that starts with `#`. Double quotes keep a word whole.
[[nodiscard]] Result<std::vector<std::string>> split_words(std::string_view line);

[[nodiscard]] Result<float> parse_float(std::string_view word);

/// Such as "spawn_ball X Y [RADIUS [VX VY]]".
[[nodiscard]] std::string syntax_of(CommandKind kind);

/// A message with the command, and no epoch yet. `scene` gives the names.
[[nodiscard]] Result<Message> parse_command(CommandKind kind,
                                            std::span<const std::string> arguments,
                                            const Scene& scene);

}  // namespace rwd
