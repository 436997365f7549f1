#include "rwd/recording/planes.h"

namespace rwd {

void transpose(const std::byte* from, std::byte* to, std::size_t rows, std::size_t columns) {
  for (std::size_t column = 0; column < columns; ++column) {
    for (std::size_t row = 0; row < rows; ++row) *to++ = from[row * columns + column];
  }
}

}  // namespace rwd
