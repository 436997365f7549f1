// Outlines, bounds and picking.

/** @import {Body, Box, Fixture, Point, Scene} from "#viewer/types.js" */
import { clamp } from "#viewer/dom.js";
import { FIELDS, is_movable } from "#viewer/scene.js";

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

/** The box around all that is finite. Without any, its left is right of its right. @param {(Point & {radius?: number})[]} points @returns {Box} */
export function box_around(points) {
  const box = { left: Infinity, right: -Infinity, bottom: Infinity, top: -Infinity };
  for (const { x, y, radius = 0 } of points) {
    if (!Number.isFinite(x + y)) continue;
    box.left = Math.min(box.left, x - radius);
    box.right = Math.max(box.right, x + radius);
    box.bottom = Math.min(box.bottom, y - radius);
    box.top = Math.max(box.top, y + radius);
  }
  return box;
}

/** @param {Box} box @returns {Point[]} */
export const corners = ({ left, right, bottom, top }) => [{ x: left, y: bottom }, { x: right, y: bottom }, { x: right, y: top }, { x: left, y: top }];

/** @param {Body[]} bodies */
export function bounds(bodies) {
  /** @type {(body: Body) => Point[]} */
  const outline = (body) =>
    body.fixtures.flatMap((fixture) => vertices(body, fixture).map((point) => ({ ...point, radius: fixture.radius })));
  return box_around(bodies.flatMap((body) => (body.fixtures.length ? outline(body) : [body.transform])));
}

/** Metres a second. What has fallen off a level is soon faster. */
const RUNAWAY_SPEED = 10;
/** Metres. No smaller gap sets a body apart from a level. */
const LEAST_GAP = 20;

/**
 * The bounds of a scene, without what has left it. They grow from the static bodies, over all that is near.
 * @param {Scene} scene
 */
export function level_bounds(scene) {
  const all = [...scene.bodies.values()];
  const ground = all.filter(({ member, frozen, fixtures }) => member.type === "static" && !frozen && fixtures.length);
  if (scene.frame.tick === 0 || !ground.length) return bounds(all);
  const vx = FIELDS.indexOf("vx");
  const kept = new Set(ground);
  for (let count = 0; count < kept.size; ) {
    count = kept.size;
    const { left, right, bottom, top } = bounds([...kept]);
    const gap = Math.max((right - left) / 4, (top - bottom) / 4, LEAST_GAP);
    for (const body of all) {
      const { x, y } = body.transform;
      // A stream of falling bodies must not lead the bounds away.
      const reach = Math.hypot(body.values[vx], body.values[vx + 1]) < RUNAWAY_SPEED ? gap : 0;
      if (x >= left - reach && x <= right + reach && y >= bottom - reach && y <= top + reach) kept.add(body);
    }
  }
  return bounds([...kept]);
}

/** How many times its usual distance from a level a trail may reach, and still be fitted. */
const FAR = 8;

/** The points of trails, but for those of a body that has been thrown far away. @param {Point[][]} trails @param {Box} level */
export function without_outliers(trails, { left, right, bottom, top }) {
  const away = (/** @type {Point} */ { x, y }) => Math.hypot(x - (left + right) / 2, y - (bottom + top) / 2);
  const distances = trails.flat().map(away).filter((distance) => distance > 0).sort((a, b) => a - b);
  const usual = Math.max(distances[distances.length >> 2] ?? 0, right - left, top - bottom);
  // With no finite level there is no distance, and all are kept.
  return trails.flat().filter((point) => !(away(point) > FAR * usual));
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
  return inside ? 0 : Math.max(0, nearest - (fixture.radius ?? 0));
}

/**
 * The nearest body within reach. One that can move wins over the scenery behind it.
 * @param {Scene} scene @param {Point} point @param {number} reach
 */
export function pick(scene, point, reach) {
  let best = null;
  let best_rank = Infinity;
  for (const body of scene.bodies.values()) {
    const gaps = body.fixtures.map((fixture) => distance(point, body, fixture));
    // A body with no fixture is a mark at its origin.
    for (const gap of gaps.length ? gaps : [Math.hypot(point.x - body.transform.x, point.y - body.transform.y)]) {
      const rank = is_movable(body) ? gap : gap + reach;
      if (gap <= reach && rank < best_rank) [best, best_rank] = [body, rank];
    }
  }
  return best;
}
