#pragma once

// TOML and JSON are both parsed into this one tree, so their readers share the type checks and the
// located errors, and each parser's large header is compiled once.

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "base/fail.h"
#include "box2d2/scene/scene_check.h"

namespace rwd {

using Keys = std::vector<std::string_view>;

struct Node {
  enum class Kind : std::uint8_t { Null, Scalar, List, Table };
  struct Place {
    std::uint32_t line = 0;
    std::uint32_t column = 0;  ///< 0 in JSON, whose errors give the path to the value instead.
  };

  Kind kind = Kind::Null;
  std::string key{};  ///< In its table. The root's is the file's path.
  std::variant<std::monostate, bool, std::int64_t, double, std::string> scalar{};
  std::vector<Node> children{};
  Place place{};
  Place key_place{};
  const Node* parent = nullptr;

  /// The member of a table, or null.
  [[nodiscard]] const Node* find(std::string_view name) const;
  [[nodiscard]] Result<const Node*> need(std::string_view name, std::string_view example) const;
  /// The member if there is one, otherwise the table itself: the best place to blame.
  [[nodiscard]] const Node& at(std::string_view name) const;
  /// Refuses every key but these. `owner` is what the table describes, such as "a circle".
  [[nodiscard]] Result<> allow(const Keys& keys, std::string_view owner) const;
  /// The `[[name]]` tables, of which there may be none.
  [[nodiscard]] Result<std::span<const Node>> tables(std::string_view name) const;

  [[nodiscard]] Result<> read(bool& value) const;
  [[nodiscard]] Result<> read(float& value) const;
  [[nodiscard]] Result<> read(std::string& value) const;
  [[nodiscard]] Result<> read(Vec2& value) const;
  [[nodiscard]] Result<> read(std::vector<Vec2>& value) const;
  /// Into the field of a schema struct.
  [[nodiscard]] Result<> read(const Field& field, void* row) const;
  [[nodiscard]] Result<std::int64_t> integer(std::int64_t least, std::int64_t most) const;
  /// The position of this string among `choices`, in any letter case.
  [[nodiscard]] Result<std::size_t> word(std::span<const std::string_view> choices,
                                         std::string_view noun) const;

  /// Leaves `value` as it is if there is no such member.
  template <class T>
  [[nodiscard]] Result<> read_member(std::string_view name, T& value) const {
    const Node* member = find(name);
    return member != nullptr ? member->read(value) : Result<>{};
  }

  /// Reads those of `keys` that this table has into the fields of the same names.
  template <Row T>
  [[nodiscard]] Result<> read_fields(const Keys& keys, T& row) const {
    return read_fields(keys, fields_of<T>, &row);
  }
  [[nodiscard]] Result<> read_fields(const Keys& keys, std::span<const Field> fields,
                                     void* row) const;

  /// Puts this node's place in the file before the error's message.
  [[nodiscard]] Error locate(Error error) const;
  [[nodiscard]] Error locate(const Flaw& flaw) const {
    return locate(Error{flaw.reason, flaw.message});
  }
  /// `"hz" must be WHAT.`
  [[nodiscard]] Error expected(std::string_view what) const;

  template <class... Args>
  [[nodiscard]] Error error(fmt::format_string<Args...> format, Args&&... args) const {
    return locate(fail(Reason::BadInput, format, std::forward<Args>(args)...));
  }
};

/// Nodes point to their parents, so a finished tree stays where it is.
using Document = std::unique_ptr<const Node>;

[[nodiscard]] Error too_many_values(std::string_view path);

[[nodiscard]] Document make_document(Node root, const std::string& path);
[[nodiscard]] Result<Document> parse_toml(std::string_view text, const std::string& path);
/// With `end`, other text may follow the value, and `*end` becomes its offset.
[[nodiscard]] Result<Document> parse_json(const std::string& text, const std::string& path,
                                          std::size_t* end = nullptr);

}  // namespace rwd
