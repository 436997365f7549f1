#pragma once

namespace rwd {

/// Box2D fills its table of contact classes when it makes its first contact, with no lock. Call
/// this before making one on a thread that may not be the only one.
void fill_contact_table();

}  // namespace rwd
