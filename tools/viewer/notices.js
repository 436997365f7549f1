// What the playground says of its state, and of a fork.

/** @import {LiveSource} from "#viewer/live_source.js" */
/** @import {Status} from "#viewer/types.js" */

/** @param {LiveSource} source */
export function notice({ status, in_past, can_act, dead_end }) {
  if (in_past && can_act) return `Watching the past. Acting here forks at tick ${status.preview_tick}.`;
  if (status.game) return "This is a game's recording: it can be watched, but not changed.";
  if (dead_end) return `The world stopped: ${status.fault_message} — fork here to go on.`;
  if (status.fault !== "none") return `The world stopped: ${status.fault_message} — scrub back and fork to go on.`;
  return in_past ? "Watching the past." : "";
}

/** @param {Status} status Before the fork. @param {boolean | undefined} keeps_script Undefined if there is no choice. */
export function fork_news({ preview_tick, tick }, keeps_script) {
  const gone = `The old future, up to tick ${tick}, is gone`;
  if (keeps_script === undefined) return `Forked at tick ${preview_tick}. ${gone}.`;
  if (!keeps_script) return `Forked at tick ${preview_tick}, without the script. ${gone}, and no scripted input will run.`;
  return `Forked at tick ${preview_tick}, with the script. ${gone}, but the script's inputs will run again, so the same things may happen.`;
}
