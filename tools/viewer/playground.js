// What only `serve` has: acting on the world, forking it, and choosing among several.

/** @import {Release} from "#viewer/gestures.js" */
/** @import {Inspector} from "#viewer/inspector.js" */
/** @import {LiveSource} from "#viewer/live_source.js" */
/** @import {Player} from "#viewer/player.js" */
/** @import {Stage, View} from "#viewer/stage.js" */
/** @import {Body, Point, Status} from "#viewer/types.js" */
import { checked, element, find, make, set_notice, set_state, set_text, set_title, toast } from "#viewer/dom.js";
import { STOPPED, request } from "#viewer/live_source.js";
import { fork_news, notice } from "#viewer/notices.js";
import { is_movable } from "#viewer/scene.js";

/** Metres a second for each metre dragged. */
const THROW = 3;
const MS_BETWEEN_SIGNS_OF_LIFE = 2000;

/** @param {Point} point */
const pair = ({ x, y }, scale = 1) => [x * scale, y * scale];

export class Playground {
  /** By world. @type {Map<number, View>} */
  #views = new Map();
  #script = find("script", HTMLInputElement);
  /** What the choice of the script was last offered for. */
  #offered = "";
  #has_stopped = false;

  /** @param {LiveSource} source @param {Player} player @param {Stage} stage @param {Inspector} inspector */
  constructor(source, player, stage, inspector) {
    this.source = source;
    this.player = player;
    this.stage = stage;
    this.inspector = inspector;
    stage.gestures.tool = (point, body) => this.#press(point, body);
    player.listeners.push(() => this.#show());
    inspector.hint = "Shift-click a body, or choose one here. A plain click uses the tool.";
    inspector.listeners.push(() => this.#show_freeze());
    element("clear").addEventListener("click", () => this.#clear());
    element("freeze").addEventListener("click", () => stage.selected_body && this.#toggle_freeze(stage.selected_body));
    element("fork").addEventListener("click", () => this.#change((script) => source.fork(script)));
    addEventListener("serverstopped", () => this.#show_stopped());
    // A paused page asks for nothing, and would go on looking live.
    setInterval(() => this.#has_stopped || request(source.path).catch(() => {}), MS_BETWEEN_SIGNS_OF_LIFE);
    element("present").addEventListener("click", () => player.seek(Infinity));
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
      const preset = menu.value;
      menu.value = "";
      this.#change(async () => {
        await this.source.act({ do: "switch_preset", preset });
        this.#start_afresh();
        return `Switched to ${preset}. That ends the history: earlier ticks cannot be scrubbed to, though the download has them.`;
      }, false);
    });
  }

  /** @param {Status[]} worlds */
  offer_worlds(worlds) {
    const menu = find("world", HTMLSelectElement);
    menu.append(...worlds.map(({ id, name }) => new Option(`${id}: ${name}`)));
    menu.hidden = worlds.length < 2;
    element("title").hidden = !menu.hidden;
    menu.addEventListener("change", () => {
      this.player.pause();
      this.player.run(() => {
        this.#views.set(this.source.status.id, this.stage.view);
        this.source.status = worlds[menu.selectedIndex];
        this.#start_afresh(this.#views.get(this.source.status.id));
      });
    });
  }

  /** @param {View} [view] */
  #start_afresh(view) {
    this.inspector.select(null);
    this.stage.look_from(view);
  }

  /** @param {Point} point @param {Body | null} body @returns {Release | null} */
  #press(point, body) {
    if (!this.source.can_act || this.#has_stopped || checked("tool-inspect")) return null;
    if (checked("tool-spawn")) return (drag) => this.#spawn(point, drag);
    if (!body || !is_movable(body)) return null;
    const { id, mass } = body.member;
    return (drag) => {
      if (!drag) this.#toggle_freeze(body);
      else if (body.frozen) toast("A frozen body cannot be flung. Click it to unfreeze it.", "error");
      else this.#act({ do: "fling", body: id, impulse: pair(drag, THROW * mass) });
    };
  }

  /** @param {Point} point @param {Point | null} drag */
  #spawn(point, drag) {
    const { bodies, body_cap } = this.source.status;
    if (bodies >= body_cap) toast(`Nothing was spawned: the world has its body_cap of ${body_cap}.`, "error");
    else this.#act({ do: "spawn_ball", position: pair(point), velocity: drag ? pair(drag, THROW) : [0, 0] });
  }

  /** @param {Body} body */
  #toggle_freeze({ frozen, member }) {
    if (member.geared && !frozen) toast("This body cannot be frozen: a gear joint depends on it.", "error");
    else this.#act({ do: frozen ? "unfreeze" : "freeze", body: member.id });
  }

