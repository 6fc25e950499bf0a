// In a book with rules, the bar lets the author change the hero and the dice, and play a section again.
import { element, host, panel, part } from "./parts.js";

/**
 * @typedef {{ id: string, key: string, name: string, mark: boolean, capped: boolean }} Entry of the sheet
 * @typedef {Record<string, number>} Values
 */

/** @type {{ values: Values, arrival: Values, forced: number[] }} as the page's game last told it */
let game = { values: {}, arrival: {}, forced: [] };

/**
 * Makes a move in the page's game, as its own buttons do. The game answers at once, even if it is no move.
 * @param {unknown[]} detail
 */
const move = (...detail) => document.dispatchEvent(new CustomEvent("tabook-move", { detail }));

const typedKey = () => `tabook:desk:typed:${history.state?.play}:${history.state?.step}`;

/** @returns {Values} what the author has given the hero at this step, which outlasts a save */
const typedHere = () => JSON.parse(sessionStorage[typedKey()] ?? "{}");

/** @param {Entry[]} entries */
function playAgain(entries) {
  const typed = typedHere();
  const values = { ...game.arrival, ...typed };
  for (const { id, capped } of entries)
    if (capped && values[id] > typed[`${id}.start`]) values[id] = typed[`${id}.start`];
  const names = entries.filter(({ id }) => id in typed).map(({ id, name }) => [id, [name]]);
  move("again", values, Object.fromEntries(names));
}

/**
 * @param {string} id
 * @param {number} value
 * @param {string} [name]
 */
function set(id, value, name) {
  move("set", id, value, name);
  sessionStorage[typedKey()] = JSON.stringify({ ...typedHere(), [id]: game.values[id] ?? 0 });
}

/**
 * A score that its start holds down takes the start up with it.
 * @param {Entry} entry
 * @param {number} value
 */
function give({ id, key, name, capped }, value) {
  if (Number.isNaN(value)) return void move();
  if (capped && value > game.values[`${id}.start`]) set(`${id}.start`, value);
  set(id, value, name);
  const now = game.values[id] ?? 0;
  part("output").textContent = now === value ? "" : `${key} is ${now}, as the sheet does not allow ${value}.`;
}

/**
 * All of the sheet, found or not, under the names that rules use; and the dice to come.
 * @param {Entry[]} entries
 */
export function showSheet(entries) {
  const fields = entries.map((entry) => {
    const { id, key, mark } = entry;
    const input = /** @type {HTMLInputElement} */ (element("input", { type: mark ? "checkbox" : "number", name: id }));
    input.onchange = () => give(entry, mark ? Number(input.checked) : input.valueAsNumber);
    return element("label", {}, ...(mark ? [input, key] : [key, input]));
  });
  const dice = /** @type {HTMLInputElement} */ (element("input", { name: "dice", placeholder: "6 6" }));
  dice.onchange = () => move("force", dice.value.match(/\d+/g)?.map(Number) ?? []);
  const form = element("fieldset", { disabled: true }, element("label", {}, "Next dice", dice), ...fields);
  part(".game").replaceChildren(panel("sheet", "Sheet and dice", false, form));
  part(".again").onclick = () => playAgain(entries);
  move();
}

const jumpKey = "tabook:desk:jump";

/**
 * After a jump the section is played from its top, which brings a dead hero back to life, and with the same dice to come.
 * @param {string} page
 */
export const noteJump = (page) => void (sessionStorage[jumpKey] = JSON.stringify({ page, forced: game.forced }));

let jump = JSON.parse(sessionStorage[jumpKey] ?? "null");
delete sessionStorage[jumpKey];

document.addEventListener("tabook-sheet", (event) => {
  game = /** @type {CustomEvent} */ (event).detail;
  if (jump && jump.page === document.documentElement.dataset.page) {
    const { forced } = jump;
    jump = null;
    move("force", forced);
    playAgain([]);
  }
  part(".again").hidden = !part(".game fieldset");
  part(".game fieldset")?.removeAttribute("disabled");
  for (const input of part(".game").querySelectorAll("input")) {
    input.value = input.name === "dice" ? game.forced.join(" ") : String(game.values[input.name] ?? 0);
    input.checked = Boolean(game.values[input.name]);
  }
});
move();

// Leaving a field draws the game anew, which would take a control away between its press and its release. So the field
// is left only once the click is on its way.
const fieldInUse = () => /** @type {HTMLElement | null} */ (host.shadowRoot?.querySelector(".game input:focus"));
const isControl = (/** @type {Event} */ { target }) => target instanceof Element && target.closest("a, button");
addEventListener("mousedown", (event) => fieldInUse() && isControl(event) && event.preventDefault(), true);
addEventListener("click", (event) => isControl(event) && fieldInUse()?.blur(), true);
