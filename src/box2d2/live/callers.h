#pragma once

// How Box2D calls a game. On the first use of any function here, it calls a filter and listeners of
// Rewind's own, in a world of Rewind's own.

class b2World;

namespace rwd {

/// Box2D fills its table of contact classes when it makes its first contact, with no lock. Call
/// this before making one on a thread that may not be the only one.
void fill_contact_table();

/// False for null, and for the one that a world starts with.
[[nodiscard]] bool has_own_listener(const b2World& world);
[[nodiscard]] bool has_own_filter(const b2World& world);

/// Whether this thread is in a filter that some world has asked about a new pair.
[[nodiscard]] bool is_called_from_pair_search();

/// Whether it is in a listener that DestroyBody, DestroyFixture, SetEnabled or SetType has called.
[[nodiscard]] bool is_called_from_edit();

}  // namespace rwd
