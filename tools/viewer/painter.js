/** @import {Camera} from "#viewer/camera.js" */
/** @import {Body, Contact, Joint, Point, Region} from "#viewer/types.js" */
import { begin_drawing } from "#viewer/dom.js";
import { corners } from "#viewer/geometry.js";
import { outline_of } from "#viewer/outline.js";
import { COLORS } from "#viewer/palette.js";
import { FIELDS } from "#viewer/scene.js";

/** Pixels from the middle of the cross that stands for a body with no fixture. */
const MARK = 5;
/** The radius of the disc that stands for a log's body, and of its ghost, which must show around it. */
const DISC = 5;
const GHOST_DISC = 8;
/** A body that reaches fewer pixels than this is all outline, so it is not filled. */
const SMALLEST_FILL = 6;

/** Draws one frame. Points are in the world; widths, radii and dashes are in pixels. */
export class Painter {
  /** @param {HTMLCanvasElement} canvas @param {Camera} camera @param {Point} shake In pixels. */
  constructor(canvas, camera, shake = { x: 0, y: 0 }) {
    const { pen, width, height } = begin_drawing(canvas, camera.size);
    this.shake = shake;
    this.pen = pen;
    this.pixel = 1 / camera.scale;
    this.top_left = camera.to_world({ x: 0, y: 0 });
    this.bottom_right = camera.to_world({ x: width, y: height });
    /** The largest power of ten, in metres, that is under 150 pixels. */
    this.cell = 10 ** Math.floor(Math.log10(150 * this.pixel));

    pen.translate(width / 2 + shake.x, height / 2 + shake.y);
    pen.scale(camera.scale, -camera.scale);
    pen.translate(-camera.center.x, -camera.center.y);
    pen.lineJoin = "bevel";
    this.view = pen.getTransform();
  }

  /** Copies a picture that was drawn with the same camera. @param {HTMLCanvasElement} canvas */
  layer(canvas) {
    if (!canvas.width || !canvas.height) return;
    this.pen.resetTransform();
    this.pen.drawImage(canvas, this.shake.x * devicePixelRatio, this.shake.y * devicePixelRatio);
    this.pen.setTransform(this.view);
  }

  grid() {
    const { pen, cell, top_left, bottom_right } = this;
    pen.beginPath();
    for (let i = 0; i * cell <= top_left.y - bottom_right.y + cell; i++) {
      const y = (Math.floor(bottom_right.y / cell) + i) * cell;
      this.#trace([{ x: top_left.x, y }, { x: bottom_right.x, y }]);
    }
    for (let i = 0; i * cell <= bottom_right.x - top_left.x + cell; i++) {
      const x = (Math.floor(top_left.x / cell) + i) * cell;
      this.#trace([{ x, y: top_left.y }, { x, y: bottom_right.y }]);
    }
    this.#stroke(COLORS.grid, 1);
  }

  /** @param {Body} body @param {boolean} differs */
  body(body, differs) {
    if (body.member.disabled) return this.outline(body, COLORS[differs ? "differs" : "disabled"], 1, { dashed: true, crossed: true });
    const color = COLORS[differs ? "differs" : body.frozen ? "frozen" : body.member.type];
    this.pen.globalAlpha = body.awake || body.member.type === "static" ? 1 : 0.45;
    // A line of one pixel is drawn several times faster than a wider one.
    this.outline(body, color, 1, { fill: color + (body.frozen ? "99" : "40") });
    this.pen.globalAlpha = 1;
  }

  /**
   * @param {Body} body @param {string} color @param {number} width
   * @param {{fill?: string, dashed?: boolean, crossed?: boolean}} style
   */
  outline(body, color, width, { fill, dashed, crossed } = {}) {
    const { pen, view, pixel, top_left, bottom_right } = this;
    const { x, y, cos, sin } = body.transform;
    const { parts, reach } = outline_of(body.fixtures);
    const margin = reach + GHOST_DISC * pixel;
    const is_in_view = x + margin >= top_left.x && x - margin <= bottom_right.x && y - margin <= top_left.y && y + margin >= bottom_right.y;
    if (!is_in_view) return;

    pen.setTransform(view.a * cos, view.d * sin, -view.a * sin, view.d * cos, view.a * x + view.e, view.d * y + view.f);
    const fills = fill && reach > SMALLEST_FILL * pixel;
    if (fills) pen.fillStyle = fill;
    for (const { path, is_filled, sensor } of parts) {
      if (fills && is_filled) pen.fill(path);
      this.#choose_line(color, width, dashed || sensor);
      pen.stroke(path);
    }
        if (body.is_logged) this.#disc(body, color, width, { fill, dashed });
    else if (!parts.length) this.#cross({ x: MARK * pixel, y: 0 }, color, width);
    else if (crossed) this.#cross({ x: MARK * pixel, y: MARK * pixel }, color, width);
    pen.setTransform(view);
  }

