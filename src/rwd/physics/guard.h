#pragma once

// Box2D's assertions abort the process. A program that links tools/assert_trap/ sends
// them here instead, and a guarded call then returns `engine_fault`.

#include "rwd/core/result.h"

class b2World;

namespace rwd {

/// Runs `work`, which may only call into Box2D and hold plain values: an assertion leaves it by
/// longjmp. After a fault, the world can be destroyed and nothing else.
Result<> run_guarded(b2World& world, void (*work)(void*), void* context);

template <class Work>
Result<> guarded(b2World& world, Work work) {
  return run_guarded(world, [](void* context) { (*static_cast<Work*>(context))(); }, &work);
}

/// Ends the guarded call that this thread is in. Returns if there is none.
void leave_guarded_call(const char* assertion, const char* function);

}  // namespace rwd
