#pragma once

// What the files behind rube.h share.

#include <initializer_list>
#include <string>

#include "scenario/document/node.h"
#include "scenario/level/level.h"

namespace rwd::rube {

/// A key of the format, and where its value goes.
struct Binding {
  std::string_view key;
  std::variant<bool*, float*, Vec2*, std::string*, std::int16_t*, std::uint16_t*, std::int32_t*,
               std::uint32_t*>
      value;
};

/// Reads the keys that the object has, in order, and leaves the other values as they are.
[[nodiscard]] Result<> read(const Node& object, std::initializer_list<Binding> bindings);

[[nodiscard]] Result<std::vector<Vec2>> read_vertices(const Node& shape);

/// The items of the object's array, which may be absent. A null ends it.
[[nodiscard]] Result<std::span<const Node>> items(const Node& object, std::string_view key);

[[nodiscard]] Result<> add_body(const Node& object, Level& level);
[[nodiscard]] Result<> add_joints(const Node& world, Level& level);

}  // namespace rwd::rube
