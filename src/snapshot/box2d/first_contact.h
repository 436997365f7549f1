#pragma once

// On the first call of either function, Box2D makes one contact in a world of Rewind's own.

namespace rwd {

/// Box2D fills its table of contact classes when it makes its first contact, with no lock. Call
/// this before making one on a thread that may not be the only one.
void fill_contact_table();

/// Where in Box2D a filter returns to when it has been asked about a new pair.
[[nodiscard]] const void* filter_call_site();

}  // namespace rwd
