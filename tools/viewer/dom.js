// Names and messages reach the page only as text nodes, never as markup.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
export function find(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`The page has no ${type.name} #${id}.`);
  return found;
}

/** @param {string} id */
export const element = (id) => find(id, HTMLElement);

/** @param {string} id */
export const checked = (id) => find(id, HTMLInputElement).checked;

/** @param {string} id @param {string | number} text */
export function set_text(id, text) {
  const target = element(id);
  // Writing the same text again would drop what the user has selected to copy.
  if (target.textContent !== String(text)) target.textContent = String(text);
}

/** @param {string} tag @param {...(Node | string)} children */
export function make(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** A row of a table, with its first cell as the heading. @param {string} heading @param {(Node | string)[]} cells */
export const row = (heading, cells) => make("tr", make("th", heading), ...cells.map((cell) => make("td", cell)));

/** @param {string[]} names */
export const heading_row = (names) => make("tr", ...names.map((name) => make("th", name)));

/** A button for a list that playback may replace between a press and its click. @param {() => void} action @param {...(Node | string)} children */
export function quick_button(action, ...children) {
  const button = make("button", ...children);
  for (const type of ["pointerdown", "click"]) button.addEventListener(type, action);
  return button;
}

/** @param {string} title */
export function set_title(title) {
  set_text("title", title);
  document.title = `${title} · Rewind`;
}

/** @param {string} state */
export function set_state(state, is_bad = false) {
  set_text("state", state);
  element("state").dataset.state = state;
  element("state").classList.toggle("bad", is_bad);
}

/** Stays for as long as it is true of the tick shown. @param {string} text */
export function set_notice(text, is_calm = false) {
  set_text("notice-text", text);
  element("notice-text").classList.toggle("calm", is_calm);
  element("notice").hidden = !text;
}

let toast_timer = 0;

/** Says what has just happened. @param {string} text @param {"done" | "error"} kind */
export function toast(text, kind) {
  const box = element("toast");
  Object.assign(box, { textContent: text.charAt(0).toUpperCase() + text.slice(1), className: kind, hidden: false });
  clearTimeout(toast_timer);
  toast_timer = setTimeout(() => (box.hidden = true), kind === "error" ? 12000 : 6000);
}

/** Clears a canvas and sets it up to be drawn on in CSS pixels. @param {HTMLCanvasElement} canvas */
export function begin_drawing(canvas, { width, height } = { width: canvas.clientWidth, height: canvas.clientHeight }) {
  const pixels = { width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio) };
  if (canvas.width !== pixels.width || canvas.height !== pixels.height) Object.assign(canvas, pixels);
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.reset();
  pen.scale(devicePixelRatio, devicePixelRatio);
  return { pen, width, height };
}

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
