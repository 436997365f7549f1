#include "game.h"

static Body without_world(b2BodyId id) { return (Body){id.index1, id.generation}; }

static b2BodyId in_world(b2WorldId world, Body body) {
  return (b2BodyId){body.index1, (uint16_t)(world.index1 - 1), (uint16_t)body.generation};
}

static b2BodyId add_body(b2WorldId world, const char* name, b2BodyType type, b2Vec2 position) {
  b2BodyDef def = b2DefaultBodyDef();
  def.name = name;
  def.type = type;
  def.position = position;
  return b2CreateBody(world, &def);
}

static void add_polygon(b2BodyId body, b2Polygon polygon) {
  const b2ShapeDef def = b2DefaultShapeDef();
  b2CreatePolygonShape(body, &def, &polygon);
}

static b2BodyId add_arena(b2WorldId world) {
  const b2BodyId arena = add_body(world, "arena", b2_staticBody, b2Vec2_zero);
  const b2Vec2 corners[] = {{-10, 0}, {-10, 9}, {10, 9}, {10, 0}};
  b2ChainDef walls = b2DefaultChainDef();
  walls.points = corners;
  walls.count = 4;
  walls.isLoop = true;
  b2CreateChain(arena, &walls);
  return arena;
}

void build_level(b2WorldId world, State* state) {
  b2RevoluteJointDef hinge = b2DefaultRevoluteJointDef();
  hinge.bodyIdA = add_arena(world);
  hinge.collideConnected = true;
  hinge.localAnchorA = (b2Vec2){0, 0.8F};
  hinge.bodyIdB = add_body(world, "seesaw", b2_dynamicBody, hinge.localAnchorA);
  add_polygon(hinge.bodyIdB, b2MakeBox(3, 0.1F));
  b2CreateRevoluteJoint(world, &hinge);

  for (int row = 0; row < 4; ++row) {
    const b2BodyId crate = add_body(world, "crate", b2_dynamicBody, (b2Vec2){0, 1.4F + (float)row});
    add_polygon(crate, b2MakeRoundedBox(0.35F, 0.35F, 0.15F));
  }
  for (int player = 0; player < PLAYERS; ++player) {
    const b2BodyId body = add_body(world, player == 0 ? "host" : "guest", b2_dynamicBody,
                                   (b2Vec2){player == 0 ? -7 : 7, 1});
    const b2ShapeDef def = b2DefaultShapeDef();
    b2CreateCapsuleShape(body, &def, &(b2Capsule){{0, -0.4F}, {0, 0.4F}, 0.4F});
    b2Body_SetFixedRotation(body, true);
    state->players[player] = without_world(body);
  }
}

/// The new ball takes the place of the oldest.
static void shoot(b2WorldId world, State* state, b2Vec2 from, float direction) {
  Body* const place = &state->balls[state->shots++ % BALLS];
  if (place->index1 != 0) b2DestroyBody(in_world(world, *place));
  const b2BodyId ball =
      add_body(world, "ball", b2_dynamicBody, (b2Vec2){from.x + direction, from.y});
  const b2ShapeDef def = b2DefaultShapeDef();
  b2CreateCircleShape(ball, &def, &(b2Circle){b2Vec2_zero, 0.2F});
  b2Body_SetLinearVelocity(ball, (b2Vec2){14 * direction, 4});
  *place = without_world(ball);
}

void apply_inputs(b2WorldId world, State* state, const int inputs[PLAYERS], float recoil) {
  for (int player = 0; player < PLAYERS; ++player) {
    const b2BodyId body = in_world(world, state->players[player]);
    const int input = inputs[player];
    if (input & (LEFT | RIGHT))
      b2Body_ApplyForceToCenter(body, (b2Vec2){input & LEFT ? -9 : 9, 0}, true);
    if (input & JUMP) b2Body_ApplyLinearImpulseToCenter(body, (b2Vec2){0, 6}, true);
    if (!(input & SHOOT)) continue;
    const float direction = player == 0 ? 1 : -1;
    shoot(world, state, b2Body_GetPosition(body), direction);
    b2Body_ApplyLinearImpulseToCenter(body, (b2Vec2){-recoil * direction, 0}, true);
  }
}
