// The inspector's tables of what a body has: fixtures, joints and contacts.

/** @import {Body, Contact, Joint, Scene} from "#viewer/types.js" */
import { element, heading_row, make, row } from "#viewer/dom.js";
import { format_float, label, links_of } from "#viewer/scene.js";

const MAX_ROWS = 50;

/** @param {number} value */
const rounded = (value) => String(Number(value.toPrecision(3)));

/**
 * @template T
 * @param {string} id @param {string[]} names @param {T[]} items @param {(item: T) => HTMLElement} make_row
 */
function fill(id, names, items, make_row) {
  const more = items.length > MAX_ROWS ? [row(`and ${items.length - MAX_ROWS} more`, [])] : [];
  element(id).replaceChildren(heading_row(names), ...items.slice(0, MAX_ROWS).map(make_row), ...more);
  element(id).hidden = !items.length;
}

/** The points with each other body, taken together. @param {Contact[]} contacts @param {number} id */
function by_partner(contacts, id) {
  /** @type {Map<number, {partner: number, points: number, impulse: number}>} */
  const partners = new Map();
  for (const { bodies: [a, b], point, impulse } of contacts) {
    const partner = a === id ? b : a;
    const sum = partners.get(partner) ?? { partner, points: 0, impulse: 0 };
    partners.set(partner, { partner, points: sum.points + (point ? 1 : 0), impulse: sum.impulse + impulse });
  }
  return [...partners.values()];
}

/** @param {Scene | null} scene @param {Body | undefined} body @param {(id: number) => void} select */
export function show_parts(scene, body, select) {
  const id = body?.member.id ?? -1;
  const { joints, contacts } = scene && body ? links_of(scene, id) : { joints: [], contacts: [] };
  const link = (/** @type {number} */ other) => {
    const button = make("button", label(scene?.bodies.get(other)?.member ?? { id: other, name: "" }));
    // Playback replaces the table between a press and its click.
    for (const type of ["pointerdown", "click"]) button.addEventListener(type, () => select(other));
    return button;
  };
  fill("fixtures", ["Fixture", "density", "friction", "bounce"], body?.fixtures ?? [], (fixture) =>
    row(fixture.kind + (fixture.sensor ? " sensor" : ""), [fixture.density, fixture.friction, fixture.restitution].map((value) => format_float(Math.fround(value)))),
  );
  fill("joint-list", ["Joint", "kind", "with", "N", "N·m"], joints, (/** @type {Joint} */ joint) => {
    const [a, b] = joint.bodies;
    const reaction = [Math.hypot(joint.force.x, joint.force.y), Math.abs(joint.torque)].map((size) => (Number.isNaN(size) ? "?" : rounded(size)));
    return row(label(joint), [joint.type, link(a === id ? b : a), ...reaction]);
  });
  fill("contact-list", ["Contact", "with", "N·s"], by_partner(contacts, id), ({ partner, points, impulse }) =>
    row(points ? `${points} ${points === 1 ? "point" : "points"}` : "sensor", [link(partner), rounded(impulse)]),
  );
  element("no-contacts").hidden = !body || scene?.frame.contacts !== null;
}
