/** @import {Catalog, Frame, Picture, Source, Span, Status} from "#viewer/types.js" */
import { clamp } from "#viewer/dom.js";
import { decode_bytes, decode_scene, place_bodies } from "#viewer/scene.js";

/** @typedef {{status: Status, span: Span, frame: Frame, preset: string, instances: string} & Partial<Catalog>} Answer */
/** @typedef {{id: number, revision: number, tick: number}} Place A tick of one branch of one world. */

export const STOPPED = "The server has stopped. Start rewind-cli serve again, then reload this page.";

/** A GET, or a POST if there is a body. Throws the server's own message. @param {string} path @param {object} [body] */
export async function request(path, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, { cache: "no-store", ...(body && post) }).catch(() => {
    throw new Error(STOPPED);
  });
  if (!response.ok) throw new Error((await response.json()).message);
  return response;
}

/**
 * One world of `rewind-cli serve`.
 * @implements {Source}
 */
export class LiveSource {
  /** The draw buffer of the tick shown, as the server sent it. */
  instances = new Float32Array();
  /** What the scene that is shown was made from, if it is a preset. */
  preset = "";
  /** Of the last picture. @type {Place | null} */
  shown = null;
  /** @type {Catalog} */
  #catalog = { casts: {}, shapes: {} };
  /** What the latest job has fetched already, if it has. @type {Answer | null} */
  #answer = null;

  /** @param {Status} status */
  constructor(status) {
    this.status = status;
  }

  get hz() {
    return this.status.hz;
  }

  get path() {
    return `/worlds/${this.status.id}`;
  }

  get in_past() {
    return this.status.preview_tick < this.status.tick;
  }

  get can_act() {
    return !this.status.game && (this.in_past ? this.status.can_confirm : this.status.fault === "none");
  }

  /** A tick has failed, and there is no older one to go back to. */
  get dead_end() {
    return this.status.fault !== "none" && this.status.window_from === this.status.tick;
  }

  at_end() {
    return !this.in_past && !this.can_act;
  }

  restart() {
    return this.seek(this.status.window_from);
  }

  /** @param {number} tick */
  async seek(tick) {
    const target = clamp(tick, this.status.window_from, this.status.tick);
    if (target < this.status.tick) await this.#post("rewind", { tick: target });
    else if (this.status.state === "replaying") await this.#post("cancel");
  }

  /** @param {number} ticks */
  step(ticks) {
    return ticks < 0 ? this.seek(this.status.preview_tick + ticks) : this.advance(ticks);
  }

  /** @param {number} ticks */
  async advance(ticks) {
    if (this.at_end()) return;
    this.#answer = await this.#fetch_picture({ ticks: String(ticks), since: String(this.status.preview_tick) }, {});
  }

  /**
   * Forks if in the past, and with a command runs the tick in which that applies. The server refuses if it is no longer at `seen`.
   * @param {Place} seen @param {object | null} command
   * @param {boolean} [script] Whether the new branch follows it. By default, as the old one did.
   */
  async act({ revision, tick }, command, script) {
    await this.#post(`act?revision=${revision}&tick=${tick}`, { ...command, script });
    if (command) await this.advance(1);
  }

  /** @param {"undo" | "redo"} way */
  change_branch(way) {
    return this.#post(way);
  }

  /** @returns {Promise<Picture>} */
  async picture() {
    const { status, span, frame, preset, instances } = this.#answer ?? (await this.#fetch_picture({}));
    this.preset = preset;
    this.shown = { id: status.id, revision: status.revision, tick: frame.tick };
    this.#answer = null;
    const scene = decode_scene(frame, this.#catalog);
    this.instances = new Float32Array(decode_bytes(instances).buffer);
    place_bodies(scene, this.instances);
    return { tick: frame.tick, span, scene, ghost: null, differing: new Map(), impacts: frame.impacts };
  }

  /** @param {Record<string, string>} parameters @param {object} [body] */
  async #fetch_picture(parameters, body) {
    const [cast = ""] = Object.keys(this.#catalog.casts);
    /** @type {Answer} */
    const answer = await (await request(`${this.path}/picture?${new URLSearchParams({ ...parameters, cast })}`, body)).json();
    if (answer.casts && answer.shapes) this.#catalog = { casts: answer.casts, shapes: answer.shapes };
    this.status = answer.status;
    return answer;
  }

  /** @param {string} route */
  async #post(route, body = {}) {
    this.status = await (await request(`${this.path}/${route}`, body)).json();
  }
}
