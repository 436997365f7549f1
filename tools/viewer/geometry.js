// Outlines, bounds and picking.

/** @import {Body, Fixture, Point, Scene} from "#viewer/types.js" */
import { clamp } from "#viewer/dom.js";
import { is_movable } from "#viewer/scene.js";

/** @param {number[]} flat x, y, ... @returns {Point[]} */
export function to_points(flat) {
  return Array.from({ length: flat.length / 2 }, (_, i) => ({ x: flat[2 * i], y: flat[2 * i + 1] }));
}

/** A fixture's vertices, or a circle's centre, in the world. @param {Body} body @param {Fixture} fixture */
export function vertices({ transform: { x, y, cos, sin } }, fixture) {
  return to_points(fixture.kind === "circle" ? fixture.center : fixture.points).map((p) => ({
    x: x + cos * p.x - sin * p.y,
    y: y + sin * p.x + cos * p.y,
  }));
}

/** @param {Scene} scene */
export function bounds(scene) {
  const box = { left: Infinity, right: -Infinity, bottom: Infinity, top: -Infinity };
  for (const body of scene.bodies.values()) {
    for (const fixture of body.fixtures) {
      const radius = fixture.kind === "circle" ? fixture.radius : 0;
      for (const { x, y } of vertices(body, fixture)) {
        if (!Number.isFinite(x + y)) continue;
        box.left = Math.min(box.left, x - radius);
        box.right = Math.max(box.right, x + radius);
        box.bottom = Math.min(box.bottom, y - radius);
        box.top = Math.max(box.top, y + radius);
      }
    }
  }
  return box.left <= box.right ? box : { left: -10, right: 10, bottom: -5, top: 10 };
}

/** @param {Point} p @param {Point} a @param {Point} b */
function segment_distance(p, a, b) {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const along = clamp(((p.x - a.x) * dx + (p.y - a.y) * dy) / (dx * dx + dy * dy || 1), 0, 1);
  return Math.hypot(p.x - a.x - along * dx, p.y - a.y - along * dy);
}

/** 0 inside the fixture. @param {Point} p @param {Body} body @param {Fixture} fixture */
function distance(p, body, fixture) {
  const points = vertices(body, fixture);
  if (fixture.kind === "circle") return Math.max(0, Math.hypot(p.x - points[0].x, p.y - points[0].y) - fixture.radius);
  let inside = fixture.kind === "polygon";
  if (inside) points.push(points[0]);
  let nearest = Infinity;
  for (let i = 1; i < points.length; i++) {
    const [a, b] = [points[i - 1], points[i]];
    nearest = Math.min(nearest, segment_distance(p, a, b));
    // Box2D's polygons are convex and anticlockwise.
    inside &&= (b.x - a.x) * (p.y - a.y) >= (b.y - a.y) * (p.x - a.x);
  }
  return inside ? 0 : nearest;
}

/**
 * The nearest body within reach. One that can move wins over the scenery behind it.
 * @param {Scene} scene @param {Point} point @param {number} reach
 */
export function pick(scene, point, reach) {
  let best = null;
  let best_rank = Infinity;
  for (const body of scene.bodies.values()) {
    for (const fixture of body.fixtures) {
      const gap = distance(point, body, fixture);
      const rank = is_movable(body) ? gap : gap + reach;
      if (gap <= reach && rank < best_rank) [best, best_rank] = [body, rank];
    }
  }
  return best;
}
