// A body's fixtures as paths in its own frame. They are made once for each shape, so a frame only moves them.

/** @import {Fixture} from "#viewer/types.js" */
import { to_points } from "#viewer/geometry.js";

/**
 * @typedef {{path: Path2D, is_filled: boolean, sensor: boolean}} Part
 * @typedef {{parts: Part[], reach: number}} Outline `reach` is the distance to the furthest point.
 */

/** @type {WeakMap<Fixture[], Outline>} */
const made = new WeakMap();

/** @param {Fixture} fixture @returns {Part} */
function part_of(fixture) {
  const path = new Path2D();
  if (fixture.kind === "circle") {
    const [x, y] = fixture.center;
    // The spoke shows how it has turned.
    path.moveTo(x, y);
    path.arc(x, y, fixture.radius, 0, 2 * Math.PI);
  } else {
    for (const { x, y } of to_points(fixture.points)) path.lineTo(x, y);
    if (fixture.kind === "polygon") path.closePath();
  }
  return { path, is_filled: !fixture.sensor && ["circle", "polygon"].includes(fixture.kind), sensor: fixture.sensor };
}

/** @param {Fixture} fixture */
function reach_of(fixture) {
  if (fixture.kind === "circle") return Math.hypot(...fixture.center) + fixture.radius;
  return to_points(fixture.points).reduce((reach, { x, y }) => Math.max(reach, Math.hypot(x, y)), 0);
}

/** @param {Fixture[]} fixtures */
export function outline_of(fixtures) {
  let outline = made.get(fixtures);
  if (!outline) {
    outline = { parts: fixtures.map(part_of), reach: fixtures.map(reach_of).reduce((a, b) => Math.max(a, b), 0) };
    made.set(fixtures, outline);
  }
  return outline;
}
