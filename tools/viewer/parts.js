// The inspector's tables of what a body has: fixtures, joints and contacts.

/** @import {Body, Contact, Fixture, Joint, Scene} from "#viewer/types.js" */
import { element, heading_row, quick_button, row } from "#viewer/dom.js";
import { to_points } from "#viewer/geometry.js";
import { format_float, label, links_of } from "#viewer/scene.js";

const MAX_ROWS = 50;

/** @param {number} value */
const rounded = (value) => String(Number(value.toPrecision(3)));

/**
 * @template T
 * @param {string} id @param {string[]} names @param {T[]} items @param {(item: T) => HTMLElement | HTMLElement[]} make_row
 */
function fill(id, names, items, make_row) {
  const more = items.length > MAX_ROWS ? [row(`and ${items.length - MAX_ROWS} more`, [])] : [];
  element(id).replaceChildren(heading_row(names), ...items.slice(0, MAX_ROWS).flatMap(make_row), ...more);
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

/** @param {number} value */
const exact = (value) => format_float(Math.fround(value));

/** @param {Fixture | undefined} fixture */
function fixture_cells(fixture) {
  if (!fixture) return ["absent", "", "", ""];
  return [fixture.kind + (fixture.sensor ? " sensor" : ""), ...[fixture.density, fixture.friction, fixture.restitution].map(exact)];
}

/** @param {Fixture | undefined} fixture */
function geometry(fixture) {
  if (!fixture) return "";
  const points = to_points(fixture.kind === "circle" ? fixture.center : fixture.points).map(({ x, y }) => `(${exact(x)}, ${exact(y)})`);
  return [...(fixture.radius ? [`radius ${exact(fixture.radius)}`] : []), ...points].join(" ");
}

/** A row for each side, and one more for its geometry if that differs. @param {(Fixture | undefined)[]} pair @param {number} index */
function differing_fixture_rows(pair, index) {
  const [cells, shapes] = [pair.map(fixture_cells), pair.map(geometry)];
  return pair.flatMap((fixture, side) => {
    const [kind, ...values] = cells[side];
    const made = row(`${"AB"[side]}: [${index}] ${kind}`, values);
    [...made.children].forEach((cell, i) => cell.classList.toggle("differs", cells[0][i] !== cells[1][i]));
    if (!fixture || shapes[0] === shapes[1]) return [made];
    const shape = row("", [shapes[side]]);
    Object.assign(shape.lastElementChild ?? {}, { colSpan: values.length, className: "differs" });
    return [made, shape];
  });
}

/** Those that differ come first. @param {Body | undefined} a @param {Body | undefined} b */
export function show_fixtures(a, b) {
  const [own, other] = [(a ?? b)?.fixtures ?? [], (b ?? a)?.fixtures ?? []];
  const pairs = Array.from({ length: Math.max(own.length, other.length) }, (_, index) => {
    const pair = [own[index], other[index]];
    return { pair, index, differs: own !== other && JSON.stringify(pair[0]) !== JSON.stringify(pair[1]) };
  });
  pairs.sort((x, y) => Number(y.differs) - Number(x.differs));
  fill("fixtures", ["Fixture", "density", "friction", "bounce"], pairs, ({ pair, index, differs }) => {
    const [kind, ...values] = fixture_cells(pair[0]);
    return differs ? differing_fixture_rows(pair, index) : row(kind, values);
  });
}

/** @param {Scene | null} scene @param {Body | undefined} body @param {(id: number) => void} select */
export function show_links(scene, body, select) {
  const id = body?.member.id ?? -1;
  const { joints, contacts } = scene && body ? links_of(scene, id) : { joints: [], contacts: [] };
  const link = (/** @type {number} */ other) =>
    quick_button(() => select(other), label(scene?.bodies.get(other)?.member ?? { id: other, name: "" }));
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
