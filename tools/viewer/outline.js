// A body's fixtures as paths in its own frame. They are made once for each shape, so a frame only moves them.

/** @import {Fixture, Point} from "#viewer/types.js" */
import { to_points } from "#viewer/geometry.js";

/**
 * @typedef {{path: Path2D, is_filled: boolean, sensor: boolean}} Part
 * @typedef {{parts: Part[], reach: number}} Outline `reach` is the distance to the furthest point.
 */

/** @type {WeakMap<Fixture[], Outline>} */
const made = new WeakMap();

/**
 * Goes round anticlockwise points at a distance. Two points give a capsule.
 * @param {Path2D} path @param {Point[]} points @param {number} radius
 */
function round_off(path, points, radius) {
  const outwards = (/** @type {Point} */ from, /** @type {Point} */ to) => Math.atan2(from.x - to.x, to.y - from.y);
  points.forEach((point, i) => {
    const [before, after] = [points[(i || points.length) - 1], points[(i + 1) % points.length]];
    path.arc(point.x, point.y, radius, outwards(before, point), outwards(point, after));
  });
  path.closePath();
}

/** @param {Fixture} fixture @returns {Part} */
function part_of(fixture) {
  const path = new Path2D();
  if (fixture.kind === "circle") {
    const [x, y] = fixture.center;
    // The spoke shows how it has turned.
    path.moveTo(x, y);
    path.arc(x, y, fixture.radius, 0, 2 * Math.PI);
  } else if (fixture.radius) {
    round_off(path, to_points(fixture.points), fixture.radius);
  } else {
    for (const { x, y } of to_points(fixture.points)) path.lineTo(x, y);
    if (fixture.kind === "polygon") path.closePath();
  }
  return { path, is_filled: !fixture.sensor && ["circle", "polygon", "capsule"].includes(fixture.kind), sensor: fixture.sensor };
}

/** @param {Fixture} fixture */
function reach_of(fixture) {
  if (fixture.kind === "circle") return Math.hypot(...fixture.center) + fixture.radius;
  return to_points(fixture.points).reduce((reach, { x, y }) => Math.max(reach, Math.hypot(x, y)), 0) + (fixture.radius ?? 0);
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
