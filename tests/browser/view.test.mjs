import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { HOSTILE, YARD, cli, page_test, record, view } from "./harness.mjs";

const run = record("run", YARD);
const nudged = record("nudged", `${YARD}[[input]]\ntick = 25\ndo = "fling"\nbody = 2\nimpulse = [3, 0]\n`);

page_test("the diff page opens at the first divergence, on the body that differs", async (viewer) => {
  const tick = Number(/ tick=(\d+)/.exec(cli(["diff", run, nudged], 1))[1]);
  await viewer.open(view(run, "--against", nudged));
  assert.equal(await viewer.tick(), tick);
  assert.notEqual(await viewer.text("hud-digest"), await viewer.text("hud-other"));
  assert.deepEqual(await viewer.page.locator("#differing span").allTextContents(), [`#2 ${HOSTILE}`, "x vx"]);
  assert.deepEqual(await viewer.page.locator("#fields .differs th").allTextContents(), ["x", "vx"]);
  const [a, b, ulps] = (await viewer.field("x")).map(Number);
  const bits = new Uint32Array(Float32Array.of(a, b).buffer);
  assert.equal(ulps, bits[1] - bits[0]);
  await viewer.assert_hostile_name_is_text();

  await viewer.press("ArrowLeft");
  assert.equal(await viewer.text("state"), "equal so far");
  assert.equal(await viewer.page.locator("#differing li").count(), 0);

  await viewer.click("plot");
  assert.equal(await viewer.tick(), 30);
  const haunted = await viewer.pixels();
  await viewer.click("ghost");
  assert.ok((await viewer.pixels()) !== haunted, "no ghost was drawn");
  await viewer.click("first");
  assert.equal(await viewer.tick(), tick);
});

page_test("one run plays within its range, with the recording's digests", async (viewer) => {
  await viewer.open(view(run, "--from", 20, "--to", 50));
  await viewer.press("ArrowLeft");
  assert.equal(await viewer.tick(), 20);
  await viewer.press("Shift+ArrowRight");
  assert.equal(await viewer.tick(), 30);
  assert.ok(cli(["replay", run, "--to-tick", 30]).includes(await viewer.text("hud-digest")));
  await viewer.assert_hostile_name_is_text();

  await viewer.click("shake");
  await viewer.click("sound");
  await viewer.page.keyboard.press("Space");
  await viewer.until("hud-tick", "50");
  await viewer.page.locator("#play[aria-label=Play]").waitFor();
  assert.equal(await viewer.tick(), 50);
});

page_test("click to select, pan, zoom and fit", async (viewer) => {
  await viewer.open(view(run));
  await viewer.touch(1);
  assert.deepEqual(await viewer.field("x"), ["-3", "0xc0400000"]);

  const start = await viewer.locate(1);
  await viewer.touch({ x: 0, y: 5 }, 50, 0);
  const panned = await viewer.locate(1);
  assert.equal(Math.round(panned.x - start.x), 50);
  await viewer.page.dispatchEvent("#stage", "wheel", { deltaY: -200, clientX: 800, clientY: 300 });
  assert.ok((await viewer.locate(1)).x < panned.x - 50);
  await viewer.press("f");
  assert.deepEqual(await viewer.locate(1), start);
});

page_test("a tick that a run lacks is said to be missing, not guessed", async (viewer) => {
  const url = view(run, "--against", nudged);
  const [, head, data, tail] = /^(.*id="data">)(.*?)(<\/script>.*)$/s.exec(readFileSync(fileURLToPath(url), "utf8"));
  const boot = JSON.parse(data);
  boot.a.frames = boot.a.frames.filter(({ tick }) => tick <= 40 || tick === 50);
  boot.b.frames = boot.b.frames.filter(({ tick }) => tick <= 30);
  writeFileSync(fileURLToPath(url), head + JSON.stringify(boot).replaceAll("<", "\\u003c") + tail);
  await viewer.open(url);

  await viewer.scrub(35);
  assert.match(await viewer.text("notice"), /B \(.*\) has no proven state for tick 35/);
  assert.equal(await viewer.text("state"), "not compared");
  await viewer.scrub(45);
  assert.match(await viewer.text("notice"), /no proven state for tick 45\. Showing tick 40/);
  await viewer.press("ArrowRight");
  assert.equal(await viewer.tick(), 50);
});

page_test("a desync on Box2D 3 is drawn, with its capsules and rounded polygons", async (viewer) => {
  const duel = (peer) => fileURLToPath(new URL(`../corpus/v3/box2d3-${peer}.rwd`, import.meta.url));
  await viewer.open(view(duel("host"), "--against", duel("guest")));
  assert.equal(await viewer.tick(), 156);
  assert.equal(await viewer.page.locator("#differing span").first().textContent(), "#7 host");
  await viewer.scrub(0);
  const is_inside = (id, points) =>
    viewer.page.evaluate(async ([id, points]) => {
      const { stage } = await import("#viewer/main.js");
      const { outline_of } = await import("#viewer/outline.js");
      const [{ path }] = outline_of(stage.picture.scene.bodies.get(id).fixtures).parts;
      const scaled = new Path2D();
      scaled.addPath(path, new DOMMatrix().scale(100));
      return points.map(([x, y]) => new OffscreenCanvas(1, 1).getContext("2d").isPointInPath(scaled, 100 * x, 100 * y));
    }, [id, points]);
  // The host is 0.8 wide and 1.6 tall. A crate is 1 wide, and its corners have a radius of 0.15.
  assert.deepEqual(await is_inside(7, [[0, 0.78], [0, -0.78], [0.38, 0], [0.38, 0.78], [0.42, 0]]), [true, true, true, false, false]);
  assert.deepEqual(await is_inside(3, [[0.48, 0], [-0.44, -0.44], [0.48, 0.48], [0, 0.52]]), [true, true, false, false]);
  await viewer.touch({ x: 7, y: 1.7 });
  assert.ok((await viewer.text("fixtures")).includes("capsule"));
});
