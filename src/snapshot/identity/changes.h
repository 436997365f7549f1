#pragma once

#include "rwd/embed/snapshot.h"
#include "snapshot/identity/tracker.h"

namespace rwd {

/// What the tracker's last restore did, given the identities that it restored. Reuses `changes`.
void list_changes(const Tracker& tracker, const Identities& then, Changes& changes);

/// Keeps the memory.
void clear(Changes& changes);

}  // namespace rwd
