// A failure's page must say alone what went wrong, and never disagree with `diff`.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { HOSTILE, YARD, built, cli, fact, open_failure, page_test, record, scratch, view } from "./harness.mjs";

const explodes = fileURLToPath(new URL("../data/explodes.toml", import.meta.url));

page_test("a sweep's page has the run, the cause in words, and commands that work", async (viewer) => {
  await open_failure(viewer, "seed-5-teleport", ["pyramid_stack", "--seeds", 5, "--ticks", 30, "--interleavings", "teleport"]);
  assert.deepEqual(await viewer.page.locator("#origin dd").allTextContents(), ["pyramid_stack", "5", "teleport"]);
  assert.match(await viewer.text("verdict"), new RegExp(`first differ at tick ${await viewer.tick()}\\.`));
  const cause = viewer.page.locator("#verdict p", { hasText: "The same state and input gave another result" });
  assert.ok(await cause.evaluate((p) => p.checkVisibility() && p.scrollWidth <= p.clientWidth && p.clientHeight > 30));

  const [reproduce, shrink] = await viewer.page.locator("#next-steps code").allTextContents();
  await viewer.page.locator("#next-steps button").last().click();
  await viewer.until("toast", "Copied");
  assert.equal(await viewer.page.evaluate(() => navigator.clipboard.readText()), shrink);
  const run = (command) => spawnSync(command, { shell: true, cwd: scratch(""), encoding: "utf8" }).stdout;
  assert.equal(fact(run(reproduce), "tick"), String(await viewer.tick()));
  assert.match(run(shrink), /REWIND_MINIMIZE_PASS/);
  const text = readFileSync(scratch("failures/seed-5-teleport.diff.txt"), "utf8");
  for (const part of ["scenario: pyramid_stack", "seed: 5", "interleaving: teleport", reproduce, shrink]) assert.ok(text.includes(part), part);
});

page_test("a run that goes non-finite or misses an expectation opens there, on the body", async (viewer) => {
  await open_failure(viewer, "seed-0-tight", [explodes, "--interleavings", "tight"]);
  assert.deepEqual([await viewer.tick(), await viewer.text("state"), await viewer.selected()], [20, "non finite", "#1 anvil"]);
  assert.match(await viewer.text("verdict"), /tick 21: body 1 has an infinite or NaN/);
  assert.match(await viewer.text("notice"), /Tick 20 is the last before the failure/);

  const expecting = scratch("expecting.toml", `${YARD}[[expect]]\nbody = 2\ninside = [[0, 5], [9, 9]]\n`);
  const output = await open_failure(viewer, "seed-0-tight", [expecting, "--interleavings", "tight"]);
  assert.deepEqual([await viewer.tick(), await viewer.text("state")], [Number(fact(output, "tick")), "unmet"]);
  assert.equal(await viewer.selected(), `#2 ${HOSTILE}`);
  assert.equal(await viewer.page.locator("img").count(), 0);
});

page_test("a program that crashes or hangs, and a run that stopped early, open at their end", async (viewer) => {
  const game = `${built("platformer")} --ticks 40`;
  const options = ["--interleavings", "memory"];
  await open_failure(viewer, "seed-0-memory", options, ["--", "sh", "-c", `${game}; kill -SEGV $$`]);
  assert.deepEqual([await viewer.tick(), await viewer.text("state")], [40, "program failed"]);
  assert.match(await viewer.text("verdict"), /signal 11/);
  await open_failure(viewer, "seed-0-memory", [...options, "--timeout", 3], ["--", "sh", "-c", `${game}; sleep 600`]);
  assert.deepEqual([await viewer.tick(), await viewer.text("state")], [40, "hang"]);
  const only_reference_fails = `${built("platformer")} --ticks 2\${MALLOC_PERTURB_:+0}; test -n "$MALLOC_PERTURB_"`;
  await open_failure(viewer, "seed-0-memory", options, ["--", "sh", "-c", only_reference_fails]);
  assert.deepEqual([await viewer.tick(), await viewer.text("title")], [2, "seed-0-memory.reference.rwd"]);

  await open_failure(viewer, "seed-0-memory", options, ["--", "sh", "-c", "echo '<b>no level</b>'; exit 3", "{out}"]);
  assert.match(await viewer.text("verdict"), /exited with status 3.*<b>no level<\/b>/s);

  cli(["record", explodes, "-o", scratch("cut.rwd")], 1);
  await viewer.open(view(scratch("cut.rwd.partial")));
  assert.deepEqual([await viewer.tick(), await viewer.text("state")], [20, "stopped early"]);
  assert.match(await viewer.text("verdict"), /non_finite/);
});

page_test("the page is of the world that failed", async (viewer) => {
  await open_failure(viewer, "seed-0-memory", ["--interleavings", "memory"], ["--", built("rwd-test-habits"), "menu", "{seed}"]);
  assert.deepEqual([await viewer.text("title"), await viewer.tick(), await viewer.text("state")], ["seed-0-memory.2.rwd", 9, "non finite"]);
  assert.equal(await viewer.selected(), "#0");
});

