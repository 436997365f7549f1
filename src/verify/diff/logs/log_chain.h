#pragma once

#include <memory>
#include <string>

#include "verify/diff/chain.h"
#include "verify/diff/logs/text_lines.h"

namespace rwd {

/// A log's ticks as they finally stood, after any rollbacks. `pattern` may be empty.
[[nodiscard]] std::unique_ptr<Chain> log_chain(TextLines lines, std::string pattern);

/// The same from memory, which must outlive the chain. `name` stands for the path in messages.
[[nodiscard]] Result<std::unique_ptr<Chain>> log_chain(Bytes bytes, std::string name,
                                                       std::string pattern = {});

}  // namespace rwd
