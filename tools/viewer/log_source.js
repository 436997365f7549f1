/** @import {LogBoot, Picture, Point} from "#viewer/types.js" */
import { checked, clamp } from "#viewer/dom.js";
import { FileSource } from "#viewer/file_source.js";
import { position_at } from "#viewer/scene.js";

/** The ticks of a log, alone or beside another run. It is only ever at a tick that was logged. */
export class LogSource extends FileSource {
  /** @type {{id: number, is_flipped: boolean, paths: Point[][]} | null} */
  #trails = null;

  /** @param {LogBoot} boot */
  constructor(boot) {
    super(boot);
    this.field_lists = boot.field_lists;
    this.logged = new Map(boot.ticks.map((logged) => [logged.tick, logged]));
    this.ticks = [...this.logged.keys()];
    if (this.opening !== null || boot.opening > boot.from) this.opening = boot.opening;
    this.cursor = this.#nearest(boot.opening);
  }

  /** That of the largest tolerated error, or the only one. */
  get suspect() {
    const bodies = this.boot.casts?.[this.runs[0].get(this.cursor)?.cast ?? ""]?.bodies ?? [];
    return this.logged.get(this.cursor)?.compared?.rows[0]?.[0] ?? (bodies.length === 1 ? bodies[0].id : null);
  }

  /** After the first row, the rest are in the order of their errors. @param {number} tick */
  largest_difference(tick) {
    const { failing = 0, rows = [] } = this.logged.get(tick)?.compared ?? {};
    if (failing < 2) return null;
    const [, body, name, field, a, b] = rows[1];
    return [`${name || body} ${field}`.trim(), a, b];
  }

  /** @param {number} tick */
  async seek(tick) {
    this.cursor = this.#nearest(tick);
  }

  /** Counts logged ticks. @param {number} ticks */
  async step(ticks) {
    this.cursor = this.ticks[clamp(this.ticks.indexOf(this.cursor) + ticks, 0, this.ticks.length - 1)];
  }

  /** @param {number} ticks */
  advance(ticks) {
    return this.step(ticks);
  }

  /** @returns {Promise<Picture>} */
  async picture() {
    const logged = this.logged.get(this.cursor);
    const [scene, ghost] = this.scenes(this.cursor);
    [scene, ghost].forEach((side, i) => {
      for (const [id, list, ...texts] of logged?.values[i] ?? []) {
        const body = side?.bodies.get(id);
        if (body) body.texts = this.field_lists[list].map((name, place) => [name, texts[place]]);
      }
      for (const { transform } of (checked("flip") && side?.bodies.values()) || []) Object.assign(transform, { y: -transform.y, sin: -transform.sin });
    });
    /** @type {Map<number, string[]>} */
    const differing = new Map();
    for (const [id, field] of logged?.compared?.fields ?? []) differing.set(id, [...(differing.get(id) ?? []), field]);
    return { tick: this.cursor, span: this.span, scene, ghost, differing, impacts: [] };
  }

  /** Where each side has a body, through all of the page's ticks. @param {number} id */
  trails_of(id) {
    const is_flipped = checked("flip");
    if (this.#trails?.id !== id || this.#trails.is_flipped !== is_flipped) {
      const places = new Map(Object.entries(this.boot.casts).map(([key, { bodies }]) => [key, bodies.findIndex((member) => member.id === id)]));
      const paths = this.runs.map((run) =>
        [...run.values()].flatMap((frame) => {
          const place = places.get(frame.cast) ?? -1;
          if (place < 0) return [];
          const { x, y } = position_at(frame, place);
          return [{ x, y: is_flipped ? -y : y }];
        }),
      );
      this.#trails = { id, is_flipped, paths };
    }
    return this.#trails.paths;
  }

  /** @param {number} target */
  #nearest(target) {
    const tick = clamp(target, this.span.from, this.span.to);
    return this.ticks.reduce((best, other) => (Math.abs(other - tick) < Math.abs(best - tick) ? other : best));
  }
}
