#pragma once

#include <optional>

#include "box2d3/state/row_types.h"

namespace rwd::box2d3 {

/// Turns one of Box2D's structs into the schema's row, and back.
class RowLayout {
 public:
  RowLayout() = default;

  /// Nothing unless the pieces fill the row's fields exactly.
  [[nodiscard]] static std::optional<RowLayout> make(const rwd3_layout& layout,
                                                     const RowType& type);

  /// Writes all bytes of `count` rows.
  void read(const std::byte* native, std::byte* rows, std::size_t count = 1) const;

  /// Leaves alone all of `native` that the schema does not have.
  void write(const std::byte* row, std::byte* native) const;

  /// Where the struct has the field that lies at this offset of the row.
  [[nodiscard]] std::size_t native_offset(std::size_t in_row) const;

  [[nodiscard]] std::size_t native_size() const { return native_size_; }

 private:
  struct Copy {
    std::size_t in_native;
    std::size_t in_row;
    std::size_t size;
    std::optional<int> tag;
  };

  [[nodiscard]] bool applies(const Copy& copy, const std::byte* native) const {
    return !copy.tag || static_cast<int>(native[tag_offset_]) == *copy.tag;
  }

  std::vector<Copy> copies_;
  std::size_t native_size_ = 0;
  std::size_t row_size_ = 0;
  std::size_t tag_offset_ = 0;
};

}  // namespace rwd::box2d3
