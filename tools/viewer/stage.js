/** @import {Body, Picture, Point} from "#viewer/types.js" */
import { Camera } from "#viewer/camera.js";
import { checked, element, find, set_text } from "#viewer/dom.js";
import { Effects } from "#viewer/effects.js";
import { bounds, pick } from "#viewer/geometry.js";
import { Painter } from "#viewer/painter.js";
import { COLORS } from "#viewer/palette.js";

/**
 * @typedef {(drag: Point | null) => void} Release Ends a gesture: a drag in metres, or null for a click.
 * @typedef {(point: Point, body: Body | null) => Release | null} Tool Takes a press, or leaves it to pan.
 */

const PICK_PIXELS = 6;
const DRAG_PIXELS = 5;

/** The canvas: what it shows, and what the pointer does on it. */
export class Stage {
  canvas = find("stage", HTMLCanvasElement);
  camera = new Camera(this.canvas);
  effects = new Effects();
  /** @type {Picture | null} */
  picture = null;
  /** @type {number | null} */
  selected = null;
  /** @type {Tool} */
  tool = () => null;
  /** @type {(id: number | null) => void} */
  on_select = () => {};
  /** @type {{pixel: Point, from: Point, to: Point | null, body: Body | null, release: Release | null} | null} */
  #gesture = null;
  #wants_fit = true;
  #scheduled = false;

  constructor() {
    const { canvas } = this;
    canvas.addEventListener("pointerdown", (event) => this.#press(event));
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    canvas.addEventListener("pointerup", () => this.#release());
    canvas.addEventListener("lostpointercapture", () => this.#end_gesture());
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("wheel", (event) => this.#zoom(event), { passive: false });
    element("fit").addEventListener("click", () => this.fit());
    for (const id of ["ghost", "joints", "contacts"]) element(id).addEventListener("change", () => this.redraw());
    new ResizeObserver(() => this.redraw()).observe(canvas);
  }

  /** @param {Picture} picture */
  show(picture) {
    this.picture = picture;
    this.effects.add(picture.impacts);
    if (this.#wants_fit) this.fit();
    this.redraw();
  }

  fit() {
    const scene = this.picture?.scene ?? this.picture?.ghost;
    this.#wants_fit = !scene;
    if (scene) this.camera.fit(bounds(scene));
    this.redraw();
  }

  /** For when the next picture is of another world. */
  fit_next() {
    this.#wants_fit = true;
  }

  redraw() {
    if (this.#scheduled) return;
    this.#scheduled = true;
    const asked = performance.now();
    requestAnimationFrame(() => {
      this.#scheduled = false;
      this.effects.age(performance.now() - asked);
      if (this.picture) this.#draw(this.picture);
      if (this.effects.flashes.length) this.redraw();
    });
  }

  /** @param {Picture} picture */
  #draw({ scene, ghost, differing }) {
    const painter = new Painter(this.camera, this.effects.shake());
    painter.grid();
    set_text("scale", `grid ${Number(painter.cell.toPrecision(1))} m`);
    scene?.bodies.forEach((body, id) => painter.body(body, differing.has(id)));
    if (ghost && checked("ghost")) {
      // A body that agrees would only hide its twin.
      for (const [id, body] of ghost.bodies) {
        if (!scene || differing.has(id)) painter.outline(body, COLORS.ghost, 1.25, { fill: COLORS.ghost + "1f", dashed: true });
      }
    }
    if (scene && checked("joints")) painter.joints(scene);
    if (scene && checked("contacts")) painter.contacts(scene);
    const selected = this.selected === null ? null : scene?.bodies.get(this.selected);
    if (selected) painter.outline(selected, COLORS.selected, 2);
    this.effects.draw(painter);
    if (this.#gesture?.release && this.#gesture.to) painter.arrow(this.#gesture.from, this.#gesture.to);
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const pixel = { x: event.offsetX, y: event.offsetY };
    const from = this.camera.to_world(pixel);
    const scene = this.picture?.scene ?? this.picture?.ghost;
    const body = scene ? pick(scene, from, PICK_PIXELS / this.camera.scale) : null;
    const release = event.button === 0 && !event.shiftKey ? this.tool(from, body) : null;
    this.#gesture = { pixel, from, to: null, body, release };
    this.canvas.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #move({ offsetX: x, offsetY: y }) {
    const gesture = this.#gesture;
    if (!gesture) return;
    if (!gesture.to && Math.hypot(x - gesture.pixel.x, y - gesture.pixel.y) < DRAG_PIXELS) return;
    gesture.to = this.camera.to_world({ x, y });
    if (!gesture.release) this.camera.pin(gesture.from, { x, y });
    this.redraw();
  }

  #release() {
    if (!this.#gesture) return;
    const { from, to, body, release } = this.#gesture;
    if (release || !to) this.on_select(body?.member.id ?? null);
    release?.(to && { x: to.x - from.x, y: to.y - from.y });
    this.#end_gesture();
  }

  #end_gesture() {
    this.#gesture = null;
    this.redraw();
  }

  /** @param {WheelEvent} event */
  #zoom(event) {
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : 30 * event.deltaY;
    this.camera.zoom(Math.exp(-pixels / 500), { x: event.offsetX, y: event.offsetY });
    this.redraw();
  }
}
