// The page of a log must not understate, and draws what has a position.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { CLI, COLORS, YARD, built, cli, open_failure, page_test, record, scratch, view } from "./harness.mjs";

/** `row(tick)` gives what follows the tick, in one row or in several. */
function table(name, header, ticks, row) {
  const rows = ticks.flatMap((tick) => [row(tick)].flat().map((cells) => `${tick},${cells}\n`));
  return scratch(name, `tick,${header}\n${rows.join("")}`);
}

const up_to = (last, stride = 1) => Array.from({ length: last / stride + 1 }, (_, i) => i * stride);

/** The red pixels in a band of the plot. */
async function count_plotted(viewer, top, height) {
  const box = await viewer.page.locator("#plot").boundingBox();
  return viewer.count_pixels("plot", COLORS.differs, { ...box, y: box.y + top, height });
}

page_test("a failure between two logs has the table and the plot", async (viewer) => {
  const script = `printf "tick,body,x\\n1,a,1\\n1,<img>,1\\n2,a,1\${MALLOC_PERTURB_:+.5}\\n2,<img>,1\\n3,a,1\\n3,<img>,\${MALLOC_PERTURB_:-1}\\n" >"$0"`;
  await open_failure(viewer, "seed-0-memory", ["--interleavings", "memory"], ["--", "sh", "-c", script, "{out}"]);
  assert.deepEqual(await viewer.rows("log-table"), [["a", "", "x", "1", "1.5", "4194304"]]);
  assert.match(await viewer.text("verdict"), /never initialised/);
  assert.equal(await viewer.text("state"), "different");
  await viewer.page.click("#plot", { position: { x: 2, y: 20 } });
  await viewer.until("log-caption", "agree at tick 1");
  await viewer.scrub(3);
  assert.equal((await viewer.rows("log-table"))[0][0], "<img>");
  assert.equal(await viewer.page.locator("img").count(), 0);

  await viewer.open(view(scratch("a.log", "0 aa\n1 bb\n"), "--against", scratch("b.log", "0 aa\n1 cc\n")));
  assert.deepEqual((await viewer.rows("log-table"))[0].slice(2, 5), ["digest", "bb", "cc"]);
});

page_test("a tolerance is named, and the real error is plotted, wherever in the run it is largest", async (viewer) => {
  const a = table("a.csv", "score", up_to(1000), (tick) => tick);
  const b = table("b.csv", "score", up_to(1000), (tick) => tick + (tick === 200 ? 0.005 : 0.0001));
  await viewer.open(view(a, "--against", b, "--tolerance", 0.01));
  assert.deepEqual([await viewer.tick(), await viewer.text("state")], [200, "equal within 0.01"]);
  assert.match(await viewer.text("verdict"), /equal within 0\.01\..*largest error is 0\.005, at tick 200/);
  assert.deepEqual((await viewer.rows("log-table"))[0].slice(2, 5), ["score", "200", "200.005"]);
  assert.ok((await count_plotted(viewer, 10, 55)) > 300);
  assert.equal(await count_plotted(viewer, 72, 12), 0);

  await viewer.open(view(a, "--against", b, "--tolerance", 0.001));
  assert.equal(await viewer.text("state"), "different");
  await viewer.press("ArrowLeft");
  assert.equal(await viewer.text("state"), "equal within 0.001 so far");
});

page_test("a NaN is at the top of the plot, also beside a small error", async (viewer) => {
  const a = table("a.csv", "hp,mana", up_to(20), (tick) => `${tick},1`);
  const b = (mana) => table("b.csv", "hp,mana", up_to(20), (tick) => (tick < 10 ? `${tick},1` : `${tick + 0.25},${mana}`));
  await viewer.open(view(a, "--against", b(1)));
  assert.equal(await count_plotted(viewer, 0, 6), 0);
  await viewer.open(view(a, "--against", b("nan")));
  assert.ok((await count_plotted(viewer, 0, 6)) > 100);
  assert.equal(await viewer.text("state"), "non finite");
  await viewer.press("ArrowRight");
  assert.equal(await viewer.text("state"), "different");

  await viewer.open(view(table("one.csv", "x,y", up_to(20), (tick) => `${tick},${tick < 10 ? 1 : "nan"}`)));
  assert.deepEqual([await viewer.tick(), await viewer.text("state"), await viewer.field("y")], [10, "non finite", ["nan"]]);
});

