// The buttons and keys of playback.

/** @import {Player} from "#viewer/player.js" */
import { clamp, element, find, set_text } from "#viewer/dom.js";

const speed = find("speed", HTMLSelectElement);

function change_speed(by = 0) {
  speed.selectedIndex = clamp(speed.selectedIndex + by, 0, speed.length - 1);
  set_text("hud-speed", `${speed.value}×`);
}

/** @param {Player} player @param {KeyboardEvent} event */
function on_key(player, event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  // A focused control keeps the keys that work it.
  const owners = event.key === " " ? "select, button, .toggle input" : "select, [type=radio], [type=number]";
  if (event.target instanceof Element && event.target.matches(owners)) return;
  const stride = event.shiftKey ? 10 : 1;
  /** @type {Record<string, (() => void) | undefined>} */
  const actions = {
    " ": () => player.toggle(),
    arrowleft: () => player.step(-stride),
    arrowright: () => player.step(stride),
    "-": () => change_speed(-1),
    "+": () => change_speed(+1),
    "=": () => change_speed(+1),
    f: () => element("fit").click(),
    z: () => element("zoom-body").click(),
  };
  const action = actions[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  // A held key must not queue up steps that go on after it is let go.
  if (!(event.repeat && (player.busy || event.key === " "))) action();
}

/** A control that the pointer worked gives up the focus, so that Space pauses and does not work it again. */
function release_focus_after_clicks() {
  let by_pointer = false;
  addEventListener("pointerdown", () => (by_pointer = true));
  addEventListener("keydown", () => (by_pointer = false));
  for (const type of ["click", "change"]) {
    addEventListener(type, () => {
      const focused = document.activeElement;
      const is_in_use = type === "click" && focused?.matches("select, [type=number]");
      if (by_pointer && !is_in_use && focused instanceof HTMLElement) focused.blur();
    });
  }
}

/** @param {Player} player */
export function connect_transport(player) {
  element("play").addEventListener("click", () => player.toggle());
  element("back").addEventListener("click", () => player.step(-1));
  element("forward").addEventListener("click", () => player.step(+1));
  speed.addEventListener("change", () => change_speed());
  addEventListener("keydown", (event) => on_key(player, event));
  release_focus_after_clicks();
  change_speed();
}
