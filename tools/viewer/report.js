// What only `view` has: which ticks its runs hold, what went wrong, and how two runs differ.

/** @import {FileSource} from "#viewer/file_source.js" */
/** @import {Inspector} from "#viewer/inspector.js" */
/** @import {Player} from "#viewer/player.js" */
/** @import {Picture, Summary, ViewBoot} from "#viewer/types.js" */
import { element, make, set_notice, set_state, set_text, set_title } from "#viewer/dom.js";
import { connect_plot, measure } from "#viewer/plot.js";
import { label } from "#viewer/scene.js";
import { comparison_state, opening_tick, range_notice, show_summary } from "#viewer/summary.js";

const MAX_LISTED = 100;

/** @param {ViewBoot} boot @param {Picture} picture */
function gap_notice({ a, b }, { tick, scene, ghost }) {
  const shown = (scene ?? ghost)?.frame.tick;
  if (shown !== tick) {
    return `This file has no proven state for tick ${tick}.${shown === undefined ? "" : ` Showing tick ${shown}.`}`;
  }
  if (!b || (scene && ghost)) return "";
  return `${scene ? `B (${b.name})` : `A (${a.name})`} has no proven state for tick ${tick}, so nothing is compared.`;
}

/** @param {Picture} picture */
const poses_differ = ({ scene, ghost }) => scene?.frame.digest !== ghost?.frame.digest;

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
    const button = make("button", make("span", body ? label(body.member) : ""), make("span", fields.join(" ")));
    button.setAttribute("aria-pressed", String(id === selected));
    // Playback replaces the list between a press and its click.
    for (const type of ["pointerdown", "click"]) button.addEventListener(type, () => inspector.select(id));
    return make("li", button);
  });
  element("differing").replaceChildren(...items);
}

/** @param {FileSource} source @param {Player} player @param {Inspector} inspector */
function connect_comparison(source, player, inspector) {
  const { summary } = source.boot;
  document.body.classList.add("diff");
  inspector.listeners.push(() => list_differing(inspector));
  player.listeners.push((picture) => {
    const state = picture.scene && picture.ghost ? comparison_state(summary, picture.tick, poses_differ(picture)) : "not compared";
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
  const opening = opening_tick(summary) ?? (summary.reason ? source.span.to : null);
  const go_to_failure = () => {
    player.pause();
    player.run(async () => {
      if (opening !== null) await source.seek(opening);
      const [first = null] = (await source.picture()).differing.keys();
      inspector.select(summary.body ?? first);
    });
  };
  set_title(b ? `A: ${a.name} against B: ${b.name}` : a.name);
  set_state(summary.reason.replaceAll("_", " ") || "recording", Boolean(summary.reason));
  show_summary(summary);
  element("first").hidden = opening === null;
  element("first").addEventListener("click", go_to_failure);
  player.listeners.push((picture) => set_notice(gap_notice(source.boot, picture) || range_notice(source.boot)));
  if (b) connect_comparison(source, player, inspector);
  go_to_failure();
}
