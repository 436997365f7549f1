// What only `view` has: which ticks its runs hold, and how two runs differ.

/** @import {FileSource} from "#viewer/file_source.js" */
/** @import {Inspector} from "#viewer/inspector.js" */
/** @import {Player} from "#viewer/player.js" */
/** @import {Picture, ViewBoot} from "#viewer/types.js" */
import { element, make, set_notice, set_state, set_text, set_title } from "#viewer/dom.js";
import { connect_plot } from "#viewer/plot.js";
import { label } from "#viewer/scene.js";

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

/** @param {ViewBoot} boot */
function verdict({ divergence, from, to }) {
  if (!divergence) return "No divergence was found.";
  const { tick, cause } = divergence;
  const outside = tick < from || tick > to ? " That is outside this file's range." : "";
  return `The runs first differ at tick ${tick} (${cause}).${outside}`;
}

/** @param {Picture} picture */
function summary({ scene, ghost, differing: { size } }) {
  if (!scene || !ghost) return "Nothing to compare at this tick.";
  if (size > MAX_LISTED) return `${size} bodies differ at this tick. The first ${MAX_LISTED}:`;
  if (size) return `${size} ${size === 1 ? "body differs" : "bodies differ"} at this tick:`;
  if (scene.frame.digest === ghost.frame.digest) return "The runs agree at this tick.";
  return "The digests differ at this tick, in state other than the bodies' motion.";
}

/** @param {Picture} picture */
function state({ scene, ghost, differing }) {
  if (!scene || !ghost) return "not compared";
  return scene.frame.digest === ghost.frame.digest && !differing.size ? "identical" : "different";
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
  const { divergence } = source.boot;
  const go_to_first = () => {
    player.pause();
    player.run(async () => {
      if (divergence) await source.seek(divergence.tick);
      const [first = null] = (await source.picture()).differing.keys();
      inspector.select(first);
    });
  };
  document.body.classList.add("diff");
  set_text("verdict", verdict(source.boot));
  set_text("report-text", divergence?.text ?? "");
  element("report").hidden = element("first").hidden = !divergence;
  element("first").addEventListener("click", go_to_first);
  inspector.listeners.push(() => list_differing(inspector));
  player.listeners.push((picture) => {
    set_state(state(picture));
    set_text("hud-other", picture.ghost?.frame.digest ?? "–");
    set_text("summary", summary(picture));
    list_differing(inspector);
  });
  connect_plot(source, player);
  go_to_first();
}

/** @param {FileSource} source @param {Player} player @param {Inspector} inspector */
export function connect_report(source, player, inspector) {
  const { a, b } = source.boot;
  set_title(b ? `A: ${a.name} against B: ${b.name}` : a.name);
  set_state("recording");
  player.listeners.push((picture) => set_notice(gap_notice(source.boot, picture)));
  if (b) connect_comparison(source, player, inspector);
}
