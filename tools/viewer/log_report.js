// The page for runs that cannot be drawn: a table and a plot of how their logs differ.

/** @import {Player} from "#viewer/player.js" */
/** @import {LogBoot, LoggedTick} from "#viewer/types.js" */
import { element, heading_row, row, set_notice, set_state, set_text, set_title } from "#viewer/dom.js";
import { FileSource } from "#viewer/file_source.js";
import { connect_plot } from "#viewer/plot.js";
import { comparison_state, opening_tick, range_notice, show_summary } from "#viewer/summary.js";

/** It has the logs' ticks, and nothing to draw. @param {LogBoot} boot */
export function log_source({ from, to, summary, ticks }) {
  const a = { name: "", frames: [], keyframes: [], inputs: [] };
  const source = new FileSource({ mode: "view", hz: 60, from, to, summary, a, b: null, casts: {}, shapes: {} });
  source.ticks = ticks.map(({ tick }) => tick);
  return source;
}

/** @param {number} tick @param {LoggedTick | undefined} logged */
function caption(tick, logged) {
  if (!logged) return `The two do not both have tick ${tick}.`;
  const { count, rows } = logged;
  if (!count) return `The two agree at tick ${tick}.`;
  const shown = count > rows.length ? `. The first and the ${rows.length - 1} largest` : "";
  return `${count} ${count === 1 ? "value differs" : "values differ"} at tick ${tick}${shown}:`;
}

/** @param {LogBoot} boot @param {FileSource} source @param {Player} player */
export function connect_log_report(boot, source, player) {
  const { names, summary, ticks } = boot;
  show_summary(summary);
  set_title(names.length ? `A: ${names[0]} against B: ${names[1]}` : summary.about.map((fact) => fact.join(" ")).join(", "));
  set_state(summary.reason.replaceAll("_", " "), true);
  element("first").hidden = opening_tick(summary) === null;
  if (!ticks.length) return document.body.classList.add("summary-only");

  set_notice(range_notice(boot));
  const by_tick = new Map(ticks.map((logged) => [logged.tick, logged]));
  element("first").addEventListener("click", () => player.seek(opening_tick(summary) ?? 0));
  player.listeners.push(({ tick }) => {
    const logged = by_tick.get(tick);
    const state = logged ? comparison_state(summary, tick, logged.count > 0) : "not compared";
    set_state(state === "poses equal" ? "equal again" : state, state === "different");
    set_text("log-caption", caption(tick, logged));
    const rows = (logged?.rows ?? []).map(([body, ...cells]) => row(body, cells));
    element("log-table").replaceChildren(...(rows.length ? [heading_row(["Body", "Name", "Field", "A", "B", "ULPs"]), ...rows] : []));
  });
  connect_plot(source, player, ticks.map(({ tick, error }) => ({ tick, position: error ?? Infinity })));
}
