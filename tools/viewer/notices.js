// What the playground says of its state, and of a change.

/** @import {LiveSource} from "#viewer/live_source.js" */
/** @import {Scene, Status} from "#viewer/types.js" */
import { label } from "#viewer/scene.js";

/** Empty at a healthy present. @param {LiveSource} source @param {Scene | null} scene */
export function notice({ status, in_past, can_act, dead_end }, scene) {
  if (in_past && can_act) return `Watching the past. Acting here forks at tick ${status.preview_tick}.`;
  const ending = status.stopped ? ` Its run stopped early (${status.stopped}) at tick ${status.tick}.` : "";
  if (status.game) return `This is a game's recording: it can be watched, but not changed.${ending}`;
  if (status.fault === "none") return in_past ? "Watching the past." : "";
  const member = scene?.bodies.get(status.fault_body ?? -1)?.member;
  const way_out = dead_end ? "Fork here" : "Scrub back and fork";
  return `${member ? `${label(member)} stopped the world` : "The world stopped"}: ${status.fault_message} ${way_out} to go on.`;
}

/** @param {Status} status Before the fork. @param {boolean | undefined} keeps_script Undefined if there is no choice. */
export function fork_news({ preview_tick, tick }, keeps_script) {
  const forked = `Forked at tick ${preview_tick}`;
  const undo = preview_tick < tick ? ` Undo fork brings back the old future, up to tick ${tick}.` : "";
  if (keeps_script === undefined) return `${forked}.${undo}`;
  if (!keeps_script) return `${forked}, without the script, so no scripted input will run.${undo}`;
  return `${forked}, with the script. Its inputs will run again, so the same things may happen.${undo}`;
}

/** @param {Status} status After an undo or a redo. */
export const branch_news = ({ tick }) => `You are back on the branch whose present is tick ${tick}.`;

/** @param {string} preset */
export const switch_news = (preset) => `Switched to ${preset}. That ends the history: earlier ticks cannot be scrubbed to, though the download has them.`;
