#pragma once

// A table of rows compresses far better when byte 0 of every row comes first, then byte 1, and so
// on: like bytes of like fields end up side by side.

#include <cstddef>

namespace rwd {

/// Transposes a matrix of bytes. Doing it again with `rows` and `columns` swapped undoes it.
void transpose(const std::byte* from, std::byte* to, std::size_t rows, std::size_t columns);

}  // namespace rwd
