#pragma once

// Whether this is a moment for Rewind to read or write a world. Each check fails with `usage`.

#include "rwd/result.h"

class b2World;

namespace rwd {

/// Fails inside a step of this world, and with the error of `check_linked_box2d`.
Result<> check_between_steps(const b2World& world);

/// Box2D also calls listeners from some edits. This fails if one of those is half done, so that the
/// world is in a state that Box2D could not go on from. It walks all bodies and contacts.
Result<> check_no_edit_half_done(const b2World& world);

/// Fails in any listener of such an edit, which would go on with objects that a restore has
/// destroyed.
Result<> check_no_edit_under_way(const b2World& world);

}  // namespace rwd
