#pragma once

// Two players, a seesaw and some crates. The players run, jump and shoot balls.

#include <box2d/box2d.h>

enum { PLAYERS = 2, BALLS = 6 };
enum { LEFT = 1, RIGHT = 2, JUMP = 4, SHOOT = 8 };

/// A body's handle, less its world, which differs between peers.
typedef struct Body {
  int32_t index1;
  uint32_t generation;
} Body;

/// All that the game has beside its world. Checksums cover its bytes, so it has no padding.
typedef struct State {
  Body players[PLAYERS];
  Body balls[BALLS];
  int32_t shots;
} State;

void build_level(b2WorldId world, State* state);

/// What the game does before a step. `recoil` is how hard a shot pushes its player back.
void apply_inputs(b2WorldId world, State* state, const int inputs[PLAYERS], float recoil);
