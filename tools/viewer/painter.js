/** @import {Camera} from "#viewer/camera.js" */
/** @import {Body, Point, Scene} from "#viewer/types.js" */
import { begin_drawing } from "#viewer/dom.js";
import { to_points, vertices } from "#viewer/geometry.js";
import { COLORS } from "#viewer/palette.js";

/** Draws one frame. Points are in the world; widths, radii and dashes are in pixels. */
export class Painter {
  /** @param {Camera} camera @param {Point} shake In pixels. */
  constructor(camera, shake) {
    const { pen, width, height } = begin_drawing(camera.canvas);
    this.pen = pen;
    this.pixel = 1 / camera.scale;
    this.top_left = camera.to_world({ x: 0, y: 0 });
    this.bottom_right = camera.to_world({ x: width, y: height });
    /** The largest power of ten, in metres, that is under 150 pixels. */
    this.cell = 10 ** Math.floor(Math.log10(150 * this.pixel));

    pen.translate(width / 2 + shake.x, height / 2 + shake.y);
    pen.scale(camera.scale, -camera.scale);
    pen.translate(-camera.center.x, -camera.center.y);
    pen.lineJoin = "round";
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
    const color = COLORS[differs ? "differs" : body.frozen ? "frozen" : body.member.type];
    this.pen.globalAlpha = body.awake || body.member.type === "static" ? 1 : 0.45;
    this.outline(body, color, 1.5, { fill: color + (body.frozen ? "99" : "40") });
    this.pen.globalAlpha = 1;
  }

  /**
   * @param {Body} body @param {string} color @param {number} width
   * @param {{fill?: string, dashed?: boolean}} style
   */
  outline(body, color, width, { fill, dashed } = {}) {
    const { pen } = this;
    for (const fixture of body.fixtures) {
      const points = vertices(body, fixture);
      pen.beginPath();
      if (fixture.kind === "circle") {
        // The spoke shows how it has turned.
        const angle = Math.atan2(body.transform.sin, body.transform.cos);
        pen.moveTo(points[0].x, points[0].y);
        pen.arc(points[0].x, points[0].y, fixture.radius, angle, angle + 2 * Math.PI);
      } else {
        this.#trace(points);
        if (fixture.kind === "polygon") pen.closePath();
      }
      if (fill && !fixture.sensor && (fixture.kind === "circle" || fixture.kind === "polygon")) {
        pen.fillStyle = fill;
        pen.fill();
      }
      this.#stroke(color, width, dashed || fixture.sensor);
    }
  }

  /** @param {Scene} scene */
  joints(scene) {
    for (const joint of scene.frame.joints) {
      const points = to_points(joint.points);
      this.line(points, COLORS.joint + "99", 1.25);
      for (const point of points) this.dot(point, COLORS.joint, 2);
    }
  }

  /** @param {Scene} scene */
  contacts(scene) {
    for (const point of to_points(scene.frame.contacts)) this.dot(point, COLORS.contact, 2.5);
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
    this.pen.strokeStyle = color;
    this.pen.lineWidth = width * this.pixel;
    this.pen.setLineDash(dashed ? [5 * this.pixel, 3 * this.pixel] : []);
    this.pen.stroke();
  }
}
