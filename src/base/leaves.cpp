#include "base/leaves.h"

#include <bit>
#include <cstring>

namespace rwd {
namespace {

void collect(Field field, const std::string& path, std::vector<Leaf>& leaves) {
  if (field.type != FieldType::Struct) leaves.push_back({path, field});
  for (Field child : field.children()) {
    child.offset += field.offset;
    child.roles.is_hidden |= field.roles.is_hidden;
    child.roles.is_label |= field.roles.is_label;
    collect(child, (path.empty() ? "" : path + '.') + std::string(child.name), leaves);
  }
}

}  // namespace

std::uint64_t Leaf::bits(const void* row) const {
  std::uint64_t value = 0;
  std::memcpy(&value, static_cast<const std::byte*>(row) + field.offset, field.size);
  return value;
}

Fact Leaf::fact(std::string key, const void* row) const {
  const std::uint64_t value = bits(row);
  const std::size_t unused_bits = 64 - 8 * field.size;
  switch (field.type) {
    case FieldType::Bool:
      return {std::move(key), value != 0};
    case FieldType::Enum:
      return {std::move(key), field.labels[static_cast<std::size_t>(value)]};
    case FieldType::Float:
      return {std::move(key), std::bit_cast<float>(static_cast<std::uint32_t>(value))};
    case FieldType::Signed:
      return {std::move(key), static_cast<std::int64_t>(value << unused_bits) >> unused_bits};
    default:
      return {std::move(key), value};
  }
}

std::vector<Leaf> flatten(const Field& root) {
  std::vector<Leaf> leaves;
  collect(root, "", leaves);
  return leaves;
}

bool well_formed(std::span<const Leaf> leaves, std::size_t row_size,
                 std::span<const std::byte> rows) {
  const auto column_fits = [&](std::size_t offset, std::size_t value_count) {
    for (; offset < rows.size(); offset += row_size) {
      if (static_cast<std::size_t>(rows[offset]) >= value_count) return false;
    }
    return true;
  };
  std::size_t checked = 0;
  const auto padding_is_zero = [&](std::size_t end) {
    while (checked < end && column_fits(checked, 1)) ++checked;
    return checked == end;
  };
  for (const auto& [path, field] : leaves) {
    if (!padding_is_zero(field.offset)) return false;
    if (field.type == FieldType::Bool && !column_fits(field.offset, 2)) return false;
    if (field.type == FieldType::Enum && !column_fits(field.offset, field.labels.size()))
      return false;
    checked += field.size;
  }
  return padding_is_zero(row_size);
}

}  // namespace rwd
