/** @import {Stage} from "#viewer/stage.js" */
/** @import {Body, Point} from "#viewer/types.js" */
import { pick } from "#viewer/geometry.js";

/**
 * @typedef {(drag: Point | null) => void} Release Ends a gesture: a drag in metres, or null for a click.
 * @typedef {(point: Point, body: Body | null) => Release | null} Tool Takes a press, or leaves it to pan.
 */

const PICK_PIXELS = 6;
const DRAG_PIXELS = 5;

/** @param {Point[]} fingers */
const pinch_of = ([a, b]) => ({ middle: { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 }, spread: Math.hypot(a.x - b.x, a.y - b.y) });

/** What the pointer does on the stage: click, drag, scroll and pinch. */
export class Gestures {
  /** @type {Tool} */
  tool = () => null;
  /** @type {{pixel: Point, from: Point, to: Point | null, body: Body | null, release: Release | null} | null} */
  #drag = null;
  /** Where each pressed pointer is. @type {Map<number, Point>} */
  #pointers = new Map();

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    const { canvas } = stage;
    canvas.addEventListener("pointerdown", (event) => this.#press(event));
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    canvas.addEventListener("pointerup", () => this.#release());
    canvas.addEventListener("lostpointercapture", ({ pointerId }) => {
      this.#pointers.delete(pointerId);
      this.cancel();
    });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("wheel", (event) => this.#scroll(event), { passive: false });
    addEventListener("keydown", ({ key }) => key === "Escape" && this.cancel());
  }

  /** The drag of a tool that is under way, if one is. */
  get arrow() {
    const drag = this.#drag;
    return drag?.release && drag.to ? { from: drag.from, to: drag.to } : null;
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const { camera, canvas, scene } = this.stage;
    const pixel = { x: event.offsetX, y: event.offsetY };
    canvas.setPointerCapture(event.pointerId);
    if (this.#pointers.set(event.pointerId, pixel).size > 1) return this.cancel();
    const from = camera.to_world(pixel);
    const body = scene ? pick(scene, from, PICK_PIXELS / camera.scale) : null;
    const release = event.button === 0 && !event.shiftKey ? this.tool(from, body) : null;
    this.#drag = { pixel, from, to: null, body, release };
  }

  /** @param {PointerEvent} event */
  #move({ offsetX: x, offsetY: y, pointerId }) {
    if (this.#pointers.size === 2 && this.#pointers.has(pointerId)) return this.#pinch(pointerId, { x, y });
    if (this.#pointers.has(pointerId)) this.#pointers.set(pointerId, { x, y });
    const drag = this.#drag;
    if (!drag || (!drag.to && Math.hypot(x - drag.pixel.x, y - drag.pixel.y) < DRAG_PIXELS)) return;
    drag.to = this.stage.camera.to_world({ x, y });
    if (!drag.release) this.stage.pan(drag.from, { x, y });
    this.stage.redraw();
  }

  /** @param {number} pointer @param {Point} pixel */
  #pinch(pointer, pixel) {
    const before = pinch_of([...this.#pointers.values()]);
    const now = pinch_of([...this.#pointers.set(pointer, pixel).values()]);
    this.stage.camera.pin(this.stage.camera.to_world(before.middle), now.middle);
    this.stage.zoom(now.spread / Math.max(before.spread, 1), now.middle);
  }

  #release() {
    if (!this.#drag) return;
    const { from, to, body, release } = this.#drag;
    if (release || !to) this.stage.on_select(body?.member.id ?? null);
    release?.(to && { x: to.x - from.x, y: to.y - from.y });
    this.cancel();
  }

  cancel() {
    this.#drag = null;
    this.stage.redraw();
  }

  /** @param {WheelEvent} event */
  #scroll(event) {
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : 30 * event.deltaY;
    this.stage.zoom(Math.exp(-pixels / 500), { x: event.offsetX, y: event.offsetY });
  }
}
