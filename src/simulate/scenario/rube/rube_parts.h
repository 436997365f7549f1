#pragma once

// What the files behind rube.h share.

#include <initializer_list>
#include <map>
#include <string>

#include "simulate/scenario/document/node.h"

namespace rwd::rube {

/// How often each approximation was made.
using Notes = std::map<std::string, std::size_t>;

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

[[nodiscard]] Result<> add_body(const Node& object, Scene& scene, Notes& notes);
[[nodiscard]] Result<> add_joints(const Node& world, Scene& scene, Notes& notes);

}  // namespace rwd::rube
