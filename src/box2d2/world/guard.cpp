#include "box2d2/world/guard.h"

#include <csetjmp>
#include <optional>
#include <utility>

#include "base/fail.h"
#include "base/within_memory.h"
#include "box2d2/live/access.h"

namespace rwd {
namespace {

struct Guard {
  std::jmp_buf exit;
  bool active;
  std::optional<FailedAssertion> assertion;  // Nothing means that memory ran out.
};

thread_local Guard guard;

void leave(std::optional<FailedAssertion> assertion) {
  if (!std::exchange(guard.active, false)) return;
  guard.assertion = assertion;
  std::longjmp(guard.exit, 1);
}

}  // namespace

Result<> run_guarded(b2World& world, void (*work)(void*), void* context) {
  // An exception cannot do this: __assert_fail is declared not to throw.
  if (setjmp(guard.exit) == 0) {
    guard.active = true;
    try {
      work(context);
      guard.active = false;
      return {};
    } catch (const std::bad_alloc&) {
      guard.active = false;
      guard.assertion.reset();
    }
  }
  // The interrupted step never gave its scratch memory back, and the destructor asserts on that.
  b2StackAllocator& scratch = access::m_stackAllocator(world);
  while (access::m_entryCount(scratch) > 0) {
    scratch.Free(access::m_entries(scratch)[access::m_entryCount(scratch) - 1].data);
  }
  if (!guard.assertion) return out_of_memory();
  return fail(Reason::EngineFault, "Box2D failed its assertion `{}` in {}",
              guard.assertion->condition, guard.assertion->function);
}

void leave_guarded_call(FailedAssertion assertion) { leave(assertion); }
void leave_guarded_call_out_of_memory() { leave(std::nullopt); }

}  // namespace rwd
