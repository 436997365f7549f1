#pragma once

// A dump declares a definition such as `b2BodyDef bd`, assigns to its members, and creates from it.

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "box2d2/scene/scene_check.h"
#include "scenario/dump/statements.h"

namespace rwd::dump {

/// Of the first two numbers.
[[nodiscard]] Vec2 point_in(std::span<const double> numbers);

/// The members that have been given values.
class Definition {
 public:
  Definition(const Statements& source, std::string_view type) : source_(&source), type_(type) {}

  /// Such as `b2BodyDef`.
  [[nodiscard]] const std::string& type() const { return type_; }

  /// Takes `bd.angle = 1` or `bd.position.Set(1, 2)`.
  Result<> assign(const Statement& statement);

  [[nodiscard]] bool has(std::string_view name) const { return !place_of(name, {}).empty(); }

  // A member is called by its name in snake_case, with no `m_` or `filter.` before it. Each of
  // these returns whether the member was given, and otherwise leaves the value as it is.
  bool read(std::string_view name, bool& value) { return read(describe<bool>(name), &value); }
  bool read(std::string_view name, float& value) { return read(describe<float>(name), &value); }
  bool read(std::string_view name, Vec2& value) { return read(describe<Vec2>(name), &value); }

  /// Reads the members that have the `names` of fields of a schema struct.
  template <Row T>
  void read_fields(std::span<const std::string_view> names, T& row) {
    for (const Field& field : fields_of<T>)
      if (std::ranges::find(names, field.name) != names.end()) read(field, &row);
  }

  /// The number in `jd.bodyA = bodies[3]`, where `array` is "bodies".
  std::optional<double> read_index(std::string_view name, std::string_view array);

  /// The first error in reading, or else the first member that nothing has read.
  [[nodiscard]] Result<> check() const;

  /// The statement that gave the member its value, or else `otherwise`.
  [[nodiscard]] std::string_view place_of(std::string_view name, std::string_view otherwise) const;

 private:
  struct Member {
    std::string name;
    std::string value;  ///< A form, such as `bool(#)`.
    std::vector<double> numbers;
    std::string_view text;
    bool is_read = false;
  };

  bool read(const Field& field, void* row);
  const Member* take(std::string_view name);
  void refuse(const Member& member);

  const Statements* source_;
  std::string type_;
  std::vector<Member> members_;
  std::optional<Error> error_;
};

}  // namespace rwd::dump
