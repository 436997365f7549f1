#pragma once

// Every way to make and to edit an object of Box2D 3.1.

#include "box2d3/dice.h"

namespace rwd::test {

b2BodyId make_body(b2WorldId world, const Dice& dice);
b2ShapeId make_shape(b2BodyId body, const Dice& dice);
b2ChainId make_chain(b2BodyId body, const Dice& dice);
b2JointId make_joint(b2BodyId a, b2BodyId b, const Dice& dice);

void edit(b2WorldId world, const Dice& dice);
void edit(b2ShapeId shape, const Dice& dice);
void edit(b2ChainId chain, const Dice& dice);
void edit(b2JointId joint, const Dice& dice);

/// To disable a body that has joints, or to change its type, can trip Box2D's own assertions.
void edit(b2BodyId body, const Dice& dice, bool spares_assertions);

}  // namespace rwd::test
