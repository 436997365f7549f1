// What the program sends, and what the page makes of it. Units are metres, with y up.

/**
 * @typedef {{x: number, y: number}} Point
 *
 * @typedef {{kind: "circle", center: number[], radius: number, sensor: boolean}
 *   | {kind: "polygon" | "edge" | "chain", points: number[], sensor: boolean}} Fixture
 *
 * @typedef {object} Member What rarely changes about a body.
 * @property {number} id
 * @property {string} name
 * @property {"static" | "kinematic" | "dynamic"} type
 * @property {string} shape A key of `shapes`.
 * @property {number} mass
 *
 * @typedef {{casts: Record<string, Member[]>, shapes: Record<string, Fixture[]>}} Catalog
 *
 * @typedef {object} Frame One tick, as it is sent.
 * @property {number} tick
 * @property {string} digest
 * @property {string} cast A key of `casts`.
 * @property {string} poses Base64; scene.js has the layout.
 * @property {{type: string, points: number[]}[]} joints
 * @property {number[]} contacts x, y, ...
 * @property {number[]} impacts x, y, impulse, ...
 *
 * @typedef {object} Body
 * @property {Member} member
 * @property {Fixture[]} fixtures
 * @property {Float32Array} values In the order of FIELDS.
 * @property {Uint32Array} bits The same memory.
 * @property {boolean} awake
 * @property {boolean} frozen
 * @property {Point & {cos: number, sin: number}} transform Where to draw it.
 *
 * @typedef {{frame: Frame, bodies: Map<number, Body>}} Scene
 *
 * @typedef {{from: number, to: number, keyframes: number[], inputs: number[]}} Span
 *
 * @typedef {object} Picture All that the page shows of one tick.
 * @property {number} tick
 * @property {Span} span
 * @property {Scene | null} scene
 * @property {Scene | null} ghost The other run.
 * @property {Map<number, string[]>} differing The fields that differ, by body id.
 * @property {number[]} impacts Those that playback has just passed.
 *
 * @typedef {object} Source What the player plays.
 * @property {number} hz
 * @property {() => Promise<Picture>} picture
 * @property {(tick: number) => Promise<void>} seek
 * @property {(ticks: number) => Promise<void>} step Backwards if negative.
 * @property {(ticks: number) => Promise<void>} advance
 * @property {() => boolean} at_end Whether `advance` can go no further.
 * @property {() => Promise<void>} restart What Play does at the end.
 *
 * @typedef {object} Status The part of a world's status that the page reads.
 * @property {number} id
 * @property {string} name
 * @property {"live" | "replaying"} state
 * @property {string} fault
 * @property {string} [fault_message]
 * @property {boolean} can_confirm
 * @property {boolean} game
 * @property {number} tick
 * @property {number} preview_tick
 * @property {number} window_from
 * @property {number} epoch
 * @property {number} restore_steps
 * @property {number} hz
 *
 * @typedef {{name: string, frames: Frame[], keyframes: number[], inputs: number[]}} Run
 * @typedef {{tick: number, cause: string, text: string}} Divergence
 * @typedef {{mode: "serve", presets: string[]}} ServeBoot
 * @typedef {Catalog & {mode: "view", hz: number, from: number, to: number, a: Run, b: Run | null,
 *   divergence: Divergence | null}} ViewBoot
 */

export {};
