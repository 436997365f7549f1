// What only `serve` has: acting on the world, forking it, and choosing among several.

/** @import {Release} from "#viewer/gestures.js" */
/** @import {Inspector} from "#viewer/inspector.js" */
/** @import {LiveSource, Place} from "#viewer/live_source.js" */
/** @import {Player} from "#viewer/player.js" */
/** @import {Outage} from "#viewer/server_watch.js" */
/** @import {Stage, View} from "#viewer/stage.js" */
/** @import {Body, Point, Status} from "#viewer/types.js" */
import { checked, element, find, make, set_notice, set_state, set_text, set_title, toast } from "#viewer/dom.js";
import { download } from "#viewer/download.js";
import { fork_news, notice, switch_news, undo_news } from "#viewer/notices.js";
import { is_movable } from "#viewer/scene.js";
import { watch_server } from "#viewer/server_watch.js";

/** Metres a second for each metre dragged. */
const THROW = 3;

/** @param {Point} point */
const pair = ({ x, y }, scale = 1) => [x * scale, y * scale];

export class Playground {
  /** By world. @type {Map<number, View>} */
  #views = new Map();
  #script = find("script", HTMLInputElement);
  /** What the choice of the script was last offered for. */
  #offered = "";
  /** @type {Outage | null} */
  #outage = null;
  /** What was shown when the pointer or a key last went down. @type {Place | null} */
  #pressed = null;
  /** Of the last picture of this world. @type {Status | null} */
  #before = null;
  /** For the toast that goes with the next picture. @type {string[]} */
  #news = [];

