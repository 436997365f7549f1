/** @import {Frame, Picture, Run, Runs, Source, Span} from "#viewer/types.js" */
import { differing_bodies, largest_difference } from "#viewer/compare.js";
import { clamp } from "#viewer/dom.js";
import { decode_scene } from "#viewer/scene.js";

/** @param {Run | null} run @returns {Map<number, Frame>} */
const by_tick = (run) => new Map(run?.frames.map((frame) => [frame.tick, frame]));

/**
 * The frames that `rewind-cli view` put in the page. A run may lack some ticks; none is made up.
 * @implements {Source}
 */
export class FileSource {
  /** @type {number[]} */
  #impacts = [];

  /** @param {Runs} boot */
  constructor(boot) {
    const { from, to, a, b } = boot;
    this.boot = boot;
    this.hz = boot.hz;
    this.runs = [by_tick(a), by_tick(b)];
    /** The ticks that either run has, rising. */
    this.ticks = [...new Set(this.runs.flatMap((run) => [...run.keys()]))].sort((x, y) => x - y);
    /** @type {Span} */
    this.span = { from, to, keyframes: a.keyframes, inputs: [...a.inputs, ...(b?.inputs ?? [])] };
    /** Where the failure is, if there is one. @type {number | null} */
    this.opening = boot.summary.tick ?? boot.summary.hidden_tick ?? (boot.summary.reason ? to : null);
    this.cursor = clamp(this.opening ?? from, from, to);
  }

  /** Each run's scene, if it has that tick. @param {number} tick */
  scenes(tick) {
    return this.runs.map((run) => run.get(tick)).map((frame) => (frame ? decode_scene(frame, this.boot) : null));
  }

  /** The body to select if `diff` names none that is drawn, and none differs. @returns {number | null} */
  get suspect() {
    return null;
  }

  /** What differs most at a tick, and both values. @param {number} tick */
  largest_difference(tick) {
    const [a, b] = this.scenes(tick);
    return a && b ? largest_difference(a, b) : null;
  }

  at_end() {
    return this.cursor >= this.span.to;
  }

  restart() {
    return this.seek(this.span.from);
  }

  /** @param {number} tick */
  async seek(tick) {
    this.cursor = clamp(tick, this.span.from, this.span.to);
  }

  /** Steps over the ticks that neither run has. @param {number} ticks */
  step(ticks) {
    const target = this.cursor + ticks;
    if (ticks < 0) return this.seek(this.#at_or_before(target) ?? target);
    return this.advance((this.ticks.find((tick) => tick >= target) ?? target) - this.cursor);
  }

  /** @param {number} ticks */
  async advance(ticks) {
    const end = Math.min(this.cursor + ticks, this.span.to);
    while (this.cursor < end) this.#impacts = this.#impacts.concat(this.runs[0].get(++this.cursor)?.impacts ?? []);
  }

  /** @returns {Promise<Picture>} */
  async picture() {
    const [scene, ghost] = this.scenes(this.#at_or_before(this.cursor) ?? this.cursor);
    const differing = scene && ghost ? differing_bodies(scene, ghost, this.boot.summary.body) : new Map();
    return { tick: this.cursor, span: this.span, scene, ghost, differing, impacts: this.#impacts.splice(0) };
  }

  /** @param {number} target */
  #at_or_before(target) {
    return this.ticks.findLast((tick) => tick <= target);
  }
}
