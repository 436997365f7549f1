#pragma once

// Telling which form a file is in. docs/scenarios.md has the rules.

#include <string>

#include "scenario/scenario.h"

namespace rwd {

/// What a file may be.
enum class Forms : std::uint8_t {
  Any,
  Level,  ///< A R.U.B.E. level or a dump: what the `scene` of a scenario may name.
};

/// Whether the text is meant as a R.U.B.E. level or a dump, however damaged it may be.
[[nodiscard]] bool resembles_level(std::string_view text);

/// `path` names the text in errors, and its extension is a hint.
[[nodiscard]] Result<Scenario> read_in_its_form(const std::string& text, const std::string& path,
                                                Forms allowed = Forms::Any);

[[nodiscard]] Result<Scenario> load_in_its_form(const std::string& path,
                                                Forms allowed = Forms::Any);

}  // namespace rwd
