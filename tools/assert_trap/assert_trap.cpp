#include <cstdio>
#include <cstdlib>
#include <new>

#include <box2d/b2_settings.h>

#include "base/within_memory.h"
#include "box2d2/world/guard.h"

#ifdef _WIN32

/// MinGW's assert() calls through this pointer. Defined in the program, it takes a static Box2D's
/// calls.
extern "C" {
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
void (*__imp__assert)(const char*, const char*, unsigned) = [](const char* assertion,
                                                               const char* file, unsigned line) {
  rwd::leave_guarded_call({assertion, file});
  std::fprintf(stderr, "%s:%u: assertion `%s` failed\n", file, line, assertion);
  std::abort();
};
}

#else

/// What the C library's assert() calls. Defined in the program, it also takes Box2D's calls.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" void __assert_fail(const char* assertion, const char* file, unsigned line,
                              const char* function) noexcept {
  rwd::leave_guarded_call({assertion, function});
  std::fprintf(stderr, "%s:%u: %s: assertion `%s` failed\n", file, line, function, assertion);
  std::abort();
}

/// Box2D's own hands out the null of a failed malloc. Weak, so that a static Box2D still links.
// NOLINTNEXTLINE(readability-identifier-naming)
[[gnu::weak]] void* b2Alloc_Default(int32 size) {
  if (void* memory = std::malloc(static_cast<std::size_t>(size))) return memory;
  rwd::leave_guarded_call_out_of_memory();
  throw std::bad_alloc();
}

#endif
