/** @import {Stage} from "#viewer/stage.js" */
/** @import {Body, Picture} from "#viewer/types.js" */
import { ulps } from "#viewer/compare.js";
import { element, find, heading_row, row, set_text } from "#viewer/dom.js";
import { show_fixtures, show_links } from "#viewer/parts.js";
import { FIELDS, format_float, label } from "#viewer/scene.js";

/** @param {Body} body */
function describe({ member, fixtures, awake, frozen, is_logged }) {
  if (is_logged) return "as logged";
  const activity = member.disabled ? "disabled" : member.type === "static" ? "" : awake ? "awake" : "asleep";
  const state = frozen && !member.disabled ? "frozen" : [member.type, activity].filter(Boolean).join(", ");
  const kinds = [...new Set(fixtures.map((fixture) => fixture.kind))].join(", ");
  const shapes = fixtures.length === 1 ? kinds : `${fixtures.length} fixtures${kinds && ` (${kinds})`}`;
  const mass = member.mass ? [`${format_float(Math.fround(member.mass))} kg`] : [];
  return [state, shapes, ...mass].join(" · ");
}

/** @param {Body} body */
function value_rows({ values, bits }) {
  return FIELDS.map((name, i) => row(name, [format_float(values[i]), `0x${bits[i].toString(16).padStart(8, "0")}`]));
}

/** @param {Body} a @param {Body} b */
function comparison_rows(a, b) {
  const rows = FIELDS.map((name, i) => {
    const differs = a.bits[i] !== b.bits[i];
    const apart = differs ? String(ulps(a.bits[i], b.bits[i])) : "";
    const made = row(name, [format_float(a.values[i]), format_float(b.values[i]), apart]);
    made.classList.toggle("differs", differs);
    return made;
  });
  return [heading_row(["", "A", "B", "ULPs"]), ...rows];
}

/** A log's own names and digits. @param {(Body | undefined)[]} sides @param {string[]} differing */
function logged_rows(sides, differing) {
  const texts = sides.map((body) => new Map(body?.texts?.map(([name, text]) => [name.toLowerCase(), text])));
  const names = new Map(sides.flatMap((body) => body?.texts ?? []).map(([name]) => [name.toLowerCase(), name]));
  const rows = [...names].map(([key, name]) => {
    const made = row(name, texts.map((side) => side.get(key) ?? "absent"));
    made.classList.toggle("differs", differing.some((field) => field.toLowerCase() === key));
    return made;
  });
  return sides.length > 1 ? [heading_row(["", "A", "B"]), ...rows] : rows;
}

/** @param {Picture} picture @param {Body | undefined} a @param {Body | undefined} b */
function field_rows({ scene, ghost, differing }, a, b) {
  const only = a ?? b;
  if (!only) return [];
  const logged = [a, b].filter((body) => body?.texts);
  const is_compared = scene && ghost && [a, b].every((body) => !body || body.texts);
  if (logged.length) return logged_rows(is_compared ? [a, b] : logged, differing.get(only.member.id) ?? []);
  return a && b ? comparison_rows(a, b) : value_rows(only);
}

/** @param {Picture} picture @param {Body | undefined} a @param {Body | undefined} b */
function caption({ scene, ghost }, a, b) {
  const [first, second] = [a && describe(a), b && describe(b)];
  if (scene && ghost && Boolean(a) !== Boolean(b)) return `Only ${a ? "A" : "B"} has it: ${first ?? second}`;
  if (!second || first === second) return first ?? "It does not exist at this tick.";
  return first ? `A: ${first}. B: ${second}.` : `B: ${second}`;
}

/** The selected body's fields and parts, and the menu that selects one without the pointer. */
export class Inspector {
  #menu = find("body", HTMLSelectElement);
  #casts = "";
  hint = "Click a body, or choose one here.";
  /** @type {(() => void)[]} */
  listeners = [];

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    stage.on_select = (id) => this.select(id);
    this.#menu.addEventListener("change", () => this.select(this.#menu.value ? Number(this.#menu.value) : null));
  }

  /** @param {number | null} id */
  select(id) {
    this.stage.selected = id;
    this.stage.redraw();
    if (this.stage.picture) this.show(this.stage.picture);
    for (const listener of this.listeners) listener();
  }

  /** @param {Picture} picture */
  show(picture) {
    const id = this.stage.selected;
    const [a, b] = [picture.scene, picture.ghost].map((scene) => (id === null ? undefined : scene?.bodies.get(id)));
    const only = a ?? b;
    this.#fill_menu(picture);
    const value = only ? String(id) : "";
    if (this.#menu.value !== value) this.#menu.value = value;
    set_text("about", id === null ? this.hint : caption(picture, a, b));
    element("fields").replaceChildren(...field_rows(picture, a, b));
    element("body-actions").hidden = !only;
    show_fixtures(a?.is_logged ? undefined : a, b?.is_logged ? undefined : b);
    show_links(picture.scene, a?.is_logged ? undefined : a, (other) => this.select(other));
  }

  /** @param {Picture} picture */
  #fill_menu({ scene, ghost }) {
    const casts = `${scene?.frame.cast} ${ghost?.frame.cast}`;
    if (casts === this.#casts) return;
    this.#casts = casts;
    this.#menu.replaceChildren(new Option("No body", ""));
    for (const [id, { member }] of new Map([...(ghost?.bodies ?? []), ...(scene?.bodies ?? [])])) {
      this.#menu.add(new Option(label(member), String(id)));
    }
  }
}