  /** @param {LiveSource} source @param {Player} player @param {Stage} stage @param {Inspector} inspector */
  constructor(source, player, stage, inspector) {
    this.source = source;
    this.player = player;
    this.stage = stage;
    this.inspector = inspector;
    stage.gestures.tool = (point, body) => this.#press(point, body);
    player.listeners.push(() => this.#show());
    inspector.hint = "Shift-click a body, or choose one here. A plain click uses the tool.";
    inspector.listeners.push(() => this.#show_controls());
    for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (this.#pressed = source.shown), { capture: true });
    // The first click changes the bar, so the second of a double click would hit another button.
    element("notice").addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), { capture: true });
    element("clear").addEventListener("click", () => this.#act({ do: "clear_spawned" }));
    element("freeze").addEventListener("click", () => stage.selected_body && this.#toggle_freeze(stage.selected_body));
    element("fork").addEventListener("click", () => this.#act(null));
    element("undo").addEventListener("click", () => this.#undo());
    element("present").addEventListener("click", () => player.seek(Infinity));
    element("download").addEventListener("click", () => download(`${source.path}/branch`));
    watch_server(source, player, (outage) => this.#set_outage(outage));
  }

  /** @param {string[]} presets */
  offer_presets(presets) {
    const menu = find("preset", HTMLSelectElement);
    const choices = make("optgroup", ...presets.map((name) => new Option(name)));
    choices.setAttribute("label", "Ends the history");
    menu.append(new Option("Switch preset…", ""), choices);
    // On a closed menu, an arrow or a letter would choose at once, and a switch cannot be undone.
    menu.addEventListener("keydown", (event) => {
      const has_modifier = event.altKey || event.ctrlKey || event.metaKey;
      if (!has_modifier && !["Tab", " ", "Enter", "Escape"].includes(event.key)) event.preventDefault();
    });
    menu.addEventListener("change", () => {
      this.#pressed = this.source.shown;
      this.#act({ do: "switch_preset", preset: menu.value }, false);
      menu.value = "";
    });
  }

  /** @param {Status[]} worlds */
  offer_worlds(worlds) {
    const menu = find("world", HTMLSelectElement);
    menu.append(...worlds.map(({ id, file }) => new Option(`${id}: ${file}`)));
    menu.hidden = worlds.length < 2;
    element("title").hidden = !menu.hidden;
    menu.addEventListener("change", () => {
      this.player.pause();
      this.player.run(() => {
        this.#views.set(this.source.status.id, this.stage.view);
        this.source.status = worlds[menu.selectedIndex];
        this.#before = null;
        this.inspector.select(null);
        this.stage.look_from(this.#views.get(this.source.status.id));
      });
    });
  }

  get #can_act() {
    return this.source.can_act && !this.#outage;
  }

  /** @param {Point} point @param {Body | null} body @returns {Release | null} */
  #press(point, body) {
    if (!this.#can_act || checked("tool-inspect")) return null;
    if (checked("tool-spawn")) return (drag) => this.#act({ do: "spawn_ball", position: pair(point), velocity: drag ? pair(drag, THROW) : [0, 0] });
    if (!body || !is_movable(body)) return null;
    const { id, mass } = body.member;
    return (drag) => {
      if (!drag) this.#toggle_freeze(body);
      else if (body.frozen) toast("A frozen body cannot be flung. Click it to unfreeze it.", "error");
      else this.#act({ do: "fling", body: id, impulse: pair(drag, THROW * mass) });
    };
  }

  /** @param {Body} body */
  #toggle_freeze({ frozen, member }) {
    this.#act({ do: frozen ? "unfreeze" : "freeze", body: member.id });
  }

  /** Forks if the past is shown, and says so if it did. @param {object | null} command */
  #act(command, can_keep_script = true) {
    const pressed = this.#pressed;
    this.player.run(async () => {
      const { source } = this;
      const { status, in_past, dead_end } = source;
      // An action is for the tick that the user aimed at. Only playback may have moved on since.
      const seen = this.player.playing ? source.shown : pressed;
      if (seen?.id !== status.id || (!source.can_act && !dead_end)) return;
      const script = can_keep_script && !element("script-choice").hidden ? this.#script.checked : undefined;
      const forked = in_past || dead_end ? fork_news(status, script) : "";
      try {
        await source.act(seen, command, script);
        if (forked) this.#news.push(forked);
      } catch (error) {
        if (!forked || source.status.epoch === status.epoch) throw error;
        throw new Error(`${forked} ${error instanceof Error ? error.message : ""}`, { cause: error });
      }
    });
  }

  #undo() {
    this.player.pause();
    this.player.run(async () => {
      await this.source.undo();
      this.#news.push(undo_news(this.source.status));
    });
  }

  /** @param {Outage | null} outage */
  #set_outage(outage) {
    if (outage === this.#outage) return;
    this.#outage = outage;
    if (outage?.state === "stopped") this.player.pause();
    this.#show_controls();
  }

  #show() {
    const { status, in_past, preset } = this.source;
    const has_failed = status.fault !== "none";
    set_title(status.file);
    set_text("hud-epoch", status.epoch);
    set_text("hud-restore", status.restore_steps);
    set_text("reach", `History reaches ${status.window} ticks back. Raise that with serve --window N.`);
    element("reach").hidden = status.game;
    // After a failure the script would most likely cause it again.
    const offer = status.script === "none" ? this.#offered : `${status.id} ${status.epoch} ${has_failed}`;
    if (offer !== this.#offered) this.#script.checked = status.script !== "off" && !has_failed;
    this.#offered = offer;
    this.#show_controls();

    if (has_failed && !in_past && this.#before?.fault !== status.fault && status.fault_body !== undefined) {
      this.inspector.select(status.fault_body);
      this.stage.reveal();
    }
    if (this.#before && (this.stage.scene?.frame.scene ?? 0) > this.#before.epoch) this.#news.push(switch_news(preset));
    if (this.#news.length) toast(this.#news.splice(0).join(" "), "done");
    this.#before = status;
  }

  #show_controls() {
    const { status, in_past, dead_end } = this.source;
    const outage = this.#outage;
    const shows_fault = status.fault !== "none" && !in_past;
    const can_fork = !outage && ((in_past && this.#can_act) || dead_end);
    const text = outage?.notice ?? notice(this.source, this.stage.scene);
    set_state(outage?.state ?? (shows_fault ? "fault" : status.state), shows_fault || Boolean(outage));
    set_notice(text || "This is the present.", !text);
    element("fork").hidden = !can_fork;
    element("script-choice").hidden = !can_fork || status.script === "none";
    element("present").hidden = !in_past || Boolean(outage);
    element("undo").hidden = status.undo === "none" || Boolean(outage);
    set_text("undo", status.undo === "redo" ? "Redo fork" : "Undo fork");
    find("tools", HTMLFieldSetElement).disabled = !this.#can_act;
    // A recording needs at least one step.
    find("download", HTMLButtonElement).disabled = status.first_tick >= status.tick || Boolean(outage);
    const body = this.stage.selected_body;
    find("freeze", HTMLButtonElement).disabled = !body || !this.#can_act || (body.member.type === "static" && !body.frozen);
    set_text("freeze", body?.frozen ? "Unfreeze" : "Freeze");
  }
}
