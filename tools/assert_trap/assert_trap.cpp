#include <cstdio>
#include <cstdlib>

#include "rwd/physics/guard.h"

/// What the C library's assert() calls. Defined in the program, it also takes Box2D's calls.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" [[noreturn]] void __assert_fail(const char* assertion, const char* file, unsigned line,
                                           const char* function) noexcept {
  rwd::leave_guarded_call(assertion, function);
  std::fprintf(stderr, "%s:%u: %s: assertion `%s` failed\n", file, line, function, assertion);
  std::abort();
}
