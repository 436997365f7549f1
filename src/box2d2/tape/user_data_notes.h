#pragma once

// Between the user data of Box2D's objects and the Notes of a file.

#include "box2d2/identity/identity.h"
#include "file/notes.h"

namespace rwd {

/// Notes all user data. Parts that are 0 need a row only to replace what was noted before.
enum class Zeros : bool { LeftOut, Noted };
void note_user_data(const Identities& identities, Zeros zeros, Notes& news);

/// Notes that which has changed since where `undo` would take the identities.
void note_user_data(const Identities& identities, const IdentitiesDelta& undo, Notes& news);

/// The opposite.
void give_user_data(const Notes& notes, Identities& identities);

}  // namespace rwd
