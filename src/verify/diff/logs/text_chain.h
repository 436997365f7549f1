#pragma once

#include <memory>
#include <string>

#include "verify/diff/chain.h"
#include "verify/diff/logs/text_lines.h"

namespace rwd {

/// A chain that another program wrote, in any of the forms in docs/export.md. Its `next` fails with
/// `bad_input` and the line at a row that it cannot be sure of, or if there is no row at all.
[[nodiscard]] std::unique_ptr<Chain> text_chain(TextLines lines);

/// The same from memory, which must outlive the chain. `name` stands for the path in messages.
[[nodiscard]] Result<std::unique_ptr<Chain>> text_chain(Bytes bytes, std::string name);

}  // namespace rwd
