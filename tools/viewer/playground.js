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
import { branch_news, fork_news, notice, switch_news } from "#viewer/notices.js";
import { is_movable } from "#viewer/scene.js";
import { watch_server } from "#viewer/server_watch.js";

/** Metres a second for each metre dragged. */
const THROW = 3;
const MAX_QUEUED_CLICKS = 16;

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
  /** What was shown when the pointer, or a key that works a button, last went down. @type {Place | null} */
  #pressed = null;
  /** What the user's own last actions were aimed at, and the revision that they led to. @type {{aims: Set<Place>, revision: number} | null} */
  #own_move = null;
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
    const aim = () => (this.#pressed = source.shown);
    addEventListener("pointerdown", aim, { capture: true });
    addEventListener("keydown", ({ key }) => ["Enter", " "].includes(key) && aim(), { capture: true });
    // The first click changes the bar, so the second of a double click would hit another button.
    element("notice").addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), { capture: true });
    element("clear").addEventListener("click", () => this.#act({ do: "clear_spawned" }));
    element("freeze").addEventListener("click", () => stage.selected_body && this.#toggle_freeze(stage.selected_body));
    element("fork").addEventListener("click", () => this.#act(null));
    for (const way of /** @type {const} */ (["undo", "redo"])) element(way).addEventListener("click", () => this.#change_branch(way));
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
        this.#before = this.#own_move = null;
        element("toast").hidden = true;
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
  #act(command, keeps_scene = true) {
    const pressed = this.#pressed;
    this.player.run(async () => {
      const { source } = this;
      const { status, in_past, dead_end } = source;
      // An action is for the tick that the user aimed at. Only playback or the user's last actions may have moved on since.
      const own = this.#own_move?.revision === status.revision && !in_past ? this.#own_move.aims : new Set();
      const seen = this.player.playing || own.has(pressed) ? source.shown : pressed;
      if (seen?.id !== status.id || (!source.can_act && !dead_end)) return;
      const script = keeps_scene && !element("script-choice").hidden ? this.#script.checked : undefined;
      const forked = in_past || dead_end ? fork_news(status, script) : "";
      try {
        await source.act(seen, command, script);
        if (forked) this.#news.push(forked);
        // After a switch of preset, a click means something else.
        const is_own_tick = keeps_scene && source.status.tick === seen.tick + (command ? 1 : 0);
        this.#own_move = is_own_tick ? { aims: new Set([pressed, seen, ...[...own].slice(0, MAX_QUEUED_CLICKS)]), revision: source.status.revision } : null;
      } catch (error) {
        if (!forked || source.status.epoch === status.epoch) throw error;
        throw new Error(`${forked} ${error instanceof Error ? error.message : ""}`, { cause: error });
      }
    });
  }

  /** @param {"undo" | "redo"} way */
  #change_branch(way) {
    this.player.pause();
    this.player.run(async () => {
      await this.source.change_branch(way);
      this.#news.push(branch_news(this.source.status));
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
    const state = shows_fault ? "fault" : status.stopped ? "stopped early" : status.game ? "recording" : status.state;
    set_state(outage?.state ?? state, shows_fault || Boolean(outage ?? status.stopped));
    set_notice(text || `This is the present${status.undos ? " of a fork" : ""}.`, !text);
    element("fork").hidden = !can_fork;
    element("script-choice").hidden = !can_fork || status.script === "none";
    element("present").hidden = !in_past || Boolean(outage);
    element("undo").hidden = !status.undos || Boolean(outage);
    element("redo").hidden = !status.redos || Boolean(outage);
    find("tools", HTMLFieldSetElement).disabled = !this.#can_act;
    // A recording needs at least one step.
    find("download", HTMLButtonElement).disabled = status.first_tick >= status.tick || Boolean(outage);
    const body = this.stage.selected_body;
    find("freeze", HTMLButtonElement).disabled = !body || !this.#can_act || (body.member.type === "static" && !body.frozen);
    set_text("freeze", body?.frozen ? "Unfreeze" : "Freeze");
  }
}
