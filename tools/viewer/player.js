/** @import {Picture, Source} from "#viewer/types.js" */
import { element, find, toast } from "#viewer/dom.js";

/** Playback that cannot keep up slows down, since a leap would make the next frame later still. */
const MAX_FRAME_SECONDS = 1 / 40;
const MAX_TICKS_AT_ONCE = 10000;

/** Plays a source. All that moves it goes through one queue, so answers never cross. */
export class Player {
  playing = false;
  /** True while the slider is held. */
  held = false;
  /** @type {((picture: Picture) => void)[]} */
  listeners = [];
  #queue = Promise.resolve();
  #queued = 0;
  /** The seek at the back of the queue, while a newer one can still replace it. @type {{tick: number} | null} */
  #waiting_seek = null;
  #ticks_due = 0;
  #last_frame = 0;
  #animation = 0;

  /** @param {Source} source */
  constructor(source) {
    this.source = source;
  }

  /** Does a job after those before it, then shows the result. @param {() => Promise<void> | void} job */
  run(job) {
    this.#waiting_seek = null;
    this.#count(+1);
    this.#queue = this.#queue.then(async () => {
      await this.#attempt(job);
      await this.#attempt(async () => {
        const picture = await this.source.picture();
        for (const listener of this.listeners) listener(picture);
      });
      this.#count(-1);
      // Waiting for the next animation frame would leave a slow source idle.
      if (this.playing) this.#play_what_is_due();
    });
  }

  /** @param {number} tick */
  seek(tick) {
    if (this.#waiting_seek) {
      this.#waiting_seek.tick = tick;
      return;
    }
    const seek = { tick };
    this.run(() => {
      if (this.#waiting_seek === seek) this.#waiting_seek = null;
      return this.source.seek(seek.tick);
    });
    this.#waiting_seek = seek;
  }

  /** @param {number} ticks */
  step(ticks) {
    this.pause();
    this.run(() => this.source.step(ticks));
  }

  /** Whether a job is waiting or under way. */
  get busy() {
    return this.#queued > 0;
  }

  toggle() {
    if (this.playing) return this.pause();
    this.run(() => (this.source.at_end() ? this.source.restart() : undefined));
    this.#set_playing(true);
    this.#last_frame = performance.now();
    this.#frame();
  }

  pause() {
    this.#set_playing(false);
    cancelAnimationFrame(this.#animation);
  }

  #frame() {
    this.#animation = requestAnimationFrame(() => this.#frame());
    this.#play_what_is_due();
  }

  #play_what_is_due() {
    if (this.busy) return;
    const now = performance.now();
    const seconds = Math.min((now - this.#last_frame) / 1000, MAX_FRAME_SECONDS);
    this.#last_frame = now;
    if (this.held) return;
    if (this.source.at_end()) return this.pause();
    this.#ticks_due += seconds * this.source.hz * Number(find("speed", HTMLSelectElement).value);
    const ticks = Math.floor(this.#ticks_due);
    this.#ticks_due -= ticks;
    if (ticks) this.run(() => this.source.advance(Math.min(ticks, MAX_TICKS_AT_ONCE)));
  }

  /** @param {() => Promise<void> | void} job */
  async #attempt(job) {
    try {
      await job();
    } catch (error) {
      this.pause();
      toast(error instanceof Error ? error.message : String(error), "error");
    }
  }

  /** @param {boolean} playing */
  #set_playing(playing) {
    this.playing = playing;
    element("play").setAttribute("aria-label", playing ? "Pause" : "Play");
  }

  /** @param {number} change */
  #count(change) {
    this.#queued += change;
    document.body.setAttribute("aria-busy", String(this.busy));
  }
}
