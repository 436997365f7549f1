// What only the page of a log has: a table and a plot of the values that differ.

/** @import {Inspector} from "#viewer/inspector.js" */
/** @import {LogSource} from "#viewer/log_source.js" */
/** @import {Player} from "#viewer/player.js" */
/** @import {LogComparison, Summary} from "#viewer/types.js" */
import { element, heading_row, quick_button, row, set_state, set_text } from "#viewer/dom.js";
import { connect_plot } from "#viewer/plot.js";
import { in_words } from "#viewer/summary.js";

/** @param {number} count */
const values_differ = (count) => `${count} ${count === 1 ? "value differs" : "values differ"}`;

/** @param {Summary} summary @param {number} tick @param {LogComparison | undefined} compared */
function caption({ tolerance }, tick, compared) {
  if (!compared) return `The two do not both have tick ${tick}.`;
  const { failing, tolerated, rows } = compared;
  if (!failing && !tolerated) return `The two agree at tick ${tick}.`;
  const shown = failing + tolerated > rows.length ? `. ${failing ? "The first and the largest" : "The largest"}` : "";
  if (!failing) return `The two are equal within ${tolerance} at tick ${tick}, where ${values_differ(tolerated)} by no more${shown}:`;
  return `${values_differ(failing)} at tick ${tick}${tolerated ? `, and ${tolerated} more within the tolerance` : ""}${shown}:`;
}

/** The badge. It is green only if `diff` finds nothing at all. @param {Summary} summary @param {number} tick @param {LogComparison | undefined} compared */
function state_of({ reason, tick: failed_at, filter, tolerance }, tick, compared) {
  if (tick === failed_at && (!compared?.failing || reason === "non_finite")) return in_words(reason);
  if (!compared) return "not compared";
  if (compared.failing) return "different";
  if (reason && failed_at === null) return in_words(reason);
  const equal = tolerance === undefined ? "equal" : `equal within ${tolerance}`;
  if (reason) return failed_at !== null && tick > failed_at ? `${equal} again` : `${equal} so far`;
  return filter ? `${equal} as filtered` : tolerance === undefined ? "identical" : equal;
}

/** @param {LogComparison | undefined} compared @param {Inspector} inspector */
function table_rows(compared, inspector) {
  if (!compared?.rows.length) return [];
  const rows = compared.rows.map(([id, body, ...cells], place) => {
    const made = row(body, cells);
    if (id !== null) made.firstElementChild?.replaceChildren(quick_button(() => inspector.select(id), body || "show"));
    made.classList.toggle("differs", place < compared.failing);
    return made;
  });
  return [heading_row(["Body", "Name", "Field", "A", "B", "ULPs"]), ...rows];
}

/** @param {LogSource} source @param {Player} player @param {Inspector} inspector */
export function connect_log_report(source, player, inspector) {
  const { b, summary } = source.boot;
  const { stage } = inspector;
  const is_drawn = source.runs.some((run) => run.size);
  document.body.classList.toggle("undrawn", !is_drawn);
  if (is_drawn) element("differences").append(element("log"));
  stage.trails_of = (id) => source.trails_of(id);
  element("flip").addEventListener("change", () => {
    stage.look_from();
    player.run(() => {});
  });
  if (!b) return;

  player.listeners.push(({ tick }) => {
    const compared = source.logged.get(tick)?.compared;
    set_state(state_of(summary, tick, compared), Boolean(compared?.failing) || tick === summary.tick);
    set_text("log-caption", source.logged.get(tick)?.refusal ?? caption(summary, tick, compared));
    element("log-table").replaceChildren(...table_rows(compared, inspector));
  });
  const samples = [...source.logged.values()].flatMap(({ tick, compared }) => (compared ? [{ tick, position: compared.error ?? (compared.has_nan ? NaN : Infinity) }] : []));
  connect_plot(source, player, samples);
}
