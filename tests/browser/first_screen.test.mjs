// What a reader sees of a failure before touching anything.
import assert from "node:assert/strict";
import { COLORS, LAPTOP, PHONE, YARD, open_failure, page_test, record, scratch, view } from "./harness.mjs";

const run = record("run", YARD);
const nudged = record("nudged", `${YARD}[[input]]\ntick = 25\ndo = "fling"\nbody = "crate"\nimpulse = [0.001, 0]\n`);
const log = (name, x) => scratch(name, `tick,body,x,y\n1,hero,1,1\n1,foe,5,2\n2,hero,${x},1\n2,foe,5,3\n`);

for (const [device, size] of Object.entries({ laptop: LAPTOP, phone: PHONE })) {
  const assert_first_screen = async (viewer) => {
    for (const selector of ["#culprit", "#verdict", "#stage"]) assert.ok(await viewer.is_on_screen(selector), selector);
    assert.ok(await viewer.sees(Number(await viewer.page.inputValue("#body"))));
    assert.equal(await viewer.page.evaluate(() => document.documentElement.scrollWidth), size.width);
  };

  page_test(`the first screen of a ${device} has the explanation, both values and the body`, async (viewer) => {
    await viewer.page.setViewportSize(size);
    await viewer.open(view(log("a.csv", 2), "--against", log("b.csv", 2.5)));
    await assert_first_screen(viewer);
    assert.deepEqual(await viewer.rows("culprit"), [["hero x", "2", "2.5"]]);

    await viewer.open(view(run, "--against", nudged));
    await assert_first_screen(viewer);
    assert.deepEqual(await viewer.rows("culprit"), [["crate linear_velocity.x", "0.5", "0.50025"]]);

    await open_failure(viewer, "seed-5-teleport", ["pyramid_stack", "--seeds", 5, "--ticks", 30, "--interleavings", "teleport"]);
    await assert_first_screen(viewer);
  });
}

page_test("a body that has left the level is on screen, and so is the region that it should be in", async (viewer) => {
  const falls = `${YARD.replace("[4, 6]", "[14, 6]").replace("ticks = 60", "ticks = 240")}[[expect]]\nbody = 2\ntick = 240\n`;
  const sweep = (expectation) => open_failure(viewer, "seed-0-tight", [scratch("falls.toml", falls + expectation), "--interleavings", "tight"]);
  await sweep("position = [3, 9]\nwithin = 4");
  assert.ok(await viewer.sees(2));
  assert.ok((await viewer.count_near({ x: 3, y: 13 }, COLORS.wanted)) > 5);

  await sweep("inside = [[-5, 3], [5, 20]]");
  assert.ok(await viewer.sees(2));
  for (const corner of [{ x: -5, y: 3 }, { x: 5, y: 20 }]) assert.ok((await viewer.count_near(corner, COLORS.wanted)) > 5);
  assert.equal((await viewer.rows("culprit"))[0][1], "[[-5.0,3.0],[5.0,20.0]]");
});

page_test("a small first difference does not hide a large one in the same tick", async (viewer) => {
  const two = (name, crate, player) => scratch(name, `tick,body,x,y\n0,crate,0,0\n0,player,0,0\n1,crate,${crate},0\n1,player,${player},0\n`);
  await viewer.open(view(two("a.csv", 2.5, 1), "--against", two("b.csv", 2.50001, 401)));
  assert.deepEqual(await viewer.rows("culprit"), [["crate x", "2.5", "2.50001"], ["Largest: player x", "1", "401"]]);
  assert.match(await viewer.text("verdict"), /2 bodies differ at tick 1\./);
});

page_test("the plot of two recordings has a spin, and a body that one lacks", async (viewer) => {
  for (const [input, color] of [['"set_velocity"\nangular = 20', "ghost"], ['"destroy"', "differs"]]) {
    await viewer.open(view(run, "--against", record("other", `${YARD}[[input]]\ntick = 5\nbody = 2\ndo = ${input}\n`)));
    const box = await viewer.page.locator("#plot").boundingBox();
    assert.ok((await viewer.count_pixels("plot", COLORS[color], { ...box, height: 65 })) > 200, input);
  }
  assert.match(await viewer.text("about"), /Only A has it/);
});

page_test("a small body in a large level is zoomed to", async (viewer) => {
  const wide = YARD.replace("[[-10, 0], [10, 0]]", "[[-9000, 0], [9000, 0]]");
  await viewer.open(view(record("wide", wide), "--against", record("wider", wide.replace("[2, 0]", "[3, 0]"))));
  assert.ok(await viewer.sees(1));
  assert.ok((await viewer.camera()).scale > 10);
});

page_test("a fixture that differs has both values", async (viewer) => {
  await viewer.open(view(run, "--against", record("other", YARD.replace("circle = 1", "circle = 1.5\nfriction = 0.7"))));
  assert.deepEqual(await viewer.rows("fixtures"), [
    ["A: [0] circle", "1", "0.2", "0"],
    ["", "radius 1 (0, 0)"],
    ["B: [0] circle", "1", "0.7", "0"],
    ["", "radius 1.5 (0, 0)"],
  ]);
  assert.deepEqual(await viewer.page.locator("#fixtures .differs").allTextContents(), ["0.2", "radius 1 (0, 0)", "0.7", "radius 1.5 (0, 0)"]);
});
