#pragma once

// Takes a state through a game's steps without Box2D. The game's edits and its callbacks' effects
// give every object and property, and the stored poses give what each step made of them.

#include <span>

#include "rwd/result.h"
#include "schema/input.h"
#include "schema/state.h"

namespace rwd {

/// Drops or zeroes all that only a step of Box2D could keep up to date. Two states that differ in
/// nothing else are then equal.
void forget_hidden(State& state);

/// The step must have its `moved`. Fails with `damaged` or `limit`, and `state` is then of no use.
Result<> follow_step(const GameStep& step, State& state);

/// Makes the changes that callbacks made to the world's settings, bodies, fixtures and joints.
Result<> follow_effects(std::span<const Effect> effects, State& state);

}  // namespace rwd