  #clear() {
    if (this.stage.scene?.cast.bodies.some((member) => member.spawned)) this.#act({ do: "clear_spawned" });
    else toast("There is nothing to clear: no spawned body exists at this tick.", "error");
  }

  /** @param {object} command */
  #act(command) {
    this.#change((script) => this.source.act(command, script));
  }

  /**
   * Runs a job that forks if the past is shown, and says so if it did.
   * @param {(script: boolean | undefined) => Promise<string | void>} job It may return more news.
   */
  #change(job, can_keep_script = true) {
    this.player.run(async () => {
      const { source } = this;
      const { status, in_past, dead_end } = source;
      if (!source.can_act && !dead_end) return;
      if (in_past) await source.check_unmoved();
      const script = can_keep_script && !element("script-choice").hidden ? this.#script.checked : undefined;
      const forked = in_past || dead_end ? fork_news(status, script) : "";
      try {
        const news = [forked, await job(script)].filter(Boolean).join(" ");
        if (news) toast(news, "done");
      } catch (error) {
        if (!forked || source.status.epoch === status.epoch) throw error;
        throw new Error(`${forked} ${error instanceof Error ? error.message : ""}`, { cause: error });
      }
    });
  }

  #show() {
    const { status, in_past, can_act, dead_end, path } = this.source;
    this.#has_stopped = false;
    const can_fork = (in_past && can_act) || dead_end;
    const has_failed = status.fault !== "none";
    set_title(status.name);
    set_state(has_failed && !in_past ? "fault" : status.state, has_failed && !in_past);
    set_text("hud-epoch", status.epoch);
    set_text("hud-restore", status.restore_steps);
    set_text("reach", `History reaches ${status.window} ticks back. Raise that with serve --window N.`);
    element("reach").hidden = status.game;
    set_notice(notice(this.source));
    element("fork").hidden = !can_fork;
    element("script-choice").hidden = !can_fork || status.script === "none";
    // After a failure the script would most likely cause it again.
    const offer = status.script === "none" ? this.#offered : `${status.id} ${status.epoch} ${has_failed}`;
    if (offer !== this.#offered) this.#script.checked = status.script !== "off" && !has_failed;
    this.#offered = offer;
    element("present").hidden = !in_past;
    find("tools", HTMLFieldSetElement).disabled = !can_act;
    // A recording needs at least one step.
    if (status.first_tick < status.tick) element("download").setAttribute("href", `${path}/branch`);
    else element("download").removeAttribute("href");
    this.#show_freeze();
  }

  #show_freeze() {
    const body = this.stage.selected_body;
    const button = find("freeze", HTMLButtonElement);
    button.disabled = !body || !this.source.can_act || this.#has_stopped || (body.member.type === "static" && !body.frozen);
    set_text("freeze", body?.frozen ? "Unfreeze" : "Freeze");
  }

  #show_stopped() {
    this.#has_stopped = true;
    this.player.pause();
    set_state("stopped", true);
    set_notice(STOPPED);
    for (const id of ["fork", "script-choice", "present"]) element(id).hidden = true;
    find("tools", HTMLFieldSetElement).disabled = true;
    element("download").removeAttribute("href");
    this.#show_freeze();
  }
}