page_test("a tolerated error does not hide a body that one log lacks", async (viewer) => {
  const a = table("a.csv", "body,x,y", up_to(20), (tick) => [`hero,${tick},0`, "foe,1,1"]);
  const b = table("b.csv", "body,x,y", up_to(20), (tick) => [`hero,${tick + 1e-4},0`, ...(tick < 10 ? ["foe,1,1"] : [])]);
  await viewer.open(view(a, "--against", b, "--tolerance", 0.01));
  assert.ok((await count_plotted(viewer, 0, 6)) > 100);
  assert.deepEqual([await viewer.selected(), await viewer.field("x")], ["foe", ["1", "absent"]]);
});

page_test("a body whose position is no number can still be inspected", async (viewer) => {
  const game = (name, x) => table(name, "body,x,y", up_to(3), (tick) => `hero,${tick < 2 ? tick : x},0`);
  await viewer.open(view(game("a.csv", 5), "--against", game("b.csv", "null")));
  assert.deepEqual(await viewer.field("x"), ["5", "null"]);
});

page_test("a body that is thrown far away later does not shrink the level", async (viewer) => {
  const game = (name, x) => table(name, "body,x,y", up_to(300), (tick) => [`hero,${x(tick)},0`, "foe,10,10"]);
  await viewer.open(view(game("a.csv", () => 1), "--against", game("b.csv", (tick) => (tick < 50 ? 1 : tick < 60 ? 1.5 : 1e30))));
  assert.ok((await viewer.camera()).scale > 10);
});

page_test("a log with gaps is only ever at a tick that it has", async (viewer) => {
  const sparse = (name, bump) => table(name, "score", up_to(9000, 1000), (tick) => tick + (tick >= 4000 ? bump : 0));
  await viewer.open(view(sparse("a.csv", 0), "--against", sparse("b.csv", 1)));
  const ticks = [await viewer.tick()];
  for (const move of [() => viewer.scrub(6800), () => viewer.press("ArrowRight"), () => viewer.click("plot"), () => viewer.scrub(1200)]) {
    await move();
    ticks.push(await viewer.tick());
  }
  assert.deepEqual(ticks.map((tick) => (tick === 5000 ? 4000 : tick)), [4000, 7000, 8000, 4000, 1000]);
  assert.deepEqual([await viewer.page.inputValue("#slider"), await viewer.text("state")], ["1000", "equal so far"]);
});

page_test("logs from pipes give the page that their files do", async (viewer) => {
  const long = (name, bump) => table(name, "x,y", up_to(20000), (tick) => `${tick},${tick > 15000 ? bump : 0}`);
  execFileSync("bash", ["-c", '"$0" view <(cat "$1") --against <(cat "$2") -o "$3"', CLI, long("a.csv", 0), long("b.csv", 1), scratch("piped.html")]);
  await viewer.open(pathToFileURL(scratch("piped.html")).href);
  assert.deepEqual([await viewer.tick(), await viewer.text("from"), await viewer.text("to")], [15001, "14701", "15301"]);
  assert.deepEqual(await viewer.field("y"), ["0", "1"]);
});

page_test("logs with x and y are drawn, with the ghost where it really is", async (viewer) => {
  const game = (name, drift) =>
    table(name, "body,x,y,hp", up_to(60), (tick) => [`hero,${tick / 10},${tick > 30 ? (tick - 30) * drift : 0},9`, `wall,3,5,${tick}`]);
  await viewer.open(view(game("a.csv", 0.1), "--against", game("b.csv", -0.1)));
  assert.deepEqual([await viewer.tick(), await viewer.selected()], [31, "hero"]);
  await viewer.scrub(60);
  assert.deepEqual([await viewer.field("y"), await viewer.field("hp")], [["3", "-3"], ["9", "9"]]);
  assert.deepEqual(await viewer.page.locator("#fields .differs th").allTextContents(), ["y"]);
  for (const [point, color] of [[{ x: 6, y: 3 }, "differs"], [{ x: 6, y: -3 }, "ghost"], [{ x: 3, y: 5 }, "dynamic"]]) {
    assert.ok((await viewer.count_near(point, COLORS[color])) > 5, color);
  }
  await viewer.click("flip");
  assert.ok((await viewer.count_near({ x: 6, y: -3 }, COLORS.differs)) > 5);
  await viewer.touch({ x: 3, y: -5 });
  assert.deepEqual([await viewer.selected(), await viewer.field("y")], ["wall", ["5", "5"]]);
});

