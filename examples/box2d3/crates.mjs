// A game on Box2D 3 that logs its bodies. docs/ci.md shows how to sweep it.
// Usage: node crates.mjs SEED LOG [--bug]

import { writeFileSync } from "node:fs";
import { argv } from "node:process";

import loadBox2d from "box2d3-wasm";

const [seed, logPath, option] = argv.slice(2);
if (logPath === undefined) throw new Error("Usage: node crates.mjs SEED LOG [--bug]");

const b2 = await loadBox2d();
const worldDef = b2.b2DefaultWorldDef();
worldDef.gravity.Set(0, -10);
const world = b2.b2CreateWorld(worldDef);

let randomState = Number(seed);

/** @returns {number} From 0 to 1, and the same for the same seed. */
function seededRandom() {
  randomState = (Math.imul(randomState, 1664525) + 1013904223) >>> 0;
  return randomState / 2 ** 32;
}

/** @param {{x: number, y: number, halfWidth: number, moves: boolean}} box */
function addBox({ x, y, halfWidth, moves }) {
  const def = b2.b2DefaultBodyDef();
  if (moves) def.type = b2.b2BodyType.b2_dynamicBody;
  def.position.Set(x, y);
  const body = b2.b2CreateBody(world, def);
  b2.b2CreatePolygonShape(body, b2.b2DefaultShapeDef(), b2.b2MakeBox(halfWidth, 0.5));
  return body;
}

addBox({ x: 0, y: -0.5, halfWidth: 40, moves: false });
const crates = [0, 1, 2, 3, 4, 5].map((i) =>
  addBox({ x: 3 * i + seededRandom(), y: 1 + i, halfWidth: 0.5, moves: true }),
);

// The planted bug: one gust of wind comes from a generator that nobody seeded.
const gust = option === "--bug" ? Math.random : seededRandom;

const rows = ["tick,body,x,y,angle"];
for (let tick = 1; tick <= 180; ++tick) {
  if (tick === 90) b2.b2Body_SetLinearVelocity(crates[3], new b2.b2Vec2(10 * gust(), 5));
  b2.b2World_Step(world, 1 / 60, 4);
  crates.forEach((crate, i) => {
    const { x, y } = b2.b2Body_GetPosition(crate);
    rows.push([tick, `crate${i}`, x, y, b2.b2Rot_GetAngle(b2.b2Body_GetRotation(crate))].join());
  });
}
writeFileSync(logPath, `${rows.join("\n")}\n`);
