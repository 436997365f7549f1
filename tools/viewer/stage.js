/** @import {Body, Picture, Point, Scene} from "#viewer/types.js" */
import { Camera } from "#viewer/camera.js";
import { checked, element, find, set_text } from "#viewer/dom.js";
import { Effects } from "#viewer/effects.js";
import { bounds, level_bounds } from "#viewer/geometry.js";
import { Gestures } from "#viewer/gestures.js";
import { RestingLayer } from "#viewer/layer.js";
import { Painter } from "#viewer/painter.js";
import { COLORS } from "#viewer/palette.js";
import { contacts_of, joints_of, links_of } from "#viewer/scene.js";

/** @typedef {{center: Point, scale: number}} View */

/** Flashes alone do not get every frame, or a large level would have no time left for new ticks. */
const MS_BETWEEN_FADES = 40;
const BUTTON_ZOOM = 1.5;
/** How much of the stage a body takes after a zoom to it. */
const BODY_SHARE = 0.3;

/** The canvas: what it shows, and from where. */
export class Stage {
  canvas = find("stage", HTMLCanvasElement);
  camera = new Camera(this.canvas);
  effects = new Effects();
  gestures = new Gestures(this);
  /** @type {Picture | null} */
  picture = null;
  /** @type {number | null} */
  selected = null;
  /** @type {(id: number | null) => void} */
  on_select = () => {};
  #resting = new RestingLayer();
  #follow = find("follow", HTMLInputElement);
  #wants_fit = true;
  #scheduled = false;
  #fade_timer = 0;

  constructor() {
    element("fit").addEventListener("click", () => this.fit());
    element("zoom-in").addEventListener("click", () => this.zoom(BUTTON_ZOOM));
    element("zoom-out").addEventListener("click", () => this.zoom(1 / BUTTON_ZOOM));
    element("zoom-body").addEventListener("click", () => this.#zoom_to_selected());
    for (const id of ["ghost", "joints", "contacts", "follow"]) element(id).addEventListener("change", () => this.redraw());
    new ResizeObserver(() => this.redraw()).observe(this.canvas);
  }

  /** A's, or B's where A has none. */
  get scene() {
    return this.picture?.scene ?? this.picture?.ghost ?? null;
  }

  get selected_body() {
    if (this.selected === null) return null;
    return this.scene?.bodies.get(this.selected) ?? this.picture?.ghost?.bodies.get(this.selected) ?? null;
  }

  /** @returns {View} */
  get view() {
    return { center: this.camera.center, scale: this.camera.scale };
  }

  /** For when the next picture is of another world. Without a view, that is fitted. @param {View} [view] */
  look_from(view) {
    Object.assign(this.camera, view);
    this.#wants_fit = !view;
  }

  /** @param {Picture} picture */
  show(picture) {
    this.picture = picture;
    this.effects.add(picture.impacts);
    if (this.#wants_fit) this.fit();
    this.redraw();
  }

  fit() {
    this.#follow.checked = false;
    this.#wants_fit = !this.scene;
    if (this.scene) this.camera.fit(level_bounds(this.scene));
    this.redraw();
  }

  /** @param {number} factor @param {Point} [pixel] What stays in place. By default the middle. */
  zoom(factor, pixel = this.camera.to_pixel(this.camera.center)) {
    this.camera.zoom(factor, pixel);
    this.redraw();
  }

  /** @param {Point} point @param {Point} pixel */
  pan(point, pixel) {
    this.#follow.checked = false;
    this.camera.pin(point, pixel);
  }

  redraw() {
    if (this.#scheduled) return;
    this.#scheduled = true;
    clearTimeout(this.#fade_timer);
    requestAnimationFrame(() => {
      this.#scheduled = false;
      this.effects.fade();
      if (this.picture) this.#draw(this.picture);
      if (this.effects.flashes.length) this.#fade_timer = setTimeout(() => this.redraw(), MS_BETWEEN_FADES);
    });
  }

  #zoom_to_selected() {
    if (this.selected_body) this.camera.fit(bounds([this.selected_body]), BODY_SHARE);
    this.redraw();
  }

  /** @param {Picture} picture */
  #draw({ scene, ghost, differing }) {
    const selected = this.selected_body;
    if (selected && this.#follow.checked) this.camera.center = { x: selected.transform.x, y: selected.transform.y };
    const bodies = [...(scene?.bodies.values() ?? [])];
    const rests = (/** @type {Body} */ { awake, member }) => (!awake || member.type === "static") && !differing.has(member.id);
    this.#resting.update(this.camera, bodies.filter(rests));

    const painter = new Painter(this.canvas, this.camera, this.effects.shake());
    painter.layer(this.#resting.canvas);
    set_text("scale", `grid ${Number(painter.cell.toPrecision(1))} m`);
    for (const body of bodies) if (!rests(body)) painter.body(body, differing.has(body.member.id));
    if (ghost && checked("ghost")) {
      // A body that agrees would only hide its twin.
      for (const [id, body] of ghost.bodies) {
        if (!scene || differing.has(id)) painter.outline(body, COLORS.ghost, 1, { fill: COLORS.ghost + "1f", dashed: true });
      }
    }
    if (scene && checked("joints")) painter.joints(joints_of(scene), COLORS.joint, 1);
    if (scene && checked("contacts")) painter.contacts(contacts_of(scene), COLORS.contact, 2.5);
    if (scene && selected) highlight_links(painter, scene, selected.member.id);
    if (selected) painter.outline(selected, COLORS.selected, 2);
    this.effects.draw(painter);
    const { arrow } = this.gestures;
    if (arrow) painter.arrow(arrow.from, arrow.to);
  }
}

/** A body's joints and contacts, and the bodies at their other ends. @param {Painter} painter @param {Scene} scene @param {number} id */
function highlight_links(painter, scene, id) {
  const { joints, contacts } = links_of(scene, id);
  for (const [links, color] of /** @type {const} */ ([[contacts, COLORS.contact], [joints, COLORS.joint]])) {
    for (const other of new Set(links.flatMap(({ bodies }) => bodies))) {
      const body = scene.bodies.get(other);
      // The outline of a whole level would drown the rest.
      if (body && other !== id && body.member.type !== "static") painter.outline(body, color, 1.5);
    }
  }
  painter.joints(joints, COLORS.joint, 3);
  painter.contacts(contacts, COLORS.contact, 4);
}
