#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/layout.h"
#include "base/never_destroyed.h"
#include "rwd/result.h"

namespace rwd {

/// A scalar anywhere inside a row.
struct Leaf {
  std::string path;  ///< Such as "linear_velocity.x".
  Field field;       ///< With its offset from the start of the row.

  /// The scalar's bits, zero-extended.
  [[nodiscard]] std::uint64_t bits(const void* row) const;

  /// Its value in `row`, for a result line.
  [[nodiscard]] Fact fact(std::string key, const void* row) const;
};

[[nodiscard]] std::vector<Leaf> flatten(const Field& root);

template <class T>
[[nodiscard]] std::span<const Leaf> leaves_of() {
  static const std::vector<Leaf>& leaves = *never_destroyed(flatten(describe<T>()));
  return leaves;
}

/// Whether `rows` can be read as C++ values: booleans and enums in range, and padding zero.
[[nodiscard]] bool well_formed(std::span<const Leaf> leaves, std::size_t row_size,
                               std::span<const std::byte> rows);

template <class T>
[[nodiscard]] bool well_formed(std::span<const std::byte> rows) {
  return well_formed(leaves_of<T>(), sizeof(T), rows);
}

}  // namespace rwd
