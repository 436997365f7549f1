// The playground must not lose or misreport the user's work.
import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { COLORS, YARD, cli, fact, page_test, record, scratch } from "./harness.mjs";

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
    assert.match(await viewer.text("notice"), /#1 anvil stopped the world/);
    assert.equal(await viewer.selected(), "#1 anvil");
    await viewer.choose("body", "");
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
  await viewer.download(scratch("branch.rwd"));
  const replayed = cli(["replay", scratch("branch.rwd"), "--from-start"]);
  assert.deepEqual([fact(replayed, "tick"), fact(replayed, "digest")], ["121", await viewer.text("hud-digest")]);
  assert.equal(fact(cli(["diff", scratch("branch.rwd"), record("plain", YARD)], 1), "input_tick"), "20");
});

page_test("an action that would do nothing says why, and does not fork", async (viewer) => {
  await viewer.serve("machines");
  await viewer.advance(20);
  await viewer.scrub(10);
  await viewer.click("clear");
  await viewer.assert_refused(/no spawned body/);
    await viewer.choose("body", { label: "#1 small_gear" });
  await viewer.click("freeze");
  await viewer.assert_refused(/gear joint/);
  const { tick, epoch } = await viewer.api();
  assert.deepEqual([tick, epoch], [20, 0]);

  await viewer.serve(scratch("full.toml", YARD.replace("ticks = 60", "world.body_cap = 3")));
  await viewer.click("tool-spawn");
  await viewer.touch({ x: 0, y: 5 });
  await viewer.assert_refused(/body_cap, with 3 bodies/);
});

page_test("Escape cancels a drag", async (viewer) => {
  const { mouse } = viewer.page;
  await viewer.serve(yard);
  await viewer.hold(CRATE, 80);
  await viewer.press("Escape");
  await mouse.up();
  await viewer.settle();
  assert.equal((await viewer.api()).tick, 0);
});

page_test("a fork can be undone and done again, however far the world has gone since", async (viewer) => {
  await viewer.serve(yard, "--window", "40");
  await viewer.advance(50);
  const old = await viewer.api();
  assert.ok(await viewer.page.isHidden("#undo"));
  await viewer.scrub(20);
  await viewer.touch(CRATE);
  await viewer.advance(100);
  await viewer.choose("preset", "bridge");
  const forked = await viewer.api();

  await viewer.page.dblclick("#undo");
  await viewer.settle();
  assert.deepEqual([await viewer.tick(), await viewer.text("hud-bodies"), await viewer.page.isHidden("#undo")], [20, "3", true]);
  await viewer.click("present");
  assert.deepEqual([await viewer.tick(), await viewer.text("hud-digest")], [50, old.digest]);
  await viewer.advance(10);
  await viewer.download(scratch("undone.rwd"));
  assert.equal(fact(cli(["diff", scratch("undone.rwd"), record("plain", YARD)]), "compared"), "61");

  await viewer.click("redo");
  assert.deepEqual([await viewer.tick(), await viewer.text("hud-digest")], [forked.tick, forked.digest]);
  assert.doesNotMatch(await viewer.text("toast"), /Switched/);
});

page_test("no click on the bar reaches the world, or a button that has just appeared", async (viewer) => {
  await viewer.serve(yard);
  await viewer.advance(30);
  await viewer.click("tool-spawn");
  await viewer.scrub(25);
  await viewer.click("fork");
  await viewer.scrub(10);
  const { x, y } = await viewer.page.locator("#notice-text").boundingBox();
  await viewer.page.mouse.click(x + 40, y + 5);
  await viewer.page.dblclick("#present");
  await viewer.settle();
  const { tick, epoch, bodies, state } = await viewer.api();
  assert.deepEqual([tick, epoch, bodies, state], [25, 1, 3, "live"]);

  await viewer.scrub(10);
  await viewer.page.dblclick("#fork");
  await viewer.settle();
  assert.deepEqual([await viewer.tick(), (await viewer.api()).epoch, (await viewer.api()).undos], [10, 2, 2]);
});

page_test("clicks that come faster than their ticks all count, and the fork is still told", async (viewer) => {
  await viewer.serve(yard);
  await viewer.advance(30);
  await viewer.click("tool-spawn");
  await viewer.scrub(10);
  const { x, y } = await viewer.locate({ x: 0, y: 5 });
  const [{ server }] = viewer.servers;
  server.kill("SIGSTOP");
  await viewer.page.mouse.click(x, y, { clickCount: 3 }).finally(() => server.kill("SIGCONT"));
  await viewer.settle();
  assert.deepEqual([await viewer.tick(), await viewer.text("hud-bodies")], [13, "6"]);
  assert.match(await viewer.text("toast"), /Forked at tick 10/);
});

page_test("a click that ends the typing of a tick shows that tick, and does not act on it", async (viewer) => {
  await viewer.serve(yard);
  await viewer.advance(50);
  await viewer.click("tool-spawn");
  await viewer.page.click("#tick-field", { clickCount: 3 });
  await viewer.page.keyboard.type("12");
  await viewer.touch({ x: 0, y: 5 });
  await viewer.assert_refused(/nothing was changed/);
  const { tick, epoch } = await viewer.api();
  assert.deepEqual([await viewer.tick(), tick, epoch], [12, 50, 0]);
});

page_test("a disabled body looks and says so, and flinging it does not fork", async (viewer) => {
  await viewer.serve(scratch("disabled.toml", YARD.replace('name = "crate"', 'name = "crate"\nenabled = false')));
  await viewer.advance(8);
  assert.equal(await viewer.count_near(CRATE, COLORS.dynamic, 80), 0);
  assert.ok((await viewer.count_near(CRATE, COLORS.disabled, 80)) > 20);
  await viewer.scrub(5);
  await viewer.touch(CRATE, 80, -80);
  await viewer.assert_refused(/"crate" is disabled/);
  assert.match(await viewer.text("about"), /dynamic, disabled/);
  assert.deepEqual([(await viewer.api()).tick, (await viewer.api()).epoch], [8, 0]);
});
