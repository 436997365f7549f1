// The slider, the marks under it, and the field for a tick.

/** @import {Player} from "#viewer/player.js" */
/** @import {Picture, Span} from "#viewer/types.js" */
import { begin_drawing, clamp, find, set_text } from "#viewer/dom.js";
import { COLORS } from "#viewer/palette.js";

/** How far along a span a tick is, from 0 to 1. @param {Span} span @param {number} tick */
export const fraction = ({ from, to }, tick) => (tick - from) / Math.max(to - from, 1);

/** @param {HTMLCanvasElement} canvas @param {Picture} picture @param {number | null} failure */
function draw_marks(canvas, { span, tick }, failure) {
  const { pen, width, height } = begin_drawing(canvas);
  /** @param {number[]} ticks @param {string} color @param {number} top @param {number} length */
  const mark = (ticks, color, top, length) => {
    pen.fillStyle = color;
    for (const at of ticks) {
      if (at < span.from || at > span.to) continue;
      pen.fillRect(clamp(Math.round(fraction(span, at) * width) - 1, 0, width - 2), top, 2, length);
    }
  };
  pen.fillStyle = COLORS.line;
  pen.fillRect(0, 0, fraction(span, tick) * width, height);
  mark(span.inputs, COLORS.input, 4, 11);
  mark(span.keyframes, COLORS.keyframe, height - 12, 8);
  if (failure !== null) mark([failure], COLORS.differs, 0, height);
}

/** @param {Player} player @param {number | null} failure A tick to mark. */
export function connect_track(player, failure) {
  const slider = find("slider", HTMLInputElement);
  const marks = find("marks", HTMLCanvasElement);
  const typed = find("tick-field", HTMLInputElement);
  let redraw = () => {};

  slider.addEventListener("pointerdown", (event) => (player.held = event.button === 0));
  slider.addEventListener("input", () => player.seek(slider.valueAsNumber));
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => (player.held = false));
  // The tick that is shown may be beside the one that the slider was left at.
  slider.addEventListener("change", () => player.run(() => {}));
  typed.addEventListener("change", () => {
    player.pause();
    player.seek(Math.round(Number.isFinite(typed.valueAsNumber) ? typed.valueAsNumber : slider.valueAsNumber));
    typed.blur();
  });
  new ResizeObserver(() => redraw()).observe(marks);

  player.listeners.push((picture) => {
    const { from, to } = picture.span;
    if (!player.held) Object.assign(slider, { min: from, max: to, value: picture.tick });
    if (document.activeElement !== typed) typed.valueAsNumber = picture.tick;
    set_text("from", from);
    set_text("to", to);
    redraw = () => draw_marks(marks, picture, failure);
    redraw();
  });
}