page_test("one log is drawn alone, and so are the elements of a JSON array", async (viewer) => {
  const lines = up_to(3).map((tick) => JSON.stringify({ tick, bodies: [{ pos: [tick, 1] }, { name: "cat", position: { x: 4, y: 2 }, velocity: { x: 9, y: 9 } }] }));
  await viewer.open(view(scratch("one.jsonl", `${lines.join("\n")}\n`)));
  assert.deepEqual(await viewer.page.locator("#body option").allTextContents(), ["No body", "bodies[0]", "bodies[1] cat"]);
  await viewer.touch({ x: 4, y: 2 });
  assert.deepEqual(await viewer.field("bodies[1].velocity.x"), ["9"]);

  for (const [line, name] of [['{"tick": 1, "player": {"x": 4, "y": 2}}', "player"], ["tick=1 body=player pos=(4.0, 2.0)", "player"]]) {
    await viewer.open(view(scratch("one.log", `${line}\n`)));
    assert.deepEqual([await viewer.selected(), (await viewer.camera()).center], [name, { x: 4, y: 2 }]);
  }
});

page_test("a log is drawn over the level of a recording", async (viewer) => {
  const run = record("run", YARD);
  cli(["export", run, "--as", "csv", "-o", scratch("poses.csv")]);
  const moved = scratch("moved.csv", readFileSync(scratch("poses.csv"), "utf8").replace(/^5,1,crate,-3\.0/m, "5,1,crate,0.5"));
  await viewer.open(view(moved, "--against", run));
  assert.deepEqual([await viewer.tick(), await viewer.selected(), await viewer.field("x")], [5, "#1 crate", ["0.5", "-3.0"]]);
  assert.ok((await viewer.count_near({ x: -3, y: 2 }, COLORS.differs, 50)) > 5);
  assert.ok((await viewer.count_near(1, COLORS.ghost)) > 5);

  await viewer.open(view(scratch("late.jsonl", '{"tick": 0, "id": 1, "x": 7}\n{"tick": 1, "id": 1, "hp": 3}\n'), "--against", run, "--only", 1));
  await viewer.scrub(1);
  assert.match(await viewer.text("log-caption"), /"hp" cannot be compared with a recording/);
});

page_test("a crashed program's page gives its log's last tick, and is drawn there", async (viewer) => {
  const options = ["--interleavings", "memory"];
  const crash = (header) => ["--", "sh", "-c", `printf "${header}\\n6,1,1\\n7,2,1\\n" >"$0"; kill -SEGV $$`, "{out}"];
  await open_failure(viewer, "seed-0-memory", options, crash("tick,hp,mana"));
  assert.match(await viewer.text("verdict"), /signal 11.*last tick in its log is 7/s);
  await open_failure(viewer, "seed-0-memory", options, crash("tick,x,y"));
  assert.deepEqual([await viewer.page.inputValue("#tick-field"), await viewer.text("state"), await viewer.field("x")], ["7", "program failed", ["2"]]);

  const nan_first = `printf "tick,x,y\\n6,1,1\\n7,2,\${MALLOC_PERTURB_:+nan}\\n8,3,1\\n9,4,1\\n" >"$0"; test -z "$MALLOC_PERTURB_"`;
  await open_failure(viewer, "seed-0-memory", options, ["--", "sh", "-c", nan_first, "{out}"]);
  assert.match(await viewer.text("verdict"), /status 1.*NaN at tick 7/s);
  assert.deepEqual([await viewer.page.inputValue("#tick-field"), await viewer.text("state")], ["7", "different"]);

  await open_failure(viewer, "seed-0-memory", options, ["--", built("rwd-test-habits"), "crash", "{seed}", "{out}"]);
  assert.deepEqual([await viewer.tick(), await viewer.text("state")], [10, "different"]);
  assert.match(await viewer.text("verdict"), /last tick in its log is 14/);
});
