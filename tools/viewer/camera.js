/** @import {Box, Point} from "#viewer/types.js" */
import { clamp } from "#viewer/dom.js";

/** Pixels that a fit leaves free, for the toolbar. */
const MARGIN = 58;
const EMPTY_LEVEL = { left: -10, right: 10, bottom: -5, top: 10 };

/** Maps the world (metres, y up) to a canvas (CSS pixels, y down). */
export class Camera {
  center = { x: 0, y: 0 };
  /** Pixels a metre. */
  scale = 30;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
  }

  get size() {
    return { width: this.canvas.clientWidth, height: this.canvas.clientHeight };
  }

  /** @param {Point} pixel */
  to_world({ x, y }) {
    return {
      x: this.center.x + (x - this.canvas.clientWidth / 2) / this.scale,
      y: this.center.y - (y - this.canvas.clientHeight / 2) / this.scale,
    };
  }

  /** @param {Point} point */
  to_pixel({ x, y }) {
    return {
      x: this.canvas.clientWidth / 2 + (x - this.center.x) * this.scale,
      y: this.canvas.clientHeight / 2 - (y - this.center.y) * this.scale,
    };
  }

  /** @param {Point} point */
  sees(point) {
    const { x, y } = this.to_pixel(point);
    return x >= 0 && x <= this.canvas.clientWidth && y >= 0 && y <= this.canvas.clientHeight;
  }

  /** Pans so that a point of the world lies under a pixel. @param {Point} point @param {Point} pixel */
  pin(point, pixel) {
    const now = this.to_world(pixel);
    this.center = { x: this.center.x + point.x - now.x, y: this.center.y + point.y - now.y };
  }

  /** @param {number} factor @param {Point} pixel What stays in place. */
  zoom(factor, pixel) {
    const point = this.to_world(pixel);
    this.#set_scale(this.scale * factor);
    this.pin(point, pixel);
  }

  /** @param {Box} box @param {number} share How much of the room it may take. */
  fit(box, share = 1) {
    const { left, right, bottom, top } = box.left <= box.right ? box : EMPTY_LEVEL;
    const room = (/** @type {number} */ pixels) => Math.max(pixels - 2 * MARGIN, 0.7 * pixels);
    const { clientWidth, clientHeight } = this.canvas;
    this.center = { x: (left + right) / 2, y: (bottom + top) / 2 };
    const scales = [room(clientWidth) / Math.max(right - left, 1), room(clientHeight) / Math.max(top - bottom, 1)];
    this.#set_scale(share * Math.min(...scales));
  }

  /** @param {number} scale */
  #set_scale(scale) {
    this.scale = clamp(scale, 1e-3, 1e5);
  }
}
