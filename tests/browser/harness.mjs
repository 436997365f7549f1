// Runs the program and one Chromium for a test file. Any console error fails the test that caused it.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

export { COLORS } from "../../tools/viewer/palette.js";

const { chromium } = createRequire(new URL("../../tools/viewer/", import.meta.url))("playwright-core");

export const CLI = process.env.REWIND_CLI;
assert.ok(CLI, "Run these tests with tools/scripts/test-viewer.sh BUILD_FOLDER.");
const executablePath = process.env.PATH.split(delimiter).map((dir) => join(dir, "chromium")).find(existsSync);
assert.ok(executablePath, "These tests need chromium on PATH.");

const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
const folder = mkdtempSync(join(tmpdir(), "rewind-browser-"));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export const HOSTILE = `</script><img src=x onerror="window.injected=1"><!--/*IMPORTS*/`;

/** A floor, a crate (id 1) that is flung at tick 10, and a ball (id 2) with a hostile name. */
export const YARD = `name = '${HOSTILE}'
ticks = 60
[[body]]
type = "static"
[[body.fixture]]
edge = [[-10, 0], [10, 0]]
[[body]]
name = "crate"
position = [-3, 2]
[[body.fixture]]
box = [1, 1]
[[body]]
name = '${HOSTILE}'
position = [4, 6]
[[body.fixture]]
circle = 1
[[input]]
tick = 10
do = "fling"
body = "crate"
impulse = [2, 0]
`;

/** A path in the file's own temporary folder, written if there is a text. */
export function scratch(name, text) {
  const path = join(folder, name);
  if (text) writeFileSync(path, text);
  return path;
}

export function cli(args, expected_status = 0) {
  const { status, stdout, stderr } = spawnSync(CLI, args.map(String), { encoding: "utf8" });
  assert.equal(status, expected_status, stdout + stderr);
  return stdout;
}

/** A program of the build, such as an example. */
export const built = (name) => join(dirname(CLI), name);

/** The value of a key of the last result line that has it. */
export const fact = (output, key) => [...output.matchAll(new RegExp(` ${key}=(\\S+)`, "g"))].at(-1)?.[1];

export function record(name, scenario) {
  cli(["record", scratch(`${name}.toml`, scenario), "-o", scratch(`${name}.rwd`)]);
  return scratch(`${name}.rwd`);
}

/** Writes a page, and gives its URL. */
export function view(...args) {
  cli(["view", ...args, "-o", scratch("page.html")]);
  return pathToFileURL(scratch("page.html")).href;
}

async function start_server(sources, servers) {
  const server = spawn(CLI, ["serve", ...sources, "--port", "0"], { stdio: ["ignore", "pipe", "pipe"] });
  let errors = "";
  server.stderr.on("data", (text) => (errors += text));
  servers.push({ server, exited: once(server, "exit") });
  for await (const line of createInterface({ input: server.stdout })) {
    const url = /^REWIND_SERVE url=(\S+)/.exec(line)?.[1];
    if (url) return url;
  }
  await servers.at(-1).exited;
  throw new Error(`The server ended before it was ready. ${errors}`);
}

/** Runs a sweep that fails, and opens the page of that run. */
export async function open_failure(viewer, stem, options, program = []) {
  const output = cli(["sweep", ...options, "--failures", scratch("failures"), ...program], 1);
  await viewer.open(pathToFileURL(scratch(`failures/${stem}.html`)).href);
  return output;
}

export const LAPTOP = { width: 1366, height: 650 };
export const PHONE = { width: 375, height: 667 };

/** What a user does on the page. Each action waits until the page has shown its result. */
class Viewer {
  /** Console errors, exceptions, and requests to anywhere else. */
  problems = [];
  servers = [];
  #own_urls = ["data:", "blob:"];

  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(20000);
    page.on("console", (message) => message.type() === "error" && this.problems.push(message.text()));
    page.on("pageerror", (error) => this.problems.push(error.message));
    page.on("request", (request) => {
      if (!this.#own_urls.some((own) => request.url().startsWith(own))) this.problems.push(request.url());
    });
  }

  async open(url) {
    this.url = url;
    this.#own_urls.push(url);
    await this.page.goto(url);
    await this.settle();
  }

  async serve(...sources) {
    await this.open(await start_server(sources, this.servers));
  }

  /** Asks the server about world 0, behind the page's back. */
  async api(route = "", body = undefined) {
    const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
    const response = await fetch(new URL(`/worlds/0${route}`, this.url), body && post);
    assert.ok(response.ok, `${route} answered ${response.status}`);
    return route.endsWith("instances") ? response.arrayBuffer() : response.json();
  }

  async advance(ticks) {
    await this.api("/advance", { ticks });
    await this.open(this.url);
  }

  settle() {
    return this.page.locator("body[aria-busy=false]").waitFor();
  }

  text(id) {
    return this.page.locator(`#${id}`).textContent();
  }

  async tick() {
    return Number(await this.text("hud-tick"));
  }

  until(id, text) {
    return this.page.locator(`#${id}`, { hasText: text }).waitFor();
  }

