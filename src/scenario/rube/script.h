#pragma once

// Games for the browser keep a level in a script: `var name = {...};`.

#include <optional>
#include <string>
#include <string_view>

#include "scenario/document/node.h"

namespace rwd::rube {

/// Where the object starts, in a text that begins with one or with a declaration of one.
[[nodiscard]] std::optional<std::size_t> find_object(std::string_view text);

/// Parses JSON, whether it is bare or in such a script.
[[nodiscard]] Result<Document> parse_level(const std::string& text, const std::string& path);

}  // namespace rwd::rube
