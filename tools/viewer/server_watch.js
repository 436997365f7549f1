// A paused page asks for nothing, and would go on looking live. So this keeps asking.

/** @import {LiveSource} from "#viewer/live_source.js" */
/** @import {Player} from "#viewer/player.js" */
/** @import {Status} from "#viewer/types.js" */
import { STOPPED, request } from "#viewer/live_source.js";

const MS_BETWEEN_QUESTIONS = 250;
const MS_OF_PATIENCE = 2000;

/** @typedef {{state: string, notice: string}} Outage */

/** @type {Outage} */
const SILENT = { state: "no answer", notice: "The server does not answer, so this picture may be old. The page goes on when it does." };

/** @param {Status} status */
const position = ({ id, state, revision, preview_tick, digest, fault }) => [id, state, revision, preview_tick, digest, fault].join();

/**
 * Follows a world that another program moves. It ends when the server has stopped.
 * @param {LiveSource} source @param {Player} player @param {(outage: Outage | null) => void} report
 */
export async function watch_server(source, player, report) {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, MS_BETWEEN_QUESTIONS));
    const patience = setTimeout(() => report(SILENT), MS_OF_PATIENCE);
    try {
      const status = await (await request(source.path)).json();
      report(null);
      if (!player.busy && position(status) !== position(source.status)) player.run(() => {});
    } catch {
      return report({ state: "stopped", notice: STOPPED });
    } finally {
      clearTimeout(patience);
    }
  }
}
