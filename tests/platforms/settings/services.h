#pragma once

// The allocator and the log of both sets of settings.

#include <cstdarg>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

// NOLINTBEGIN(readability-identifier-naming)

/// Its blocks do not start where malloc's do, so mixing the two crashes.
inline void* b2Alloc(int32 size) {
  return static_cast<char*>(std::malloc(static_cast<std::size_t>(size) + 32)) + 32;
}

inline void b2Free(void* memory) {
  if (memory != nullptr) std::free(static_cast<char*>(memory) - 32);
}

inline void b2Log(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  std::vprintf(format, arguments);
  va_end(arguments);
}

// NOLINTEND(readability-identifier-naming)
