// The error between two runs over time, on a log scale.

/** @import {FileSource} from "#viewer/file_source.js" */
/** @import {Player} from "#viewer/player.js" */
import { largest_errors } from "#viewer/compare.js";
import { begin_drawing, element, find } from "#viewer/dom.js";
import { COLORS } from "#viewer/palette.js";
import { fraction } from "#viewer/track.js";

/** @typedef {{tick: number, position: number, velocity?: number}} Sample */

/** @param {FileSource} source @returns {Sample[]} */
export function measure(source) {
  return source.ticks.flatMap((tick) => {
    const [a, b] = source.runs.map((run) => run.get(tick));
    if (a && a.poses === b?.poses) return [{ tick, position: 0, velocity: 0 }];
    const [scene, ghost] = source.scenes(tick);
    return scene && ghost ? [{ tick, ...largest_errors(scene, ghost) }] : [];
  });
}

/** The powers of ten that enclose every error, and the tolerance. @param {Sample[]} samples */
function decades(samples, tolerance = 0) {
  const logs = [tolerance, ...samples.flatMap((s) => [s.position, s.velocity ?? 0])].map(Math.log10).filter(Number.isFinite);
  if (!logs.length) return { low: -9, high: 0 };
  const low = Math.floor(logs.reduce((a, b) => Math.min(a, b)));
  return { low, high: Math.max(low + 1, Math.ceil(logs.reduce((a, b) => Math.max(a, b)))) };
}

/**
 * @param {HTMLCanvasElement} canvas @param {FileSource} source @param {Sample[]} samples
 * @param {{low: number, high: number}} range
 */
function draw(canvas, { span, cursor, boot }, samples, { low, high }) {
  const { pen, width, height } = begin_drawing(canvas);
  const x_of = (/** @type {number} */ tick) => fraction(span, tick) * width;
  // Zero has a line of its own under the scale, and what is not finite one above it.
  const y_of = (/** @type {number} */ error) => {
    if (error === 0) return height - 7;
    return Number.isFinite(error) ? 16 + ((high - Math.log10(error)) / (high - low)) * (height - 39) : 2;
  };

  pen.fillStyle = COLORS.line;
  for (const error of [10 ** high, 10 ** low]) pen.fillRect(0, Math.round(y_of(error)), width, 1);
  pen.fillStyle = COLORS.wanted;
  if (boot.summary.tolerance) pen.fillRect(0, Math.round(y_of(boot.summary.tolerance)), width, 1);
  pen.lineWidth = 1.5;
  pen.lineCap = pen.lineJoin = "round";
  for (const [series, color] of /** @type {const} */ ([["velocity", COLORS.ghost], ["position", COLORS.differs]])) {
    pen.beginPath();
    samples.forEach((sample, i) => {
      const error = sample[series];
      if (error === undefined) return;
      const [x, y] = [x_of(sample.tick), y_of(error)];
      // No line may cross ticks whose error is unknown.
      if (samples[i - 1]?.tick !== sample.tick - 1) pen.moveTo(x - 2, y);
      pen.lineTo(x, y);
      if (samples[i + 1]?.tick !== sample.tick + 1) pen.lineTo(x + 2, y);
    });
    pen.strokeStyle = color;
    pen.stroke();
  }

  pen.fillStyle = COLORS.quiet;
  pen.font = "10px system-ui, sans-serif";
  const beyond = samples.map((s) => s.position + (s.velocity ?? 0)).filter((error) => !Number.isFinite(error));
  pen.fillText([...new Set(beyond.map((error) => (Number.isNaN(error) ? "NaN" : "unequal")))].join(" or "), 5, 12);
  pen.fillText(`1e${high}`, 5, y_of(10 ** high) + 12);
  pen.fillText(`1e${low}`, 5, y_of(10 ** low) - 3);
  pen.fillText("0", 5, y_of(0) - 3);
  pen.fillStyle = COLORS.selected;
  pen.fillRect(x_of(cursor) - 0.5, 0, 1, height);
}

/** @param {FileSource} source @param {Player} player @param {Sample[]} samples */
export function connect_plot(source, player, samples) {
  const canvas = find("plot", HTMLCanvasElement);
  const { tolerance } = source.boot.summary;
  element("tolerance-key").hidden = !tolerance;
  const range = decades(samples, tolerance);
  const redraw = () => draw(canvas, source, samples, range);
  new ResizeObserver(redraw).observe(canvas);
  player.listeners.push(redraw);
  canvas.addEventListener("click", ({ offsetX }) => {
    const { from, to } = source.span;
    player.seek(from + Math.round((offsetX / canvas.clientWidth) * (to - from)));
  });
}
