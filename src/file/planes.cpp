#include "file/planes.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "system/byte_vector.h"
#include "system/compiler.h"

namespace rwd {
namespace {

constexpr std::size_t tile_side = sizeof(system::ByteVector);

using Tile = std::array<system::ByteVector, tile_side>;

/// Riffles the upper half of the bytes into the lower half, like cards. That rotates the bits of
/// each byte's index by one, so four riffles swap its row and its column.
RWD_ALWAYS_INLINE Tile riffled(const Tile& tile) {
  Tile result;
  RWD_UNROLL
  for (std::size_t i = 0; i < tile_side / 2; ++i) {
    const auto [first, second] = system::interleave(tile[i], tile[i + tile_side / 2]);
    result[2 * i] = first;
    result[2 * i + 1] = second;
  }
  return result;
}

void transpose_tile(const std::byte* from, std::byte* to, std::size_t rows, std::size_t columns) {
  Tile tile;
  for (std::size_t i = 0; i < tile_side; ++i) std::memcpy(&tile[i], from + i * columns, tile_side);
  tile = riffled(riffled(riffled(riffled(tile))));
  for (std::size_t i = 0; i < tile_side; ++i) std::memcpy(to + i * rows, &tile[i], tile_side);
}

}  // namespace

void transpose(const std::byte* from, std::byte* to, std::size_t rows, std::size_t columns) {
  if (std::min(rows, columns) < tile_side) {
    for (std::size_t column = 0; column < columns; ++column) {
      for (std::size_t row = 0; row < rows; ++row) *to++ = from[row * columns + column];
    }
    return;
  }
  // The last tile each way overlaps the one before it.
  for (std::size_t next_row = 0; next_row < rows; next_row += tile_side) {
    const std::size_t row = std::min(next_row, rows - tile_side);
    for (std::size_t next_column = 0; next_column < columns; next_column += tile_side) {
      const std::size_t column = std::min(next_column, columns - tile_side);
      transpose_tile(from + row * columns + column, to + column * rows + row, rows, columns);
    }
  }
}

}  // namespace rwd
