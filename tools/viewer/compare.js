// Compares two runs' bodies bit for bit, so that 0 and -0 differ.

/** @import {Body, Scene} from "#viewer/types.js" */
import { FIELDS, format_float, label } from "#viewer/scene.js";

/** How many floats apart two bit patterns are. The two zeros are 1 apart. @param {number} a @param {number} b */
export function ulps(a, b) {
  const rank = (/** @type {number} */ bits) => (bits >>> 31 ? -1 - (bits & 0x7fffffff) : bits);
  return Math.abs(rank(a) - rank(b));
}

/** @param {Body} a @param {Body} b */
function differing_fields(a, b) {
  const fields = FIELDS.filter((_, i) => a.bits[i] !== b.bits[i]);
  if (a.awake !== b.awake) fields.push("awake");
  if (a.frozen !== b.frozen) fields.push("frozen");
  if (a.member.type !== b.member.type) fields.push("type");
  if (a.member.disabled !== b.member.disabled) fields.push("enabled");
  if (a.member.mass !== b.member.mass) fields.push("mass");
  if (a.member.shape !== b.member.shape) fields.push("fixtures");
  return fields;
}

/** Where each vector's two fields start, and where the angular velocity is. */
const [POSITION, ROTATION, VELOCITY, SPIN] = ["x", "cos", "vx", "w"].map((field) => FIELDS.indexOf(field));

/** How far apart two bodies are in a vector. @param {Body} a @param {Body} b @param {number} start */
const apart = (a, b, start) => Math.hypot(a.values[start] - b.values[start], a.values[start + 1] - b.values[start + 1]);

/** The largest difference in any field. @param {Body | undefined} a @param {Body | undefined} b */
function error_of(a, b) {
  return a && b ? Math.max(...FIELDS.map((_, i) => Math.abs(a.values[i] - b.values[i]))) : Number.MAX_VALUE;
}

/**
 * The fields that differ, by body id. The largest error comes first, but for the body that leads.
 * @param {Scene} a @param {Scene} b @param {number | null} leader
 */
export function differing_bodies(a, b, leader) {
  const found = [...new Set([...a.bodies.keys(), ...b.bodies.keys()])].flatMap((id) => {
    const [body, other] = [a.bodies.get(id), b.bodies.get(id)];
    const fields = body && other ? differing_fields(body, other) : [body ? "only in A" : "only in B"];
    return fields.length ? [{ id, fields, error: id === leader ? Infinity : error_of(body, other) }] : [];
  });
  return new Map(found.sort((x, y) => y.error - x.error).map(({ id, fields }) => [id, fields]));
}

/** The largest errors, in metres or radians. They are infinite if a side lacks a body. @param {Scene} a @param {Scene} b */
export function largest_errors(a, b) {
  let position = a.bodies.size === b.bodies.size ? 0 : Infinity;
  let velocity = 0;
  for (const [id, body] of a.bodies) {
    const other = b.bodies.get(id);
    position = Math.max(position, other ? Math.max(apart(body, other, POSITION), apart(body, other, ROTATION)) : Infinity);
    if (other) velocity = Math.max(velocity, apart(body, other, VELOCITY), Math.abs(body.values[SPIN] - other.values[SPIN]));
  }
  return { position, velocity };
}

/** What it is, and both values. @param {Scene} a @param {Scene} b @returns {string[] | null} */
export function largest_difference(a, b) {
  let largest = { error: 0, cells: /** @type {string[] | null} */ (null) };
  for (const [id, { member, values }] of a.bodies) {
    b.bodies.get(id)?.values.forEach((other, i) => {
      const error = Math.abs(values[i] - other);
      if (error > largest.error) largest = { error, cells: [`${label(member)} ${FIELDS[i]}`, format_float(values[i]), format_float(other)] };
    });
  }
  return largest.cells;
}
