import assert from "node:assert/strict";
import { YARD, cli, page_test, scratch } from "./harness.mjs";

const yard = scratch("yard.toml", YARD);
const CRATE = 1;

page_test("after a scrub, the HUD's digest and restore steps are the API's", async (viewer) => {
  await viewer.serve("pyramid_stack");
  await viewer.advance(130);
  const present = await viewer.text("hud-digest");
  await viewer.scrub(73);

  const status = await viewer.api();
  assert.deepEqual([await viewer.tick(), status.preview_tick, status.tick], [73, 73, 130]);
  assert.equal(await viewer.text("hud-digest"), (await viewer.api("/snapshots/73")).digest);
  assert.notEqual(await viewer.text("hud-digest"), present);
  assert.ok(status.restore_steps > 0);
  assert.equal(await viewer.text("hud-restore"), String(status.restore_steps));

  await viewer.click("present");
  assert.deepEqual([await viewer.text("state"), await viewer.text("hud-digest")], ["live", present]);
});

page_test("the page's draw buffer is the simulation's, bit for bit", async (viewer) => {
  await viewer.serve("machines");
  await viewer.advance(90);
  await viewer.scrub(61);
  const held = await viewer.page.evaluate(async () => {
    const { player, stage } = await import("#viewer/main.js");
    const bodies = [...stage.picture.scene.bodies.values()];
    return {
      words: [...new Uint32Array(player.source.instances.buffer)],
      drawn: bodies.map(({ transform: { x, y, cos, sin } }) => [x, y, cos, sin]),
      simulated: bodies.map(({ values }) => [...values.slice(0, 4)]),
    };
  });
  assert.equal(held.words.length, 12 * (await viewer.api()).bodies);
  assert.deepEqual(held.words, [...new Uint32Array(await viewer.api("/snapshots/61/instances"))]);
  assert.deepEqual(held.drawn, held.simulated);

  for (const layer of ["joints", "contacts"]) {
    const before = await viewer.pixels();
    await viewer.click(layer);
    assert.ok((await viewer.pixels()) !== before, `${layer} changed nothing`);
  }
});

page_test("freeze, scrub back to before it, and fork by acting", async (viewer) => {
  await viewer.serve(yard);
  await viewer.advance(30);
  await viewer.touch(CRATE);
  assert.deepEqual([await viewer.tick(), await viewer.text("hud-frozen")], [31, "1"]);
  assert.match(await viewer.text("about"), /frozen/);
  const epoch = Number(await viewer.text("hud-epoch"));

  await viewer.scrub(20);
  assert.equal(await viewer.text("hud-frozen"), "0");
  assert.match(await viewer.text("about"), /dynamic/);
  assert.match(await viewer.text("notice"), /forks at tick 20/);

  await viewer.touch(CRATE);
  assert.match(await viewer.text("toast"), /Forked at tick 20/);
  const status = await viewer.api();
  assert.deepEqual([status.state, status.tick, status.epoch, status.frozen], ["live", 21, epoch + 1, 1]);
  assert.equal(await viewer.text("hud-epoch"), String(status.epoch));

  await viewer.touch(CRATE);
  assert.equal(await viewer.text("hud-frozen"), "0");
});

page_test("fling, spawn, clear, switch preset and download", async (viewer) => {
  await viewer.serve(yard);
  await viewer.touch(CRATE, 80, -80);
  for (const field of ["vx", "vy"]) assert.ok(Number((await viewer.field(field))[0]) > 1, field);

  await viewer.click("tool-spawn");
  await viewer.touch({ x: 0, y: 5 });
  assert.equal(await viewer.text("hud-bodies"), "4");
  await viewer.click("clear");
  assert.equal(await viewer.text("hud-bodies"), "3");
  await viewer.choose("preset", "pyramid_stack");
  assert.equal(await viewer.text("hud-bodies"), "37");
  assert.match(await viewer.text("toast"), /ends the history/);
  assert.equal(await viewer.page.getAttribute("#preset optgroup", "label"), "Ends the history");
  await viewer.click("forward");

  await viewer.download(scratch("played.rwd"));
  assert.match(cli(["replay", scratch("played.rwd")]), /REWIND_REPLAY_PASS/);
});

page_test("holding the slider pauses, and letting go plays on into the present", async (viewer) => {
  const { mouse } = viewer.page;
  await viewer.serve(yard);
  await viewer.advance(100);
  const { epoch } = await viewer.api();
  await viewer.choose("speed", "4");
  assert.equal(await viewer.text("hud-speed"), "4×");
  await viewer.page.keyboard.press("Space");

  const box = await viewer.page.locator("#slider").boundingBox();
  await mouse.move(box.x + 0.8 * box.width, box.y + 10);
  await mouse.down();
  await mouse.move(box.x + 0.5 * box.width, box.y + 10, { steps: 4 });
  await viewer.settle();
  const held = await viewer.api();
  assert.equal(held.state, "replaying");
  for (let frame = 0; frame < 3; frame++) await viewer.pixels();
  assert.equal(await viewer.tick(), held.preview_tick);

  await mouse.up();
  await viewer.until("state", "live");
  await viewer.press("Space");
  const tick = await viewer.tick();
  assert.ok(tick >= held.tick);
  assert.equal((await viewer.api()).epoch, epoch);
  await viewer.press("ArrowRight");
  assert.equal(await viewer.tick(), tick + 1);
  await viewer.press("ArrowLeft");
  assert.deepEqual([await viewer.tick(), await viewer.text("state")], [tick, "replaying"]);
});

page_test("an impact flashes when it is played, and not when it is scrubbed to", async (viewer) => {
  const impacts = () => viewer.page.evaluate(async () => (await import("#viewer/main.js")).stage.picture.impacts.length);
  await viewer.serve(yard);
  await viewer.advance(22);
  // The crate lands within these ten ticks.
  await viewer.press("Shift+ArrowRight");
  assert.ok((await impacts()) > 0);
  for (let tick = 23; tick <= 32; tick++) {
    await viewer.scrub(tick);
    assert.equal(await impacts(), 0);
  }
});

page_test("hostile names stay text, and each world keeps its own tick and view", async (viewer) => {
  await viewer.serve(scratch("<img src=x>.toml", YARD), "pyramid_stack");
  assert.equal(await viewer.page.locator("#world option:checked").textContent(), "0: <img src=x>.toml");
  await viewer.assert_hostile_name_is_text();
  await viewer.click("forward");
  await viewer.click("zoom-in");
  const zoomed = await viewer.camera();
  await viewer.choose("world", { index: 1 });
  assert.notDeepEqual(await viewer.camera(), zoomed);
  assert.deepEqual([await viewer.tick(), await viewer.text("hud-bodies")], [0, "37"]);
  await viewer.choose("world", { index: 0 });
  assert.deepEqual([await viewer.tick(), await viewer.text("hud-bodies")], [1, "3"]);
  assert.deepEqual(await viewer.camera(), zoomed);
});
