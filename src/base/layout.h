#pragma once

// Reflection for the types that are generated from schemas/. Whatever compares, patches, checks or
// prints a field walks these descriptions instead of listing the fields again.

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>

namespace rwd {

static_assert(std::endian::native == std::endian::little, "rows are stored as they lie in memory");

enum class FieldType : std::uint8_t { Bool, Enum, Signed, Unsigned, Float, Struct };

/// The attributes of box2d3.fbs. A struct's hold for all that is in it.
struct Roles {
  bool is_hidden = false;
  bool is_label = false;
};

/// A field of a schema struct.
struct Field {
  std::string_view name;
  std::size_t offset = 0;
  std::size_t size = 0;
  FieldType type = FieldType::Struct;
  std::span<const std::string_view> labels;  ///< Of an enum.
  const Field* first_child = nullptr;        ///< Of a struct.
  std::size_t child_count = 0;
  Roles roles{};

  [[nodiscard]] std::span<const Field> children() const { return {first_child, child_count}; }
};

/// A member of a schema table, as `for_each_member` reports it.
struct Member {
  std::string_view name;
  std::uint16_t slot = 0;  ///< Its offset in a FlatBuffers vtable.
};

/// Each schema struct specialises this as an array of its fields.
template <class Struct>
inline constexpr std::nullptr_t fields_of{};

/// Each schema enum specialises this as an array of its values' names, in snake_case.
template <class Enum>
inline constexpr std::nullptr_t labels_of{};

template <class T>
concept Row = std::is_array_v<decltype(fields_of<T>)>;

template <class T>
constexpr Field describe(std::string_view name = {}, std::size_t offset = 0, Roles roles = {}) {
  Field field{name, offset, sizeof(T), FieldType::Struct, {}};
  field.roles = roles;
  if constexpr (Row<T>) {
    field.first_child = std::data(fields_of<T>);
    field.child_count = std::size(fields_of<T>);
  } else if constexpr (std::is_enum_v<T>) {
    field.type = FieldType::Enum;
    field.labels = labels_of<T>;
  } else if constexpr (std::is_same_v<T, bool>) {
    field.type = FieldType::Bool;
  } else if constexpr (std::is_same_v<T, float>) {
    field.type = FieldType::Float;
  } else {
    field.type = std::is_signed_v<T> ? FieldType::Signed : FieldType::Unsigned;
  }
  return field;
}

template <class Enum>
constexpr std::string_view label(Enum value) {
  return labels_of<Enum>[static_cast<std::size_t>(value)];
}

}  // namespace rwd
