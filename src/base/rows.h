#pragma once

#include <span>

#include "base/layout.h"

namespace rwd {

/// A member of a schema table as a run of rows, whether it holds one or many.
template <class T>
[[nodiscard]] auto rows_of(T& member) {
  if constexpr (Row<std::remove_const_t<T>>) {
    return std::span<T>(&member, 1);
  } else {
    return std::span(member);
  }
}

/// The bytes of all the rows of a table that has nothing else.
[[nodiscard]] std::size_t byte_size(const auto& tables) {
  std::size_t size = 0;
  for_each_member(tables,
                  [&](Member, auto member) { size += rows_of(tables.*member).size_bytes(); });
  return size;
}

}  // namespace rwd
