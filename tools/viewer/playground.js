// What only `serve` has: acting on the world, forking it, and choosing among several.

/** @import {Inspector} from "#viewer/inspector.js" */
/** @import {LiveSource} from "#viewer/live_source.js" */
/** @import {Player} from "#viewer/player.js" */
/** @import {Release, Stage} from "#viewer/stage.js" */
/** @import {Body, Point, Status} from "#viewer/types.js" */
import { checked, element, find, set_notice, set_state, set_text, set_title, toast } from "#viewer/dom.js";
import { is_movable } from "#viewer/scene.js";

/** Metres a second for each metre dragged. */
const THROW = 3;

/** @param {Point} point */
const pair = ({ x, y }, scale = 1) => [x * scale, y * scale];

/** @param {LiveSource} source */
function notice({ status, in_past, can_act, dead_end }) {
  if (in_past && can_act) return `Watching the past. Acting here forks at tick ${status.preview_tick}.`;
  if (status.game) return "This is a game's recording: it can be watched, but not changed.";
  if (dead_end) return `The world stopped: ${status.fault_message} — fork here to go on.`;
  if (status.fault !== "none") return `The world stopped: ${status.fault_message} — scrub back and fork to go on.`;
  return in_past ? "Watching the past." : "";
}

export class Playground {
  /** @param {LiveSource} source @param {Player} player @param {Stage} stage @param {Inspector} inspector */
  constructor(source, player, stage, inspector) {
    this.source = source;
    this.player = player;
    this.stage = stage;
    this.inspector = inspector;
    stage.tool = (point, body) => this.#press(point, body);
    player.listeners.push(() => this.#show());
    element("clear").addEventListener("click", () => this.#act({ do: "clear_spawned" }));
    element("fork").addEventListener("click", () => this.#change(() => source.fork()));
    element("present").addEventListener("click", () => player.seek(Infinity));
  }

  /** @param {string[]} presets */
  offer_presets(presets) {
    const menu = find("preset", HTMLSelectElement);
    menu.append(new Option("Switch preset…", ""), ...presets.map((name) => new Option(name)));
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
      });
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
        this.source.status = worlds[menu.selectedIndex];
        this.#start_afresh();
      });
    });
  }

  #start_afresh() {
    this.inspector.select(null);
    this.stage.fit_next();
  }

  /** @param {Point} point @param {Body | null} body @returns {Release | null} */
  #press(point, body) {
    if (!this.source.can_act || checked("tool-inspect")) return null;
    if (checked("tool-spawn")) {
      return (drag) => this.#act({ do: "spawn_ball", position: pair(point), velocity: drag ? pair(drag, THROW) : [0, 0] });
    }
    if (!body || !is_movable(body)) return null;
    const { id, mass } = body.member;
    return (drag) => {
      if (!drag) this.#act({ do: body.frozen ? "unfreeze" : "freeze", body: id });
      else if (body.frozen) toast("A frozen body cannot be flung. Click it to unfreeze it.", "error");
      else this.#act({ do: "fling", body: id, impulse: pair(drag, THROW * mass) });
    };
  }

  /** @param {object} command */
  #act(command) {
    this.#change(() => this.source.act(command));
  }

  /** Runs a job that forks if the past is shown, and says so if it did. @param {() => Promise<void>} job */
  #change(job) {
    this.player.run(async () => {
      const { source } = this;
      const { preview_tick: at, tick: present, epoch } = source.status;
      if (!source.can_act && !source.dead_end) return;
      if (source.in_past) await source.check_unmoved();
      const forked = `Forked at tick ${at}. The old future, up to tick ${present}, is gone.`;
      try {
        await job();
      } catch (error) {
        if (at === present || source.status.epoch === epoch) throw error;
        throw new Error(`${forked} ${error instanceof Error ? error.message : ""}`, { cause: error });
      }
      if (at < present) toast(forked, "done");
    });
  }

  #show() {
    const { status, in_past, can_act, dead_end, path } = this.source;
    set_title(status.name);
    set_state(status.fault === "none" || in_past ? status.state : "fault");
    set_text("hud-epoch", status.epoch);
    set_text("hud-restore", status.restore_steps);
    set_notice(notice(this.source));
    element("fork").hidden = !(in_past && can_act) && !dead_end;
    element("present").hidden = !in_past;
    find("tools", HTMLFieldSetElement).disabled = !can_act;
    // A recording needs at least one step.
    if (status.window_from < status.tick) element("download").setAttribute("href", `${path}/recording`);
    else element("download").removeAttribute("href");
  }
}
