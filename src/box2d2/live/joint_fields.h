#pragma once

#include "schema/state.h"

class b2Joint;

namespace rwd {

/// Fills in everything but the ids. `row` must start out zero.
void read_joint(JointRow& row, b2Joint& joint);

/// Writes everything but the links. The joint must be of the row's kind.
void write_joint(const JointRow& row, b2Joint& joint);

}  // namespace rwd
