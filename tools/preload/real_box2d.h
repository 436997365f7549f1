#pragma once

// Finds the functions that the program would have called if nothing were preloaded.

#include "recorder_module.h"

struct b2Vec2;

namespace rwd::preload {

/// The b2World of one Box2D. A process may hold several, each in a plug-in of its own.
struct RealBox2d {
  void (*construct)(b2World* world, const b2Vec2* gravity) = nullptr;
  void (*destroy)(b2World* world) = nullptr;
  StepFunction* step = nullptr;
};

/// The one that the program itself is linked to, or nulls. Once found it is kept, since a look-up
/// takes the loader's lock, which a thread that waits for the game's own lock may hold.
[[nodiscard]] RealBox2d global_box2d();

/// The Box2D that a new world belongs to, which is remembered until `forget_box2d_of`. `caller` is
/// the return address of the program's call.
[[nodiscard]] RealBox2d choose_box2d_for(const b2World* world, const void* caller);
[[nodiscard]] RealBox2d box2d_of(const b2World* world, const void* caller);
void forget_box2d_of(const b2World* world);

/// Whether librwd-recorder.so would be bound to this Box2D if it were loaded now. It is not if a
/// plug-in has brought its own copy.
[[nodiscard]] bool is_shared_with_recorder(const RealBox2d& box2d);

/// The path of the library, and the address of one of its symbols or null.
[[nodiscard]] const char* path_of(const RealBox2d& box2d);
[[nodiscard]] const void* symbol_of(const RealBox2d& box2d, const char* symbol);

}  // namespace rwd::preload