  /** Its spoke shows the angle, if that is logged. @param {Body} body @param {string} color @param {number} width @param {{fill?: string, dashed?: boolean}} style */
  #disc(body, color, width, { fill, dashed = false }) {
    const { pen } = this;
    pen.beginPath();
    if (Number.isFinite(body.values[FIELDS.indexOf("angle")])) pen.moveTo(0, 0);
    pen.arc(0, 0, (dashed ? GHOST_DISC : DISC) * this.pixel, 0, 2 * Math.PI);
    if (fill) Object.assign(pen, { fillStyle: fill }).fill();
    this.#stroke(color, width, dashed);
  }

  /** @param {Point} arm @param {string} color @param {number} width */
  #cross({ x, y }, color, width) {
    this.line([{ x: -x, y: -y }, { x, y }], color, width);
    this.line([{ x: y, y: -x }, { x: -y, y: x }], color, width);
  }

  /** @param {Point} center @param {number} radius In metres. @param {string} color */
  circle({ x, y }, radius, color, dashed = false) {
    this.pen.beginPath();
    this.pen.arc(x, y, radius, 0, 2 * Math.PI);
    this.#stroke(color, 1.5, dashed);
  }

  /** Where an expectation wanted a body. @param {Region} region */
  region({ box, is_round }) {
    const [first, ...rest] = corners(box);
    const center = { x: (box.left + box.right) / 2, y: (box.bottom + box.top) / 2 };
    if (is_round) this.circle(center, Math.max(box.right - center.x, MARK * this.pixel), COLORS.wanted, true);
    else this.line([first, ...rest, first], COLORS.wanted, 1.5, true);
    this.pen.fillStyle = COLORS.wanted + "1f";
    this.pen.fill();
  }

  /** @param {Joint[]} joints @param {string} color @param {number} width */
  joints(joints, color, width) {
    for (const { points } of joints) {
      this.line(points, color + "99", width);
      for (const point of points) this.dot(point, color, width + 1);
    }
  }

  /** @param {Contact[]} contacts @param {string} color @param {number} radius */
  contacts(contacts, color, radius) {
    for (const { point } of contacts) if (point) this.dot(point, color, radius);
  }

  /** @param {Point} from @param {Point} to */
  arrow(from, to) {
    this.line([from, to], COLORS.selected, 1.5, true);
    this.dot(to, COLORS.selected, 4);
  }

  /** @param {Point[]} points @param {string} color @param {number} width */
  line(points, color, width, dashed = false) {
    this.pen.beginPath();
    this.#trace(points);
    this.#stroke(color, width, dashed);
  }

  /** @param {Point} point @param {string} color @param {number} radius */
  dot({ x, y }, color, radius) {
    const { top_left, bottom_right } = this;
    if (x < top_left.x || x > bottom_right.x || y > top_left.y || y < bottom_right.y) return;
    this.pen.beginPath();
    this.pen.arc(x, y, radius * this.pixel, 0, 2 * Math.PI);
    this.pen.fillStyle = color;
    this.pen.fill();
  }

  /** @param {Point[]} points */
  #trace(points) {
    points.forEach(({ x, y }, i) => (i ? this.pen.lineTo(x, y) : this.pen.moveTo(x, y)));
  }

  /** @param {string} color @param {number} width */
  #stroke(color, width, dashed = false) {
    this.#choose_line(color, width, dashed);
    this.pen.stroke();
  }

  /** Most lines are like the last, and setting a style costs more than drawing a small body. */
  #line_style = "";

  /** @param {string} color @param {number} width @param {boolean} dashed */
  #choose_line(color, width, dashed) {
    const style = `${color} ${width} ${dashed}`;
    if (style === this.#line_style) return;
    this.#line_style = style;
    this.pen.strokeStyle = color;
    // Rounding must not make a line of one pixel any wider.
    this.pen.lineWidth = 0.99 * width * this.pixel;
    this.pen.setLineDash(dashed ? [5 * this.pixel, 3 * this.pixel] : []);
  }
}
