// Starts the page in the mode that its data names. The exports are for the tests and the console.

/** @import {LogBoot, Picture, ServeBoot, Source, Status, SummaryBoot, ViewBoot} from "#viewer/types.js" */
import { element, set_notice, set_text } from "#viewer/dom.js";
import { FileSource } from "#viewer/file_source.js";
import { Inspector } from "#viewer/inspector.js";
import { LiveSource, request } from "#viewer/live_source.js";
import { connect_log_report } from "#viewer/log_report.js";
import { LogSource } from "#viewer/log_source.js";
import { Player } from "#viewer/player.js";
import { Playground } from "#viewer/playground.js";
import { connect_comparison, connect_report } from "#viewer/report.js";
import { Stage } from "#viewer/stage.js";
import { show_summary } from "#viewer/summary.js";
import { connect_track } from "#viewer/track.js";
import { connect_transport } from "#viewer/transport.js";

export const stage = new Stage();
const inspector = new Inspector(stage);

/** @param {Picture} picture */
function show(picture) {
  const { scene } = picture;
  stage.show(picture);
  inspector.show(picture);
  set_text("hud-tick", (scene ?? picture.ghost)?.frame.tick ?? picture.tick);
  set_text("hud-digest", scene?.frame.digest ?? "–");
  set_text("hud-bodies", scene?.bodies.size ?? "–");
  set_text("hud-frozen", scene ? [...scene.bodies.values()].filter((body) => body.frozen).length : "–");
}

/** @param {Source} source @param {number | null} failure A tick to mark. */
function make_player(source, failure = null) {
  const player = new Player(source);
  player.listeners.push(show);
  connect_transport(player);
  connect_track(player, failure);
  return player;
}

/** @param {ServeBoot} boot */
async function serve({ presets }) {
  /** @type {Status[]} */
  const worlds = await (await request("/worlds")).json();
  const source = new LiveSource(worlds[0]);
  const player = make_player(source);
  const playground = new Playground(source, player, stage, inspector);
  playground.offer_presets(presets);
  playground.offer_worlds(worlds);
  return player;
}

/** @param {ViewBoot} boot */
function view(boot) {
  const source = new FileSource(boot);
  const player = make_player(source, boot.summary.tick);
  connect_report(source, player, inspector);
  if (boot.b) connect_comparison(source, player, inspector);
  return player;
}

/** @param {LogBoot} boot */
function logs(boot) {
  const source = new LogSource(boot);
  const player = make_player(source, boot.summary.tick);
  connect_report(source, player, inspector);
  connect_log_report(source, player, inspector);
  return player;
}

async function start() {
  /** @type {LogBoot | ServeBoot | SummaryBoot | ViewBoot} */
  const boot = JSON.parse(element("data").textContent ?? "");
  document.body.classList.add(boot.mode);
  if (boot.mode === "summary") {
    show_summary(boot.summary);
    document.body.setAttribute("aria-busy", "false");
    return null;
  }
  const player = boot.mode === "serve" ? await serve(boot) : boot.mode === "logs" ? logs(boot) : view(boot);
  player.run(() => {});
  return player;
}

export const player = await start().catch((error) => {
  set_notice(`The page could not start. ${error.message}`);
  throw error;
});
