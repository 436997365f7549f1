/** @import {Body, Picture, Point, Region, Scene} from "#viewer/types.js" */
import { Camera } from "#viewer/camera.js";
import { checked, element, find, set_text } from "#viewer/dom.js";
import { Effects } from "#viewer/effects.js";
import { bounds, box_around, corners, level_bounds, without_outliers } from "#viewer/geometry.js";
import { Gestures } from "#viewer/gestures.js";
import { RestingLayer } from "#viewer/layer.js";
import { outline_of } from "#viewer/outline.js";
import { Painter } from "#viewer/painter.js";
import { COLORS } from "#viewer/palette.js";
import { contacts_of, joints_of, links_of } from "#viewer/scene.js";

/** @typedef {{center: Point, scale: number}} View */

/** Flashes alone do not get every frame, or a large level would have no time left for new ticks. */
const MS_BETWEEN_FADES = 40;
const BUTTON_ZOOM = 1.5;
/** How much of the stage a body takes after a zoom to it. */
const BODY_SHARE = 0.3;
/** A selected body that reaches fewer pixels than this gets a ring, so that it can be found. */
const TINY = 4;
const RING = 13;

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
  /** Where an expectation wanted its body. @type {Region | null} */
  region = null;
  /** The paths of a body in A and in B. @type {(id: number) => Point[][]} */
  trails_of = () => [];
  #resting = new RestingLayer();
  #follow = find("follow", HTMLInputElement);
  #wants_fit = true;
  /** That of the last picture of this world. @type {number | undefined} */
  #scene_number;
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
    this.#scene_number = undefined;
  }

  /** @param {Picture} picture */
  show(picture) {
    this.picture = picture;
    this.effects.add(picture.impacts);
    const number = picture.scene?.frame.scene ?? this.#scene_number;
    const has_switched = number !== (this.#scene_number ?? number);
    this.#scene_number = number;
    if (has_switched) {
      this.gestures.cancel();
      this.on_select(null);
    }
    if (this.#wants_fit || has_switched) this.fit();
    this.redraw();
  }

  fit() {
    this.#follow.checked = false;
    this.#wants_fit = !this.scene;
    this.camera.fit(box_around(this.#level()));
    this.redraw();
  }

  /** Brings the selected body into view, on both sides and with the region, and as much of the level as leaves it visible. */
  reveal() {
    const { picture, selected_body: body, region, camera } = this;
    if (!picture || !body) return;
    const twins = [picture.scene, picture.ghost].flatMap((scene) => scene?.bodies.get(body.member.id) ?? []);
    const focus = [...corners(bounds(twins)), ...(region ? corners(region.box) : [])];
    camera.fit(box_around([...this.#level(), ...focus]));
    const is_alone = this.scene?.bodies.size === 1;
    if (body.fixtures.length && (is_alone || this.#is_tiny(body))) camera.fit(box_around(focus), region ? 1 : BODY_SHARE / 2);
    const { x, y } = twins.find(({ transform }) => Number.isFinite(transform.x + transform.y))?.transform ?? camera.center;
    // Zoom has a limit, which a body that was thrown far enough is beyond.
    if (!body.fixtures.length ? !camera.sees({ x, y }) : !corners(bounds([body])).some((corner) => camera.sees(corner))) camera.center = { x, y };
    this.redraw();
  }

  /** Points that enclose what Fit shows. A log has no scenery, so the selected body's trails stand for it. */
  #level() {
    const scenes = [this.scene, this.picture?.ghost].filter((scene, i) => i === 0 || this.scene?.frame.logged);
    const level = scenes.flatMap((scene) => (scene ? corners(level_bounds(scene)) : []));
    return [...level, ...without_outliers(this.#trails(), box_around(level))];
  }

  #trails() {
    return this.selected === null ? [] : this.trails_of(this.selected);
  }

  /** @param {Body} body */
  #is_tiny(body) {
    return outline_of(body.fixtures).reach * this.camera.scale < TINY;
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
  #draw(picture) {
    const { differing } = picture;
    // Beside a log, a recording is the one that has a level to draw.
    const leads_with_b = picture.scene?.frame.logged && picture.ghost && !picture.ghost.frame.logged;
    const [scene, ghost] = leads_with_b ? [picture.ghost, picture.scene] : [picture.scene, picture.ghost];
    const selected = this.selected_body;
    const { x = NaN, y = NaN } = selected?.transform ?? {};
    if (this.#follow.checked && Number.isFinite(x + y)) this.camera.center = { x, y };
    const bodies = [...(scene?.bodies.values() ?? [])];
    const rests = (/** @type {Body} */ { awake, member }) => (!awake || member.type === "static") && !differing.has(member.id);
    this.#resting.update(this.camera, bodies.filter(rests));

    const painter = new Painter(this.canvas, this.camera, this.effects.shake());
    painter.layer(this.#resting.canvas);
    set_text("scale", `grid ${Number(painter.cell.toPrecision(1))}${scene?.frame.logged ? "" : " m"}`);
    if (this.region) painter.region(this.region);
    const [trail = [], ghost_trail = []] = leads_with_b ? [...this.#trails()].reverse() : this.#trails();
    if (checked("ghost")) painter.line(ghost_trail, COLORS.ghost, 1, true);
    painter.line(trail, COLORS.dynamic + "99", 1);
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
    if (selected && !selected.is_logged) painter.outline(selected, COLORS.selected, 2, { dashed: selected.member.disabled });
    if (selected && this.#is_tiny(selected)) painter.circle(selected.transform, RING * painter.pixel, COLORS.selected);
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
