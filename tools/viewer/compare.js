// Compares two runs' bodies bit for bit, so that 0 and -0 differ.

/** @import {Body, Scene} from "#viewer/types.js" */
import { FIELDS } from "#viewer/scene.js";

/** How many floats apart two bit patterns are. @param {number} a @param {number} b */
export function ulps(a, b) {
  const rank = (/** @type {number} */ bits) => (bits >>> 31 ? -(bits & 0x7fffffff) : bits);
  return Math.abs(rank(a) - rank(b));
}

/** @param {Body} a @param {Body} b */
function differing_fields(a, b) {
  const fields = FIELDS.filter((_, i) => a.bits[i] !== b.bits[i]);
  if (a.awake !== b.awake) fields.push("awake");
  if (a.frozen !== b.frozen) fields.push("frozen");
  if (a.member.type !== b.member.type) fields.push("type");
  if (a.member.mass !== b.member.mass) fields.push("mass");
  if (a.member.shape !== b.member.shape) fields.push("shape");
  return fields;
}

/** The fields that differ, by body id. @param {Scene} a @param {Scene} b */
export function differing_bodies(a, b) {
  /** @type {Map<number, string[]>} */
  const differing = new Map();
  for (const [id, body] of a.bodies) {
    const other = b.bodies.get(id);
    const fields = other ? differing_fields(body, other) : ["only in A"];
    if (fields.length) differing.set(id, fields);
  }
  for (const id of b.bodies.keys()) if (!a.bodies.has(id)) differing.set(id, ["only in B"]);
  return differing;
}

/** The largest errors among the bodies that both have. @param {Scene} a @param {Scene} b */
export function largest_errors(a, b) {
  let position = 0;
  let velocity = 0;
  for (const [id, { values }] of a.bodies) {
    const other = b.bodies.get(id)?.values;
    if (!other) continue;
    const apart = (/** @type {number} */ x) => Math.hypot(values[x] - other[x], values[x + 1] - other[x + 1]);
    position = Math.max(position, apart(FIELDS.indexOf("x")));
    velocity = Math.max(velocity, apart(FIELDS.indexOf("vx")));
  }
  return { position, velocity };
}
