// What went wrong and what to run next. The words are those of `diff` and `sweep`.

/** @import {Region, Summary} from "#viewer/types.js" */
import { element, heading_row, make, row, set_state, set_text, toast } from "#viewer/dom.js";
import { box_around, to_points } from "#viewer/geometry.js";

/** @param {string} reason */
export const in_words = (reason) => reason.replaceAll("_", " ");

/** The region of a missed `inside` or `position` expectation. @param {Summary} summary @returns {Region | null} */
export function wanted_region({ culprit }) {
  if (!culprit?.wanted || (culprit.field !== "inside" && culprit.field !== "position")) return null;
  const radius = Number(culprit.within ?? 0);
  const points = to_points(JSON.parse(culprit.wanted).flat());
  return { box: box_around(points.map((point) => ({ ...point, radius }))), is_round: culprit.field === "position" };
}

/** Infinite unless both are numbers. @param {string} a @param {string} b */
const distance = (a, b) => (Number.isNaN(Number(a) - Number(b)) ? Infinity : Math.abs(Number(a) - Number(b)));

/** The value at fault on both sides, and the largest difference if that is far larger. @param {Summary} summary @param {string[] | null} largest */
function culprit_rows({ culprit, tick }, largest) {
  if (!culprit) return [];
  const { body, joint, name = culprit.body_name, field, a, b, wanted, actual } = culprit;
  const what = [joint === undefined ? name || (/^\d+$/.test(body ?? "") ? `body ${body}` : body) : `joint ${joint}`, field].filter(Boolean).join(" ");
  const when = tick === null ? "" : `At tick ${tick}`;
  if (a !== undefined && b !== undefined) {
    const [label = "", ...values] = largest ?? [];
    const is_understated = largest && distance(values[0], values[1]) > 2 * distance(a, b);
    return [heading_row([when, "A", "B"]), row(what, [a, b]), ...(is_understated ? [row(`Largest: ${label}`, values)] : [])];
  }
  return wanted !== undefined && actual !== undefined ? [heading_row([when, "Wanted", "Actual"]), row(what, [wanted, actual])] : [];
}

/** @param {{summary: Summary, from: number, to: number}} boot */
export function range_notice({ summary: { tick }, from, to }) {
  if (tick === to + 1) return `Tick ${to} is the last before the failure.`;
  return tick !== null && (tick < from || tick > to) ? `Tick ${tick}, where it fails, is outside this file's range.` : "";
}

/** Sentences wrap, and indented lines keep their columns. @param {string} text */
function paragraphs(text) {
  // The page has a table of its own.
  const rest = text.replace(/(\n.* differs? at tick \d+):(\n {2}.*)+/, (_, count) => (/^\n\d+ bodies/.test(count) ? `${count}.` : ""));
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

/** @param {Summary} summary @param {string[] | null} largest What differs most at the failure's tick, and both values. */
export function show_summary(summary, largest = null) {
  const { reason, text, about, filter, next_steps } = summary;
  element("summary").hidden = !text;
  element("summary").classList.toggle("failed", Boolean(reason));
  set_text("reason", reason ? `Failed: ${in_words(reason)}` : "Passed");
  set_state(in_words(reason), Boolean(reason));
  element("culprit").replaceChildren(...culprit_rows(summary, largest));
  element("culprit").hidden = !element("culprit").childElementCount;
  element("verdict").replaceChildren(...paragraphs(text));
  const facts = filter ? [...about, ["filter", filter]] : about;
  element("origin").replaceChildren(...facts.map(([key, value]) => make("div", make("dt", key), make("dd", value))));
  element("details").hidden = !facts.length && !next_steps.length;
  element("next-steps").replaceChildren(...next_steps.map(command_box));
}
