// Finding one's way about a level, and looking into its bodies.
import assert from "node:assert/strict";
import { HOSTILE, page_test, record, scratch, view } from "./harness.mjs";

/** A crate on the floor (1), a lamp (2) that hangs from a bare hook (3), and a ball (4) that falls off. */
const LEVEL = `ticks = 600
body = [
  { name = "floor", type = "static", fixture = [{ box = [10, 0.5] }] },
  { name = "crate", position = [-5, 1], allow_sleep = false, fixture = [{ box = [0.5, 0.5], friction = 0.7 }] },
  { name = "lamp", position = [3, 4], mass = 2, allow_sleep = false, fixture = [{ circle = 0.5 }] },
  { name = "hook", type = "static", position = [3, 7] },
  { name = "ball", position = [12, 1], fixture = [{ circle = 0.5 }] },
]
joint = [{ name = '${HOSTILE}', type = "distance", bodies = ["hook", "lamp"] }]
`;
const page = view(record("level", LEVEL));

async function go_to(viewer, tick) {
  await viewer.page.fill("#tick-field", String(tick));
  await viewer.press("Enter");
}

page_test("a typed tick is shown, and Fit leaves out what has fallen off", async (viewer) => {
  await viewer.open(page);
  const start = await viewer.camera();
  await go_to(viewer, 590);
  assert.equal(await viewer.tick(), 590);
  await viewer.click("fit");
  assert.ok((await viewer.camera()).scale >= start.scale);
  await go_to(viewer, 9999);
  assert.deepEqual([await viewer.tick(), await viewer.page.inputValue("#tick-field")], [600, "600"]);

  await viewer.serve(scratch("served.toml", LEVEL));
  await viewer.advance(600);
  await viewer.choose("body", "4");
  await viewer.click("freeze");
  await viewer.click("fit");
  assert.ok((await viewer.camera()).scale >= start.scale);
});

page_test("zoom to a body, follow it, and zoom by button and by pinch", async (viewer) => {
  await viewer.open(page);
  const start = await viewer.camera();
  await viewer.choose("body", "4");
  await viewer.press("z");
  const close = await viewer.camera();
  assert.deepEqual(close.center, { x: 12, y: 1 });
  assert.ok(close.scale > 2 * start.scale);
  await viewer.click("follow");
  await viewer.scrub(120);
  assert.equal((await viewer.camera()).center.y, Math.fround(Number((await viewer.field("y"))[0])));

  await viewer.click("fit");
  const fitted = await viewer.camera();
  await viewer.click("zoom-in");
  assert.ok((await viewer.camera()).scale > fitted.scale);
  await viewer.click("zoom-out");
  const screen = await viewer.page.context().newCDPSession(viewer.page);
  const touch = (type, spread) =>
    screen.send("Input.dispatchTouchEvent", { type, touchPoints: spread ? [-1, 1].map((side) => ({ x: 400 + side * spread, y: 300 })) : [] });
  for (const [type, spread] of [["touchStart", 50], ["touchMove", 100], ["touchEnd"]]) await touch(type, spread);
  assert.equal(Math.round((10 * (await viewer.camera()).scale) / fitted.scale), 20);
});

page_test("the inspector has a body's fixtures, joints and contacts, and can freeze it", async (viewer) => {
  await viewer.serve(scratch("served.toml", LEVEL));
  await viewer.advance(60);
  await viewer.choose("body", "1");
  assert.deepEqual(await viewer.rows("fixtures"), [["polygon", "1", "0.7", "0"]]);
  // Its weight of 10 N, for a sixtieth of a second.
  assert.deepEqual(await viewer.rows("contact-list"), [["2 points", "#0 floor", "0.167"]]);
  await viewer.choose("body", "2");
  assert.deepEqual(await viewer.rows("joint-list"), [[`#0 ${HOSTILE}`, "distance", "#3 hook", "20", "0"]]);

  // With the layer of joints off, only the highlight draws the one between the lamp and the hook.
  await viewer.click("joints");
  const is_drawn = async () => {
    const { x, y } = await viewer.locate({ x: 3, y: 5.5 });
    await viewer.pixels();
    return viewer.page.locator("#stage").evaluate((canvas, [x, y]) => {
      const box = canvas.getBoundingClientRect();
      return canvas.getContext("2d").getImageData(x - box.x, y - box.y, 1, 1).data[1] > 100;
    }, [x, y]);
  };
  assert.ok(await is_drawn());
  await viewer.click("freeze");
  assert.deepEqual([await viewer.text("hud-frozen"), await viewer.text("freeze")], ["1", "Unfreeze"]);
  await viewer.page.click("#joint-list button");
  assert.equal(await viewer.selected(), "#3 hook");
  await viewer.choose("body", "1");
  assert.ok(!(await is_drawn()));
});

page_test("a body with no fixture is drawn, and can be picked", async (viewer) => {
  await viewer.open(page);
  await viewer.click("joints");
  const { x, y } = await viewer.locate(3);
  const near = () => viewer.page.screenshot({ clip: { x: x - 3, y: y - 3, width: 6, height: 6 } });
  const marked = await near();
  await viewer.touch(3);
  assert.equal(await viewer.selected(), "#3 hook");
  await viewer.open(view(record("bare", LEVEL.replace("[3, 7]", "[-3, 7]"))));
  await viewer.click("joints");
  assert.ok(!marked.equals(await near()));
});

page_test("a frame draws only what moves and is on screen, and a change of what rests is seen", async (viewer) => {
  const tiles = Array.from({ length: 200 }, (_, i) => `{ type = "static", position = [${i / 10 - 10}, -2], fixture = [{ circle = 0.04 }] },`);
  const moved = `input = [{ tick = 50, do = "teleport", body = 0, position = [0, -6] }]\n`;
  await viewer.open(view(record("tiled", LEVEL.replace(/^]/m, `${tiles.join("\n")}]`) + moved)));
  await viewer.click("joints");
  await viewer.page.evaluate(() => {
    const { stroke } = CanvasRenderingContext2D.prototype;
    window.strokes = 0;
    CanvasRenderingContext2D.prototype.stroke = function (...args) {
      window.strokes++;
      stroke.apply(this, args);
    };
  });
  const strokes_of = async (action) => {
    await viewer.pixels();
    await viewer.page.evaluate(() => (window.strokes = 0));
    await action();
    await viewer.pixels();
    return viewer.page.evaluate(() => window.strokes);
  };
  assert.ok((await strokes_of(() => viewer.scrub(49))) < 10);
  assert.ok((await strokes_of(() => viewer.scrub(51))) > 200);
  await viewer.choose("body", "2");
  assert.ok((await strokes_of(() => viewer.press("z"))) < 20);
});
