// Decodes a frame into bodies.

/** @import {Body, Catalog, Frame, Member, Scene} from "#viewer/types.js" */

/** A pose is ten little-endian words: the id, these floats, then a byte each for awake and frozen. */
export const FIELDS = ["x", "y", "cos", "sin", "angle", "vx", "vy", "w"];
const POSE_BYTES = 40;

/** An instance of the draw buffer is cos, -sin, 0, x, sin, cos, 0, y, r, g, b, a. */
const INSTANCE_FLOATS = 12;

/** @param {string} base64 */
function decode_bytes(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** @param {Frame} frame @param {Catalog} catalog @returns {Scene} */
export function decode_scene(frame, { casts, shapes }) {
  const bytes = decode_bytes(frame.poses);
  const bodies = new Map();
  casts[frame.cast].forEach((member, index) => {
    const start = index * POSE_BYTES;
    const values = new Float32Array(bytes.buffer, start + 4, FIELDS.length);
    bodies.set(member.id, {
      member,
      fixtures: shapes[member.shape],
      values,
      bits: new Uint32Array(bytes.buffer, start + 4, FIELDS.length),
      awake: bytes[start + 36] !== 0,
      frozen: bytes[start + 37] !== 0,
      transform: { x: values[0], y: values[1], cos: values[2], sin: values[3] },
    });
  });
  return { frame, bodies };
}

/** Puts the bodies where the draw buffer has them. @param {Scene} scene @param {Float32Array} buffer */
export function place_bodies(scene, buffer) {
  if (buffer.length !== scene.bodies.size * INSTANCE_FLOATS) {
    throw new Error("Another client changed the world while this page was reading it.");
  }
  let at = 0;
  for (const body of scene.bodies.values()) {
    body.transform = { cos: buffer[at], x: buffer[at + 3], sin: buffer[at + 4], y: buffer[at + 7] };
    at += INSTANCE_FLOATS;
  }
}

/** @param {Member} member */
export const label = ({ id, name }) => (name ? `#${id} ${name}` : `#${id}`);

/** Whether it is dynamic, or would be once unfrozen. @param {Body} body */
export const is_movable = (body) => body.frozen || body.member.type === "dynamic";

/** The shortest decimal that reads back as this float. @param {number} value */
export function format_float(value) {
  if (Object.is(value, -0)) return "-0";
  for (let digits = 1; digits <= 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return String(short);
  }
  return String(value);
}