page_test("a divergence before a crash is where the page opens, and is not called equal", async (viewer) => {
  await open_failure(viewer, "seed-0-memory", ["--interleavings", "memory"], ["--", built("rwd-test-habits"), "crash", "{seed}"]);
  assert.deepEqual([await viewer.tick(), await viewer.text("state"), await viewer.text("reason")], [10, "different", "Failed: program failed"]);
  assert.match(await viewer.text("verdict"), /signal 9.*first differ at tick 10/s);
  await viewer.scrub(13);
  assert.equal(await viewer.text("state"), "different");
  await viewer.scrub(17);
  assert.match(await viewer.text("notice"), /B .* ends at tick 14/);

  const crashed = scratch("failures/seed-0-memory.rwd");
  await viewer.open(view(scratch("failures/seed-0-memory.reference.rwd"), "--against", crashed));
  assert.match(await viewer.text("verdict"), /first differ at tick 10.*stopped early \(signal\)/s);
  await viewer.serve(crashed);
  assert.equal(await viewer.text("state"), "stopped early");
});

page_test("the body that diff names is selected and first, and the rest follow by their error", async (viewer) => {
  const flung = (name, push) =>
    record(name, `preset = "pyramid_stack"\nticks = 25\n[[input]]\ntick = 20\ndo = "fling"\nbody = "box20"\nimpulse = [${push}, 0]\n`);
  const [a, b] = [flung("soft", 1), flung("hard", 1.0001)];
  assert.equal(fact(cli(["diff", a, b], 1), "name"), "box20");
  await viewer.open(view(a, "--against", b));
  assert.equal(await viewer.selected(), "#20 box20");
  const { ids, errors } = await viewer.page.evaluate(async () => {
    const { scene, ghost } = (await import("#viewer/main.js")).stage.picture;
    const ids = [...document.querySelectorAll("#differing li")].map((item) => parseInt(item.textContent.slice(1)));
    const error = (id) => Math.max(...scene.bodies.get(id).values.map((value, i) => Math.abs(value - ghost.bodies.get(id).values[i])));
    return { ids, errors: ids.slice(1).map(error) };
  });
  assert.equal(ids[0], 20);
  assert.ok(errors.length > 3);
  assert.deepEqual(errors, [...errors].sort((x, y) => y - x));
});

page_test("the badge is green only if diff finds nothing", async (viewer) => {
  const whole = record("whole", YARD);
  mkdirSync(scratch("other"));
  copyFileSync(whole, scratch("other/whole.rwd"));
  await viewer.open(view(whole, "--against", scratch("other/whole.rwd")));
  assert.equal(await viewer.text("state"), "identical");
  assert.equal(await viewer.text("title"), `A: ${whole} against B: ${scratch("other/whole.rwd")}`);

  const half = record("half", YARD.replace("ticks = 60", "ticks = 30"));
  for (const [a, b] of [[half, whole], [whole, half]]) {
    await viewer.open(view(a, "--against", b));
    assert.deepEqual([await viewer.tick(), await viewer.text("state"), await viewer.text("reason")], [30, "length", "Failed: length"]);
    await viewer.scrub(10);
    assert.equal(await viewer.text("state"), "equal so far");
  }

  await viewer.open(view(whole, "--against", record("harder", YARD.replace("[2, 0]", "[3, 0]")), "--ignore", "crate"));
  await viewer.scrub(20);
  assert.equal(await viewer.text("state"), "equal as filtered");
  assert.match(await viewer.text("comparison"), /those that the filter leaves out/);

  // The ball touches nothing in these ticks, so its friction moves nothing.
  const slippery = record("slippery", YARD.replace("ticks = 60", "ticks = 30").replace("circle = 1", "circle = 1\nfriction = 0"));
  await viewer.open(view(half, "--against", slippery, "--no-strict"));
  assert.equal(await viewer.text("state"), "poses equal");
  assert.match(await viewer.text("verdict"), /hidden state differs at tick 0.*friction/);
  await viewer.open(view(half, "--against", slippery));
  assert.deepEqual([await viewer.text("state"), await viewer.selected()], ["different", `#2 ${HOSTILE}`]);
});

page_test("a desync in a game's callback is told as that", async (viewer) => {
  const [a, b] = ["0.2", "0.9"].map((friction) => {
    cli(["record", "-o", scratch(`${friction}.rwd`), "--", built("rwd-test-callbacks"), friction]);
    return scratch(`${friction}.rwd`);
  });
  const found = cli(["diff", a, b], 1);
  assert.equal(fact(found, "cause"), "callback");
  await viewer.open(view(a, "--against", b));
  assert.match(await viewer.text("verdict"), /callbacks differ in the step from tick \d+, in .*friction/);
  assert.deepEqual([await viewer.tick(), await viewer.selected()], [Number(fact(found, "tick")), `#${fact(found, "body")}`]);
});

page_test("a game's recording plays at its own rate, and its edits are marked", async (viewer) => {
  cli(["record", "-o", scratch("game.rwd"), "--", built("rwd-test-callbacks"), 0.5]);
  const transport = () =>
    viewer.page.evaluate(async () => {
      const { player, stage } = await import("#viewer/main.js");
      return { hz: Math.round(player.source.hz), inputs: stage.picture.span.inputs };
    });
  await viewer.open(view(scratch("game.rwd")));
  assert.deepEqual(await transport(), { hz: 25, inputs: [15] });
  await viewer.serve(scratch("game.rwd"));
  assert.deepEqual(await transport(), { hz: 25, inputs: [15] });
  assert.match(await viewer.text("notice"), /can be watched, but not changed/);
});

page_test("a tick that comes from stored poses says that its contacts are unknown", async (viewer) => {
  await viewer.open(view(fileURLToPath(new URL("../data/edited-box2d.rwd", import.meta.url))));
  const notice = viewer.page.locator("#no-contacts");
  await viewer.touch(1);
  assert.equal(await notice.isVisible(), false);
  await viewer.scrub(20);
  assert.equal(await viewer.tick(), 20);
  assert.equal(await notice.isVisible(), true);
});
