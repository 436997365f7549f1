#pragma once

#include <string>
#include <vector>

#include "rwd/result.h"

namespace rwd {

struct GateCheck {
  enum class Kind : std::uint8_t {
    Recording,   ///< Replay `file`.
    Scenario,    ///< Evaluate `file`.
    Golden,      ///< Record `scenario`, and compare that with `file`.
    LostGolden,  ///< Fail, since `file` may be the golden of `scenario` under another name.
  };

  Kind kind;
  std::string file;
  std::string scenario{};  ///< Whose golden the file is, if it is one.
};

/// The checks for the files in a folder and its subfolders, in the order of their paths.
[[nodiscard]] Result<std::vector<GateCheck>> plan_gate(const std::string& folder);

}  // namespace rwd
