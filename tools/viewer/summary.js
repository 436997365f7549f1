// What went wrong and what to run next. The words are those of `diff` and `sweep`.

/** @import {Summary} from "#viewer/types.js" */
import { element, make, set_text, toast } from "#viewer/dom.js";

/** @param {Summary} summary */
export const opening_tick = (summary) => summary.tick ?? summary.hidden_tick;

/** The badge of a tick that both runs have. It is green only if `diff` finds nothing at all. @param {Summary} summary @param {number} tick */
export function comparison_state({ reason, has_diverged, tick: failed_at, hidden_tick, filter }, tick, poses_differ = false) {
  if (has_diverged && failed_at !== null && tick >= failed_at) return tick === failed_at || poses_differ ? "different" : "poses equal";
  if (hidden_tick !== null && tick >= hidden_tick) return "poses equal";
  if (reason) return tick === failed_at ? reason.replaceAll("_", " ") : "equal so far";
  if (hidden_tick !== null) return "equal so far";
  return filter ? "equal as filtered" : "identical";
}

/** @param {{summary: Summary, from: number, to: number}} boot */
export function range_notice({ summary: { tick }, from, to }) {
  if (tick === to + 1) return `Tick ${to} is the last before the failure.`;
  return tick !== null && (tick < from || tick > to) ? `Tick ${tick}, where it fails, is outside this file's range.` : "";
}

/** Sentences wrap, and indented lines keep their columns. @param {string} text */
function paragraphs(text) {
  // The page has a table of its own.
  const rest = text.replace(/\n.* differs? at tick \d+:(\n {2}.*)+/, "");
  return (rest.match(/(^ {2}.*\n?)+|^.+/gm) ?? []).map((part) => make(part.startsWith("  ") ? "pre" : "p", part.trimEnd()));
}

/** @param {string[]} step */
function command_box([purpose, command]) {
  const [code, button] = [make("code", command), make("button", "Copy")];
  button.addEventListener("click", async () => {
    getSelection()?.selectAllChildren(code);
    // A page from a plain http server has no clipboard.
    const copied = await navigator.clipboard?.writeText(command).then(() => true, () => false);
    toast(copied ? "Copied." : "The command is selected. Copy it with Ctrl-C.", "done");
  });
  return make("div", make("h3", purpose, button), code);
}

/** @param {Summary} summary */
export function show_summary({ reason, text, about, filter, next_steps }) {
  element("summary").hidden = !text;
  element("summary").classList.toggle("failed", Boolean(reason));
  set_text("reason", reason ? `Failed: ${reason.replaceAll("_", " ")}` : "Passed");
  element("verdict").replaceChildren(...paragraphs(text));
  const facts = filter ? [...about, ["filter", filter]] : about;
  element("origin").replaceChildren(...facts.map(([key, value]) => make("div", make("dt", key), make("dd", value))));
  element("next-steps").replaceChildren(...next_steps.map(command_box));
}
