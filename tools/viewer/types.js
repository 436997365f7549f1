// What the program sends, and what the page makes of it. Units are metres, with y up.

/**
 * @typedef {{x: number, y: number}} Point
 *
 * @typedef {{left: number, right: number, bottom: number, top: number}} Box
 * @typedef {{box: Box, is_round: boolean}} Region A box, or the circle in it.
 *
 * @typedef {({kind: "circle", center: number[], radius: number} | {kind: "polygon" | "capsule" | "edge" | "chain", points: number[], radius?: number})
 *   & {sensor: boolean, density: number, friction: number, restitution: number}} Fixture
 *
 * @typedef {object} Member What rarely changes about a body.
 * @property {number} id
 * @property {string} name
 * @property {"static" | "kinematic" | "dynamic"} type
 * @property {string} shape A key of `shapes`.
 * @property {number} mass
 * @property {true} [disabled]
 *
 * @typedef {{id: number, name: string, type: string, bodies: number[]}} JointMember
 * @typedef {JointMember & {points: Point[], force: Point, torque: number}} Joint The reaction is on its second body.
 * @typedef {{bodies: number[], point: Point | null, impulse: number}} Contact One point of it. A sensor's has none.
 *
 * @typedef {{bodies: Member[], joints: JointMember[]}} Cast
 * @typedef {{casts: Record<string, Cast>, shapes: Record<string, Fixture[]>}} Catalog
 *
 * @typedef {object} Frame One tick, as it is sent.
 * @property {number} tick
 * @property {string} digest
 * @property {string} cast A key of `casts`.
 * @property {string} poses Base64, like the next two; scene.js has the layouts.
 * @property {string} joints
 * @property {string | null} contacts Null if the tick does not replay. Joints' reactions are then NaN.
 * @property {number[]} impacts x, y, impulse, ...
 * @property {number} [scene] Changes with each switch of preset, after which ids mean other bodies.
 * @property {true} [logged] It is from a log, so a body has only a position, and an angle or NaN.
 *
 * @typedef {object} Body
 * @property {Member} member
 * @property {Fixture[]} fixtures
 * @property {Float32Array} values In the order of FIELDS.
 * @property {Uint32Array} bits The same memory.
 * @property {boolean} awake
 * @property {boolean} frozen
 * @property {Point & {cos: number, sin: number}} transform Where to draw it.
 * @property {boolean} is_logged
 * @property {string[][]} [texts] The names and values that a log has of it, or would have.
 *
 * @typedef {{frame: Frame, cast: Cast, bodies: Map<number, Body>}} Scene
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
 * @property {string} file
 * @property {"live" | "replaying"} state
 * @property {string} fault
 * @property {string} [fault_message]
 * @property {number} [fault_body]
 * @property {string} [stopped]
 * @property {number} undos
 * @property {number} redos
 * @property {number} revision
 * @property {string} digest
 * @property {boolean} can_confirm
 * @property {boolean} game
 * @property {number} tick
 * @property {number} preview_tick
 * @property {number} window_from
 * @property {number} epoch
 * @property {number} restore_steps
 * @property {number} hz
 * @property {number} first_tick Of the whole branch.
 * @property {number} window How many ticks history can reach back.
 * @property {"none" | "on" | "off"} script Whether any of it is left after the tick shown, and is followed.
 *
 * @typedef {object} Summary What went wrong, as `diff` or `sweep` says it.
 * @property {string} reason Empty if nothing did.
 * @property {string} text
 * @property {string} filter The options that leave bodies out of the verdict, if any.
 * @property {number | null} tick
 * @property {boolean} has_diverged
 * @property {number | null} hidden_tick
 * @property {number | null} body
 * @property {Record<string, string | undefined> | null} culprit The result line's keys for the value at fault.
 * @property {number} [tolerance]
 * @property {string[][]} about Keys and values.
 * @property {string[][]} next_steps Purposes and commands.
 *
  * @typedef {object} LogComparison How two runs differ at a tick, if one is a log.
 * @property {number} [error] The largest. There is none for a NaN, or if the tick fails and no two numbers are why.
 * @property {boolean} has_nan
 * @property {number} failing How many values differ.
 * @property {number} tolerated How many more do, by no more than the tolerance.
 * @property {[number | null, ...string[]][]} rows The id, body, name, field, A, B and ULPs of the first few.
 * @property {[number, string][]} fields The id and field of each failing value that is of a drawn body.
 *
 * @typedef {[number, number, ...string[]]} LoggedValues A body's id, an index of `field_lists`, and its values.
 * @typedef {{tick: number, values: (LoggedValues[] | null)[], compared?: LogComparison, refusal?: string}} LoggedTick
 *
 * @typedef {{name: string, last_tick: number, frames: Frame[], keyframes: number[], inputs: number[]}} Run
 * @typedef {Catalog & {hz: number, from: number, to: number, a: Run, b: Run | null, summary: Summary}} Runs
 * @typedef {{mode: "serve", presets: string[]}} ServeBoot
 * @typedef {{mode: "summary", summary: Summary}} SummaryBoot
 * @typedef {Runs & {mode: "view"}} ViewBoot
 * @typedef {Runs & {mode: "logs", opening: number, ticks: LoggedTick[], field_lists: string[][]}} LogBoot
 */

export {};
