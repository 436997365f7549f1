#pragma once

// Whether this is a moment for Rewind to read or write a world. Each check fails with `usage`.
// Where the world's members leave it in doubt, the call is allowed.

#include "rwd/result.h"

class b2World;

namespace rwd {

/// Fails inside a step of this world, and with the errors of linked_build.h.
Result<> check_between_steps(b2World& world);

/// DestroyFixture, SetEnabled and SetType call EndContact when they are half done. This fails if
/// Box2D could not go on from there. It walks all contacts.
Result<> check_no_edit_half_done(const b2World& world);

}  // namespace rwd
