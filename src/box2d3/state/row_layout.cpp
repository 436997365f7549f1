#include "box2d3/state/row_layout.h"

#include <algorithm>

namespace rwd::box2d3 {

std::optional<RowLayout> RowLayout::make(const rwd3_layout& layout, const RowType& type) {
  std::vector<std::size_t> field_bytes;
  for (const Leaf& leaf : type.leaves)
    for (std::size_t i = 0; i < leaf.field.size; ++i) field_bytes.push_back(leaf.field.offset + i);

  RowLayout made;
  made.native_size_ = layout.row_size;
  made.row_size_ = type.size;
  made.tag_offset_ = layout.tag_offset;
  auto next = field_bytes.begin();
  std::optional<int> tag;
  for (const auto [offset, size] : std::span(layout.pieces, layout.piece_count)) {
    if (offset == RWD3_WHEN) {
      tag = size;
      continue;
    }
    if (size > field_bytes.end() - next) return std::nullopt;
    for (int i = 0; offset != RWD3_ABSENT && i < size; ++i) {
      const Copy byte{static_cast<std::size_t>(offset + i), next[i], 1, tag};
      Copy* last = made.copies_.empty() ? nullptr : &made.copies_.back();
      if (last != nullptr && last->tag == tag && last->in_native + last->size == byte.in_native &&
          last->in_row + last->size == byte.in_row) {
        ++last->size;
      } else {
        made.copies_.push_back(byte);
      }
    }
    next += size;
  }
  return next == field_bytes.end() ? std::optional(std::move(made)) : std::nullopt;
}

void RowLayout::read(const std::byte* native, std::byte* rows, std::size_t count) const {
  std::fill_n(rows, count * row_size_, std::byte{});
  for (const Copy& copy : copies_) {
    for (std::size_t i = 0; i < count; ++i) {
      const std::byte* const from = native + i * native_size_;
      if (!applies(copy, from)) continue;
      std::byte* const to = rows + i * row_size_ + copy.in_row;
      // A size that is known here saves a call, for each of hundreds of solver sets.
      if (copy.size == sizeof(int)) {
        std::memcpy(to, from + copy.in_native, sizeof(int));
      } else {
        std::memcpy(to, from + copy.in_native, copy.size);
      }
    }
  }
}

/// A tag comes before the pieces that depend on it.
void RowLayout::write(const std::byte* row, std::byte* native) const {
  for (const Copy& copy : copies_)
    if (applies(copy, native)) std::memcpy(native + copy.in_native, row + copy.in_row, copy.size);
}

std::size_t RowLayout::native_offset(std::size_t in_row) const {
  const Copy& copy = *std::ranges::find_if(
      copies_, [&](const Copy& each) { return in_row < each.in_row + each.size; });
  return copy.in_native + in_row - copy.in_row;
}

}  // namespace rwd::box2d3
