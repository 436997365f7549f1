// How many frames a second the page draws while it plays a level, from a file and from the server.
// Usage: tools/scripts/test-viewer.sh BUILD_FOLDER bench [LEVEL...]
import { basename, resolve } from "node:path";
import { cli, page_test, scratch, view } from "../tests/browser/harness.mjs";

const SECONDS = 5;

/** A long floor of tiles with sleeping boxes on it, and a pile that falls. */
function made_up_level() {
  const box = (x, y, more) => `{ position = [${x}, ${y}], ${more} fixture = [{ box = [0.45, 0.45] }] },`;
  const tiles = Array.from({ length: 3000 }, (_, i) => box((i % 300) - 150, -Math.floor(i / 300), 'type = "static",'));
  const sleepers = Array.from({ length: 100 }, (_, i) => box(20 + i, 0.92, "awake = false,"));
  const pile = Array.from({ length: 200 }, (_, i) => box((i % 20) - 10 + 0.01 * i, 2 + 1.5 * Math.floor(i / 20), ""));
  return scratch("level.toml", `body = [\n${[...tiles, ...sleepers, ...pile].join("\n")}\n]`);
}

/** Counts the animation frames that show a new tick. */
async function measure(viewer, name) {
  const { frames, ticks } = await viewer.page.evaluate(async (seconds) => {
    const { player, stage } = await import("#viewer/main.js");
    const first = stage.picture.tick;
    let [frames, shown] = [0, first];
    player.toggle();
    for (const end = performance.now() + 1000 * seconds; performance.now() < end; ) {
      await new Promise(requestAnimationFrame);
      if (stage.picture.tick !== shown) frames++;
      shown = stage.picture.tick;
    }
    player.pause();
    return { frames, ticks: shown - first };
  }, SECONDS);
  console.log(`${name}: ${Math.round(frames / SECONDS)} frames and ${Math.round(ticks / SECONDS)} ticks a second`);
}

const given = process.argv.slice(2).map((level) => resolve(level));
for (const level of given.length ? given : [made_up_level()]) {
  page_test(`view ${basename(level)}`, async (viewer) => {
    cli(["record", level, "--ticks", 60 * SECONDS + 10, "-o", scratch("run.rwd")]);
    await viewer.open(view(scratch("run.rwd")));
    await measure(viewer, `view ${basename(level)}`);
  });
  page_test(`serve ${basename(level)}`, async (viewer) => {
    await viewer.serve(level);
    await measure(viewer, `serve ${basename(level)}`);
  });
}