  async click(id) {
    await this.page.click(`#${id}`);
    await this.settle();
  }

  async choose(id, value) {
    await this.page.selectOption(`#${id}`, value);
    await this.settle();
  }

  async press(key) {
    await this.page.keyboard.press(key);
    await this.settle();
  }

  async scrub(tick) {
    await this.page.fill("#slider", String(tick));
    await this.settle();
  }

  /** Where a point of the world, or the body with that id, is in the window. */
  locate(target) {
    return this.page.evaluate(async (target) => {
      const { stage } = await import("#viewer/main.js");
      const { x, y } = stage.camera.to_pixel(stage.picture.scene.bodies.get(target)?.transform ?? target);
      const box = stage.canvas.getBoundingClientRect();
      return { x: box.x + x, y: box.y + y };
    }, target);
  }

  /** Presses on a target, and moves by some pixels if asked to. */
  async hold(target, dx = 0, dy = 0) {
    const { mouse } = this.page;
    const { x, y } = await this.locate(target);
    await mouse.move(x, y);
    await mouse.down();
    await mouse.move(x + dx, y + dy);
  }

  /** The same, and lets go. */
  async touch(target, dx = 0, dy = 0) {
    await this.hold(target, dx, dy);
    await this.page.mouse.up();
    await this.settle();
  }

  /** The server must have refused one request since the last call, and the page must say why. */
  async assert_refused(reason) {
    assert.match(await this.text("toast"), reason);
    assert.match(this.problems.pop(), /status of 4\d\d/);
  }

  /** Clicks Download, and gives the name that the browser would use. */
  async download(path) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.page.click("#download")]);
    await download.saveAs(path);
    return download.suggestedFilename();
  }

  /** Whether all of an element is in the window, with nothing that hides its ends. */
  is_on_screen(selector) {
    return this.page.locator(selector).evaluate((element) => {
      const { left, top, right, bottom } = element.getBoundingClientRect();
      return [[left + 2, top + 2], [right - 2, bottom - 2]].every(([x, y]) => element.contains(document.elementFromPoint(x, y)));
    });
  }

  /** Whether a point of the world, or a body, is on the part of the stage that can be seen. */
  async sees(target) {
    const { x, y } = await this.locate(target);
    return this.page.evaluate(([x, y]) => document.elementFromPoint(x, y)?.id === "stage", [x, y]);
  }

  /** How many pixels of a canvas are close to a colour, in a box of the window or in all of it. */
  count_pixels(id, color, box = null) {
    return this.page.locator(`#${id}`).evaluate(async (canvas, [color, box]) => {
      await new Promise(requestAnimationFrame);
      const own = canvas.getBoundingClientRect();
      const { x, y, width, height } = box ?? own;
      const { data } = canvas.getContext("2d").getImageData(x - own.x, y - own.y, width, height);
      const wanted = [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
      let count = 0;
      for (let i = 0; i < data.length; i += 4) count += data[i + 3] > 100 && wanted.every((part, j) => Math.abs(part - data[i + j]) < 24);
      return count;
    }, [color, box]);
  }

  /** The same on the stage, around a point of the world or a body. */
  async count_near(target, color, reach = 12) {
    const { x, y } = await this.locate(target);
    return this.count_pixels("stage", color, { x: x - reach, y: y - reach, width: 2 * reach, height: 2 * reach });
  }

  /** The stage's pixels after its next frame. */
  pixels() {
    return this.page.evaluate(async () => {
      await new Promise(requestAnimationFrame);
      return document.getElementById("stage").toDataURL();
    });
  }

  camera() {
    return this.page.evaluate(async () => {
      await new Promise(requestAnimationFrame);
      return (await import("#viewer/main.js")).stage.view;
    });
  }

  selected() {
    return this.page.locator("#body option:checked").textContent();
  }

  /** The cells of each row of a table, without its headings. */
  rows(id) {
    return this.page.locator(`#${id} tr:has(td)`).evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));
  }

  /** The inspector's cells for one field. */
  field(name) {
    return this.page.locator(`#fields tr:has(th:text-is("${name}")) td`).allTextContents();
  }

  async assert_hostile_name_is_text() {
    await this.choose("body", "2");
    assert.equal(await this.page.locator("#body option:checked").textContent(), `#2 ${HOSTILE}`);
    assert.equal(await this.page.locator("img").count(), 0);
    assert.equal(await this.page.evaluate(() => window.injected), undefined);
  }
}

const permissions = ["clipboard-read", "clipboard-write"];

export function page_test(name, body) {
  test(name, async () => {
    const viewer = new Viewer(await browser.newPage({ viewport: { width: 1200, height: 800 }, permissions }));
    try {
      await body(viewer);
      assert.deepEqual(viewer.problems, []);
    } finally {
      if (process.env.REWIND_SCREENSHOTS) await viewer.page.screenshot({ path: join(process.env.REWIND_SCREENSHOTS, `${name.replace(/\W+/g, "-")}.png`) });
      await viewer.page.close();
      for (const { server } of viewer.servers) server.kill("SIGINT");
      await Promise.all(viewer.servers.map(({ exited }) => exited));
    }
  });
}
