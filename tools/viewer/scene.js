// Decodes a frame into bodies.

/** @import {Body, Catalog, Contact, Frame, Joint, Point, Scene} from "#viewer/types.js" */

/** A pose is ten little-endian words: the id, these floats, then a byte each for awake and frozen. */
export const FIELDS = ["x", "y", "cos", "sin", "angle", "vx", "vy", "w"];
const POSE_BYTES = 40;
const CONTACT_WORDS = 5;

/** An instance of the draw buffer is cos, -sin, 0, x, sin, cos, 0, y, r, g, b, a. */
const INSTANCE_FLOATS = 12;

/** @param {string} base64 */
export function decode_bytes(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** @param {Frame} frame @param {Catalog} catalog @returns {Scene} */
export function decode_scene(frame, { casts, shapes }) {
  const bytes = decode_bytes(frame.poses);
  const bodies = new Map();
  const cast = casts[frame.cast];
  cast.bodies.forEach((member, index) => {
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
      is_logged: frame.logged ?? false,
    });
  });
  return { frame, cast, bodies };
}

/** Where one body is, at far less cost than the whole scene. @param {Frame} frame @param {number} index In its cast. @returns {Point} */
export function position_at({ poses }, index) {
  const start = index * POSE_BYTES + 4;
  const first_letter = 4 * Math.floor(start / 3);
  const floats = new DataView(decode_bytes(poses.slice(first_letter, first_letter + 16)).buffer, start % 3);
  return { x: floats.getFloat32(0, true), y: floats.getFloat32(4, true) };
}

/** A joint is floats: the force, the torque, a count, and that many points. @param {Scene} scene @returns {Joint[]} */
export function joints_of({ frame, cast }) {
  const floats = new Float32Array(decode_bytes(frame.joints).buffer);
  let at = 0;
  const next = () => floats[at++];
  const point = () => ({ x: next(), y: next() });
  return cast.joints.map((member) => ({ ...member, force: point(), torque: next(), points: Array.from({ length: next() }, point) }));
}

/** A contact's point is two ids and three floats. @param {Scene} scene @returns {Contact[]} */
export function contacts_of({ frame }) {
  const { buffer } = decode_bytes(frame.contacts ?? "");
  const [ids, floats] = [new Uint32Array(buffer), new Float32Array(buffer)];
  return Array.from({ length: ids.length / CONTACT_WORDS }, (_, i) => {
    const at = i * CONTACT_WORDS;
    const point = Number.isNaN(floats[at + 2]) ? null : { x: floats[at + 2], y: floats[at + 3] };
    return { bodies: [ids[at], ids[at + 1]], point, impulse: floats[at + 4] };
  });
}

/** The joints and contacts of one body. @param {Scene} scene @param {number} id */
export function links_of(scene, id) {
  const is_own = (/** @type {Joint | Contact} */ { bodies }) => bodies.includes(id);
  return { joints: joints_of(scene).filter(is_own), contacts: contacts_of(scene).filter(is_own) };
}

/** Puts the bodies where the draw buffer has them. @param {Scene} scene @param {Float32Array} buffer */
export function place_bodies(scene, buffer) {
  let at = 0;
  for (const body of scene.bodies.values()) {
    body.transform = { cos: buffer[at], x: buffer[at + 3], sin: buffer[at + 4], y: buffer[at + 7] };
    at += INSTANCE_FLOATS;
  }
}

/** A log's body that has no number gets an id from here on. */
const FIRST_UNNUMBERED = 2 ** 31;

/** @param {{id: number, name: string}} member */
export const label = ({ id, name }) => (!name ? `#${id}` : id < FIRST_UNNUMBERED ? `#${id} ${name}` : name);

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
