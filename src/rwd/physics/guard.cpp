#include "rwd/physics/guard.h"

#include <csetjmp>

#include "rwd/core/fail.h"
#include "rwd/physics/access.h"

namespace rwd {
namespace {

struct Guard {
  std::jmp_buf exit;
  bool active;
  const char* assertion;
  const char* function;
};

thread_local Guard guard;

}  // namespace

Result<> run_guarded(b2World& world, void (*work)(void*), void* context) {
  // An exception cannot do this: __assert_fail is declared not to throw.
  if (setjmp(guard.exit) == 0) {
    guard.active = true;
    work(context);
    guard.active = false;
    return {};
  }
  // The interrupted step never gave its scratch memory back, and the destructor asserts on that.
  b2StackAllocator& scratch = access::m_stackAllocator(world);
  while (access::m_entryCount(scratch) > 0) {
    scratch.Free(access::m_entries(scratch)[access::m_entryCount(scratch) - 1].data);
  }
  return fail(Reason::EngineFault, "Box2D failed its assertion `{}` in {}", guard.assertion,
              guard.function);
}

void leave_guarded_call(const char* assertion, const char* function) {
  if (!guard.active) return;
  guard.active = false;
  guard.assertion = assertion;
  guard.function = function;
  std::longjmp(guard.exit, 1);
}

}  // namespace rwd
