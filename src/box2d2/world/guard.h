#pragma once

// Box2D aborts when an assertion fails, and crashes when malloc does. A program that links
// tools/assert_trap/ sends both here instead, and a guarded call then returns an error.

#include "base/within_memory.h"
#include "rwd/result.h"

class b2World;

namespace rwd {

/// Runs `work`, which may only call into Box2D and hold plain values: an assertion leaves it by
/// longjmp. After a fault, the world can be destroyed and nothing else.
Result<> run_guarded(b2World& world, void (*work)(void*), void* context);

template <class Work>
Result<> guarded(b2World& world, Work work) {
  return run_guarded(world, [](void* context) { (*static_cast<Work*>(context))(); }, &work);
}

struct FailedAssertion {
  const char* condition;
  const char* function;
};

/// Both end the guarded call that this thread is in, and return if there is none.
void leave_guarded_call(FailedAssertion assertion);
void leave_guarded_call_out_of_memory();

}  // namespace rwd
