#pragma once

// A row as 32-bit words, which is how patches and tapes store changes to one.

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "base/hash.h"
#include "base/layout.h"

namespace rwd {

template <Row T>
using RowWords = std::array<std::uint32_t, sizeof(T) / sizeof(std::uint32_t)>;

/// Calls `changed(word, bits)` for each word in which `after` differs.
template <Row T, class Changed>
void for_each_changed_word(const T& before, const T& after, Changed changed) {
  if (same_bits(before, after)) return;
  const auto old_words = std::bit_cast<RowWords<T>>(before);
  const auto new_words = std::bit_cast<RowWords<T>>(after);
  for (std::size_t word = 0; word < new_words.size(); ++word) {
    if (old_words[word] != new_words[word])
      changed(static_cast<std::uint16_t>(word), new_words[word]);
  }
}

/// False if the row has no such word. The row may not be `well_formed` afterwards.
template <Row T>
[[nodiscard]] bool set_word(T& row, std::size_t word, std::uint32_t bits) {
  if (word >= RowWords<T>().size()) return false;
  std::memcpy(reinterpret_cast<std::byte*>(&row) + word * sizeof bits, &bits, sizeof bits);
  return true;
}

}  // namespace rwd
