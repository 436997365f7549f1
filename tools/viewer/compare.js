// Compares two runs' bodies bit for bit, so that 0 and -0 differ.

/** @import {Body, Scene} from "#viewer/types.js" */
import { FIELDS } from "#viewer/scene.js";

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

/** How far apart two bodies are in the vector that starts at a field. @param {Body} a @param {Body} b @param {string} field */
function apart(a, b, field) {
  const x = FIELDS.indexOf(field);
  return Math.hypot(a.values[x] - b.values[x], a.values[x + 1] - b.values[x + 1]);
}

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

/** The largest errors among the bodies that both have. @param {Scene} a @param {Scene} b */
export function largest_errors(a, b) {
  let position = 0;
  let velocity = 0;
  for (const [id, body] of a.bodies) {
    const other = b.bodies.get(id);
    if (!other) continue;
    position = Math.max(position, apart(body, other, "x"));
    velocity = Math.max(velocity, apart(body, other, "vx"));
  }
  return { position, velocity };
}
