// What only `view` has: which ticks its runs hold, what went wrong, and how two runs differ.

/** @import {FileSource} from "#viewer/file_source.js" */
/** @import {Inspector} from "#viewer/inspector.js" */
/** @import {Player} from "#viewer/player.js" */
/** @import {Picture, Runs, Summary} from "#viewer/types.js" */
import { element, make, quick_button, set_notice, set_state, set_text, set_title } from "#viewer/dom.js";
import { connect_plot, measure } from "#viewer/plot.js";
import { label } from "#viewer/scene.js";
import { in_words, range_notice, show_summary, wanted_region } from "#viewer/summary.js";

const MAX_LISTED = 100;

/** @param {Runs} boot @param {Picture} picture */
function gap_notice({ a, b }, { tick, scene, ghost }) {
  const ended = [a, b].findIndex((run) => run && run.last_tick < tick);
  if (ended >= 0) return `${"AB"[ended]} (${[a, b][ended]?.name}) ends at tick ${[a, b][ended]?.last_tick}, so nothing is compared.`;
  // A log's table says what it lacks.
  if (document.body.classList.contains("logs")) return "";
  const shown = (scene ?? ghost)?.frame.tick;
  if (shown !== tick) {
    return `This file has no proven state for tick ${tick}.${shown === undefined ? "" : ` Showing tick ${shown}.`}`;
  }
  if (!b || (scene && ghost)) return "";
  return `${scene ? `B (${b.name})` : `A (${a.name})`} has no proven state for tick ${tick}, so nothing is compared.`;
}

/** @param {Picture} picture */
const poses_differ = ({ scene, ghost }) => scene?.frame.digest !== ghost?.frame.digest;

/** The badge. It is green only if `diff` finds nothing at all. @param {Summary} summary @param {Picture} picture */
function state_of({ reason, has_diverged, tick: failed_at, hidden_tick, filter }, picture) {
  const { scene, ghost, tick } = picture;
  if (!scene || !ghost) return "not compared";
  if (has_diverged && failed_at !== null && tick >= failed_at) return tick === failed_at || poses_differ(picture) ? "different" : "poses equal";
  if (hidden_tick !== null && tick >= hidden_tick) return "poses equal";
  if (reason) return tick === failed_at || failed_at === null ? in_words(reason) : "equal so far";
  if (hidden_tick !== null) return "equal so far";
  return filter ? "equal as filtered" : "identical";
}

/** @param {Summary} summary @param {Picture} picture */
function comparison({ hidden_tick, filter }, picture) {
  const { scene, ghost, tick, differing: { size } } = picture;
  if (!scene || !ghost) return "Nothing to compare at this tick.";
  const count = `${size} ${size === 1 ? "body differs" : "bodies differ"} at this tick${filter && ", with those that the filter leaves out"}`;
  if (size) return size > MAX_LISTED ? `${count}. The first ${MAX_LISTED}:` : `${count}:`;
  if (poses_differ(picture)) return "The digests differ at this tick, in state other than the bodies' motion.";
  return `The poses agree at this tick.${hidden_tick !== null && tick >= hidden_tick ? ` Hidden state first differs at tick ${hidden_tick}.` : ""}`;
}

/** @param {Inspector} inspector */
function list_differing(inspector) {
  const { picture, selected } = inspector.stage;
  if (!picture) return;
  const items = [...picture.differing].slice(0, MAX_LISTED).map(([id, fields]) => {
    const body = picture.scene?.bodies.get(id) ?? picture.ghost?.bodies.get(id);
    const button = quick_button(() => inspector.select(id), make("span", body ? label(body.member) : ""), make("span", fields.join(" ")));
    button.setAttribute("aria-pressed", String(id === selected));
    return make("li", button);
  });
  element("differing").replaceChildren(...items);
}

/** @param {FileSource} source @param {Player} player @param {Inspector} inspector */
export function connect_comparison(source, player, inspector) {
  const { summary } = source.boot;
  inspector.listeners.push(() => list_differing(inspector));
  player.listeners.push((picture) => {
    const state = state_of(summary, picture);
    set_state(state, state === "different" || picture.tick === summary.tick);
    set_text("hud-other", picture.ghost?.frame.digest ?? "–");
    set_text("comparison", comparison(summary, picture));
    list_differing(inspector);
  });
  connect_plot(source, player, measure(source));
}

/** @param {FileSource} source @param {Player} player @param {Inspector} inspector */
export function connect_report(source, player, inspector) {
  const { a, b, summary } = source.boot;
  const { stage } = inspector;
  const go_to_failure = () => {
    player.pause();
    player.seek(source.opening ?? source.cursor);
    player.run(() => {
      const { scene, ghost, differing } = stage.picture ?? {};
      const has = (/** @type {number | null} */ id) => id !== null && (scene?.bodies.has(id) || ghost?.bodies.has(id));
      inspector.select([summary.body, ...(differing?.keys() ?? []), source.suspect].find(has) ?? summary.body);
      stage.reveal();
    });
  };
  document.body.classList.toggle("diff", Boolean(b));
  set_title(b ? `A: ${a.name} against B: ${b.name}` : a.name);
  show_summary(summary, summary.tick === null ? null : source.largest_difference(summary.tick));
  stage.region = wanted_region(summary);
  element("first").hidden = source.opening === null;
  element("first").addEventListener("click", go_to_failure);
  player.listeners.push((picture) => set_notice(gap_notice(source.boot, picture) || range_notice(source.boot)));
  go_to_failure();
}
