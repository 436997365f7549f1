/** @import {Camera} from "#viewer/camera.js" */
/** @import {Body} from "#viewer/types.js" */
import { Painter } from "#viewer/painter.js";

/** @param {Body} a @param {Body} b */
const look_alike = (a, b) =>
  a.fixtures === b.fixtures && a.frozen === b.frozen && a.member.type === b.member.type && a.member.disabled === b.member.disabled &&
  a.transform.x === b.transform.x && a.transform.y === b.transform.y &&
  a.transform.cos === b.transform.cos && a.transform.sin === b.transform.sin;

/** A picture of the grid and the bodies that rest. It is drawn anew only if they or the view have changed. */
export class RestingLayer {
  canvas = document.createElement("canvas");
  /** @type {Body[]} */
  #bodies = [];
  #view = "";

  /** @param {Camera} camera @param {Body[]} bodies */
  update(camera, bodies) {
    const view = JSON.stringify([camera.center, camera.scale, camera.size, devicePixelRatio]);
    const is_same = bodies.length === this.#bodies.length && bodies.every((body, i) => look_alike(body, this.#bodies[i]));
    if (is_same && view === this.#view) return;
    this.#bodies = bodies;
    this.#view = view;
    const painter = new Painter(this.canvas, camera);
    painter.grid();
    for (const body of bodies) painter.body(body, false);
  }
}
