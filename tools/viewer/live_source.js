/** @import {Catalog, Frame, Picture, Source, Span, Status} from "#viewer/types.js" */
import { clamp } from "#viewer/dom.js";
import { decode_scene, place_bodies } from "#viewer/scene.js";

/** A GET, or a POST if there is a body. Throws the server's own message. @param {string} path @param {object} [body] */
export async function request(path, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, { cache: "no-store", ...(body && post) }).catch(() => {
    throw new Error("The server does not answer. Start rewind-cli serve again, then reload this page.");
  });
  if (!response.ok) throw new Error((await response.json()).message);
  return response;
}

/**
 * One world of `rewind-cli serve`. It asks for nothing that the status says would be refused.
 * @implements {Source}
 */
export class LiveSource {
  /** The draw buffer of the tick shown, as the server sent it. */
  instances = new Float32Array();
  /** @type {Catalog} */
  #catalog = { casts: {}, shapes: {} };
  /** The tick that playback has just left, if it has. @type {number | null} */
  #played_from = null;
  /** Whether `status` is the answer to the latest job. */
  #fresh = false;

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
    const from = this.status.preview_tick;
    await this.#post("advance", { ticks });
    this.#played_from = from;
  }

  /** A fork is made at the server's cursor, which another client may have moved. */
  async check_unmoved() {
    /** @type {Status} */
    const now = await (await request(this.path)).json();
    if (now.epoch === this.status.epoch && now.preview_tick === this.status.preview_tick) return;
    this.status = now;
    throw new Error("Another client moved this world, so nothing was changed.");
  }

  async fork() {
    if (this.dead_end) await this.#post("rewind", { tick: this.status.tick });
    if (this.status.can_confirm) await this.#post("confirm");
  }

  /** Forks if in the past, and runs the tick in which the command applies. @param {object} command */
  async act(command) {
    if (!this.in_past) await this.seek(this.status.tick);
    await this.#post("commands", { ...command, fork: this.in_past });
    await this.advance(1);
  }

  /** @returns {Promise<Picture>} */
  async picture() {
    if (!this.#fresh) this.status = await (await request(this.path)).json();
    const { preview_tick: tick, window_from } = this.status;
    const since = this.#played_from;
    this.#fresh = false;
    this.#played_from = null;

    const query = new URLSearchParams();
    for (const cast of Object.keys(this.#catalog.casts)) query.set("cast", cast);
    if (since !== null && since >= window_from && since < tick) query.set("since", String(since));
    const snapshots = `${this.path}/snapshots`;
    /** @type {[Span, Frame & Partial<Catalog>, ArrayBuffer]} */
    const [span, frame, buffer] = await Promise.all([
      request(snapshots).then((response) => response.json()),
      request(`${snapshots}/${tick}/frame?${query}`).then((response) => response.json()),
      request(`${snapshots}/${tick}/instances`).then((response) => response.arrayBuffer()),
    ]);

    if (frame.casts && frame.shapes) this.#catalog = { casts: frame.casts, shapes: frame.shapes };
    const scene = decode_scene(frame, this.#catalog);
    this.instances = new Float32Array(buffer);
    place_bodies(scene, this.instances);
    return { tick, span, scene, ghost: null, differing: new Map(), impacts: since === null ? [] : frame.impacts };
  }

  /** @param {string} route */
  async #post(route, body = {}) {
    this.#fresh = false;
    this.status = await (await request(`${this.path}/${route}`, body)).json();
    this.#fresh = true;
  }
}
