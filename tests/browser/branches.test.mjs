// The playground must not lose or misreport the user's work.
import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { YARD, cli, fact, page_test, record, scratch } from "./harness.mjs";

const yard = scratch("yard.toml", YARD);
const CRATE = 1;

page_test("a fork after a failure leaves the script out, unless it is asked for", async (viewer) => {
  await viewer.serve(fileURLToPath(new URL("../data/explodes.toml", import.meta.url)));
  for (const keeps of [true, false]) {
    await viewer.page.keyboard.press("Space");
    await viewer.until("state", "fault");
    assert.ok((await viewer.text("notice")).includes((await viewer.api()).fault_message));
    // The one refusal that no status predicts.
    assert.match(viewer.problems.pop(), /409/);
    await viewer.press("ArrowRight");
    await viewer.scrub(5);
    assert.equal(await viewer.page.isChecked("#script"), false);
    if (keeps) await viewer.click("script");
    await viewer.click("fork");
    assert.match(await viewer.text("toast"), keeps ? /tick 5, with the script/ : /tick 5, without the script/);
  }
  await viewer.advance(50);
  assert.deepEqual([await viewer.tick(), await viewer.text("state")], [55, "live"]);
});

page_test("a fork of a recording has its old future only with the script", async (viewer) => {
  await viewer.serve(record("run", YARD));
  const future = await viewer.text("hud-digest");
  for (const keeps of [true, false]) {
    await viewer.scrub(5);
    await viewer.page.setChecked("#script", keeps);
    await viewer.click("fork");
    assert.equal((await viewer.text("toast")).includes("will run again"), keeps);
    await viewer.advance(55);
    assert.equal((await viewer.text("hud-digest")) === future, keeps);
  }
  await viewer.scrub(20);
  assert.ok(await viewer.page.isHidden("#script-choice"));
  await viewer.scrub(7);
  await viewer.choose("preset", "bridge");
  assert.doesNotMatch(await viewer.text("toast"), /script/);
});

page_test("the download has the whole branch, long after its fork", async (viewer) => {
  await viewer.serve(yard, "--window", "40");
  assert.match(await viewer.text("reach"), /40 ticks back.*--window/);
  await viewer.advance(30);
  await viewer.scrub(20);
  await viewer.touch(CRATE);
  await viewer.advance(100);
  const [download] = await Promise.all([viewer.page.waitForEvent("download"), viewer.page.click("#download")]);
  await download.saveAs(scratch("branch.rwd"));
  const replayed = cli(["replay", scratch("branch.rwd"), "--from-start"]);
  assert.deepEqual([fact(replayed, "tick"), fact(replayed, "digest")], ["121", await viewer.text("hud-digest")]);
  assert.equal(fact(cli(["diff", scratch("branch.rwd"), record("plain", YARD)], 1), "input_tick"), "20");
});

page_test("an action that would do nothing says why, and does not fork", async (viewer) => {
  await viewer.serve("machines");
  await viewer.advance(20);
  await viewer.scrub(10);
  await viewer.click("clear");
  assert.match(await viewer.text("toast"), /nothing to clear/);
  const geared = await viewer.page.evaluate(async () => {
    const { bodies } = (await import("#viewer/main.js")).stage.picture.scene.cast;
    return bodies.find((member) => member.geared && member.type === "dynamic").id;
  });
  await viewer.choose("body", String(geared));
  await viewer.click("freeze");
  assert.match(await viewer.text("toast"), /gear joint/);
  const { tick, epoch } = await viewer.api();
  assert.deepEqual([tick, epoch], [20, 0]);

  await viewer.serve(scratch("full.toml", YARD.replace("ticks = 60", "world.body_cap = 3")));
  await viewer.click("tool-spawn");
  await viewer.touch({ x: 0, y: 5 });
  assert.match(await viewer.text("toast"), /body_cap of 3/);
});

page_test("Escape cancels a drag", async (viewer) => {
  const { mouse } = viewer.page;
  await viewer.serve(yard);
  const { x, y } = await viewer.locate(CRATE);
  await mouse.move(x, y);
  await mouse.down();
  await mouse.move(x + 80, y);
  await viewer.press("Escape");
  await mouse.up();
  await viewer.settle();
  assert.equal((await viewer.api()).tick, 0);
});

page_test("a server that has stopped is shown as stopped, even on a paused page", async (viewer) => {
  await viewer.serve(yard);
  await viewer.click("forward");
  viewer.servers[0].server.kill("SIGINT");
  await viewer.until("state", "stopped");
  assert.match(await viewer.text("notice"), /The server has stopped/);
  assert.ok(await viewer.page.isDisabled("#clear"));
  assert.equal(await viewer.page.getAttribute("#download", "href"), null);
  viewer.problems = viewer.problems.filter((problem) => !problem.includes("net::ERR_"));
});
