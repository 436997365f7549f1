// The playground must not show what is no longer there.
import assert from "node:assert/strict";
import { copyFileSync, mkdirSync } from "node:fs";
import { PHONE, YARD, page_test, record, scratch, view } from "./harness.mjs";

const yard = scratch("yard.toml", YARD);
const CRATE = 1;

page_test("a paused page follows a world that a program moves", async (viewer) => {
  await viewer.serve(yard);
  const { digest } = await viewer.api("/advance", { ticks: 40 });
  await viewer.until("hud-digest", digest);
  await viewer.api("/rewind", { tick: 15 });
  await viewer.until("state", "replaying");
  assert.equal(await viewer.tick(), 15);
});

page_test("an action is refused if a program has moved the world since it was aimed", async (viewer) => {
  const { mouse } = viewer.page;
  await viewer.serve(yard);
  await viewer.hold(CRATE);
  await viewer.api("/advance", { ticks: 30 });
  await mouse.up();
  await viewer.until("toast", "moved");
  await viewer.assert_refused(/moved since tick 0 was shown/);
  const { tick, frozen, pending } = await viewer.api();
  assert.deepEqual([tick, frozen, pending], [30, 0, 0]);
});

page_test("a server that does not answer is shown until it does, and one that has stopped for good", async (viewer) => {
  await viewer.serve(yard);
  await viewer.click("forward");
  const [{ server }] = viewer.servers;
  server.kill("SIGSTOP");
  try {
    await viewer.until("state", "no answer");
    assert.ok(await viewer.page.isDisabled("#clear"));
  } finally {
    server.kill("SIGCONT");
  }
  await viewer.until("state", "live");
  assert.ok(await viewer.page.isEnabled("#clear"));

  server.kill("SIGINT");
  await viewer.until("state", "stopped");
  assert.match(await viewer.text("notice"), /The server has stopped/);
  for (const id of ["clear", "download"]) assert.ok(await viewer.page.isDisabled(`#${id}`), id);
  viewer.problems = viewer.problems.filter((problem) => !problem.includes("net::ERR_"));
});

page_test("a download that fails says why", async (viewer) => {
  process.env.TMPDIR = scratch("no such folder");
  await viewer.serve(yard).finally(() => delete process.env.TMPDIR);
  await viewer.click("forward");
  await viewer.click("download");
  await viewer.until("toast", /The download failed: TMPDIR/);
  assert.match(viewer.problems.pop(), /500/);
});

page_test("served files go by their names, in downloads too", async (viewer) => {
  const run = record("host", YARD);
  mkdirSync(scratch("other"));
  const copies = [scratch("guest's \"run\" é.rwd"), scratch("other/host.rwd")];
  for (const copy of copies) copyFileSync(run, copy);
  await viewer.serve(run, ...copies);
  assert.deepEqual(await viewer.page.locator("#world option").allTextContents(), [`0: ${run}`, `1: guest's "run" é.rwd`, `2: ${copies[1]}`]);
  assert.equal(await viewer.download(scratch("saved.rwd")), "host-branch.rwd");
  await viewer.choose("world", { index: 1 });
  assert.match(await viewer.download(scratch("saved.rwd")), /^guest's .run. é-branch\.rwd$/);
});

page_test("a script's switch of preset is fitted, clears the selection and is told, as the menu's is", async (viewer) => {
  const switching = `${YARD}[[input]]\ntick = 20\ndo = "switch_preset"\npreset = "bridge"\n`;
  await viewer.serve(yard);
  await viewer.choose("preset", "bridge");
  const by_menu = [await viewer.camera(), await viewer.text("toast")];

  await viewer.serve(scratch("switching.toml", switching));
  await viewer.advance(20);
  await viewer.touch(CRATE);
  await viewer.assert_refused(/switches to another scene/);
  assert.equal(await viewer.selected(), "#1 crate");
  await viewer.click("forward");
  assert.deepEqual([await viewer.camera(), await viewer.text("toast"), await viewer.selected()], [...by_menu, "No body"]);

  await viewer.open(view(record("switching", switching)));
  await viewer.choose("body", "1");
  await viewer.scrub(21);
  assert.equal(await viewer.selected(), "No body");
});

page_test("a switch of preset ends a drag, whose body is gone", async (viewer) => {
  const { mouse } = viewer.page;
  await viewer.serve(yard);
  await viewer.hold(CRATE, 80);
  await viewer.api("/commands", { do: "switch_preset", preset: "bridge" });
  await viewer.api("/advance", {});
  await viewer.until("toast", "Switched");
  await mouse.up();
  await viewer.settle();
  assert.deepEqual([(await viewer.api()).tick, await viewer.selected()], [1, "No body"]);
});

page_test("at a phone's width, neither the bar nor the tools cover the stage", async (viewer) => {
  await viewer.page.setViewportSize(PHONE);
  await viewer.serve(yard);
  await viewer.advance(8);
  const box = (id) => viewer.page.locator(`#${id}`).boundingBox();
  const slider = await box("slider");
  await viewer.scrub(5);
  assert.deepEqual(await box("slider"), slider);
  const [tools, stage, bar] = [await box("tools"), await box("stage"), await box("notice")];
  assert.ok(tools.y + tools.height <= stage.y && stage.y + stage.height <= bar.y);
  for (const id of ["stage", "fork", "present", "slider"]) assert.ok(await viewer.is_on_screen(`#${id}`), id);
  assert.equal(await viewer.page.evaluate(() => document.documentElement.scrollWidth), PHONE.width);
});
