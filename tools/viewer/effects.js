/** @import {Painter} from "#viewer/painter.js" */
import { checked, clamp } from "#viewer/dom.js";
import { COLORS } from "#viewer/palette.js";

const FLASH_MS = 320;
const MAX_FLASHES = 64;
const MS_BETWEEN_SOUNDS = 60;

/** The flash, shake and sound of impacts. None of it touches the simulation. */
export class Effects {
  /** `strength` and `life` run from 0 to 1. @type {{x: number, y: number, strength: number, life: number, born: number}[]} */
  flashes = [];
  /** @type {AudioContext | undefined} */
  #audio;
  #last_sound = 0;

  /** @param {number[]} impacts x, y, impulse, ... */
  add(impacts) {
    let loudest = 0;
    for (let i = 0; i < impacts.length; i += 3) {
      const strength = clamp(Math.log10(1 + impacts[i + 2]) / 2, 0.1, 1);
      this.flashes.push({ x: impacts[i], y: impacts[i + 1], strength, life: 1, born: performance.now() });
      loudest = Math.max(loudest, strength);
    }
    this.flashes = this.flashes.slice(-MAX_FLASHES);
    if (loudest && checked("sound")) this.#thud(loudest);
  }

  fade() {
    for (const flash of this.flashes) flash.life = 1 - (performance.now() - flash.born) / FLASH_MS;
    this.flashes = this.flashes.filter((flash) => flash.life > 0);
  }

  /** An offset in pixels. */
  shake() {
    const size = checked("shake") ? 12 * Math.max(0, ...this.flashes.map((f) => f.strength * f.life)) : 0;
    return { x: size * (Math.random() - 0.5), y: size * (Math.random() - 0.5) };
  }

  /** @param {Painter} painter */
  draw(painter) {
    for (const flash of this.flashes) {
      painter.pen.globalAlpha = 0.7 * flash.life ** 2;
      painter.dot(flash, COLORS.impact, 4 + 26 * flash.strength * (1.2 - flash.life));
    }
    painter.pen.globalAlpha = 1;
  }

  /** @param {number} strength */
  #thud(strength) {
    if (performance.now() - this.#last_sound < MS_BETWEEN_SOUNDS) return;
    this.#last_sound = performance.now();
    const audio = (this.#audio ??= new AudioContext());
    const end = audio.currentTime + 0.14;
    const tone = new OscillatorNode(audio, { type: "triangle" });
    const volume = new GainNode(audio);
    tone.frequency.setValueAtTime(260 - 140 * strength, audio.currentTime).exponentialRampToValueAtTime(50, end);
    volume.gain.setValueAtTime(0.35 * strength, audio.currentTime).exponentialRampToValueAtTime(0.001, end);
    tone.connect(volume).connect(audio.destination);
    tone.start();
    tone.stop(end);
  }
}
