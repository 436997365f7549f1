#pragma once

// What Rewind gains by having Box2D make one contact, once, in a world of its own.

namespace rwd {

/// Box2D fills its table of contact classes when it makes its first contact, with no lock. Call
/// this before making one on a thread that may not be the only one.
void fill_contact_table();

/// Where in Box2D a filter returns to when it has been asked about a new pair.
[[nodiscard]] const void* filter_call_site();

}  // namespace rwd
