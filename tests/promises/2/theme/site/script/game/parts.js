// The pieces that the game's views are made of.
import { make, say } from "../page.js";

/**
 * What a view needs: the session, and a way to make a move in it.
 * @typedef {{ session: import("./session.js").Session, move: (...move: unknown[]) => void }} Table
 */

// For each face of a six-sided die, its pips on a grid of three by three.
const pips = ["4", "26", "246", "0268", "02468", "023568"];

/**
 * @param {number} face
 * @param {number} sides
 */
function dieView(face, sides) {
  const die = make("span", { className: `die${sides === 6 ? "" : " numbered"}` }, String(face));
  die.setAttribute("role", "img");
  die.setAttribute("aria-label", say("game-die", { face }));
  if (sides !== 6 || !pips[face - 1]) return die;
  const circles = [...pips[face - 1]]
    .map(Number)
    .map((at) => `<circle cx="${3 + (at % 3) * 3}" cy="${3 + Math.floor(at / 3) * 3}" r="1.15"/>`);
  return Object.assign(die, { innerHTML: `<svg viewBox="0 0 12 12">${circles.join("")}</svg>` });
}

/**
 * Nothing, if there is nothing to tell.
 * @param {import("./sheet.js").Outcome} outcome
 * @param {boolean} fresh whether it has only just happened
 */
export function outcomeView({ dice, total, change }, fresh) {
  const parts = [
    ...dice.map(([sides, faces]) => make("span", { className: "cast" }, ...faces.map((face) => dieView(face, sides)))),
    ...(total ? [make("b", { className: "total" }, total)] : []),
    ...(change ? [make("bdi", { className: `change${change.includes("−") ? " loss" : ""}` }, change)] : []),
  ];
  const className = `outcome${fresh ? " fresh" : ""}${dice.length ? " rolled" : ""}`;
  return parts.length ? [make("span", { className }, ...parts.flatMap((part) => [" ", part]))] : [];
}

/**
 * @param {string} label
 * @param {() => void} onclick
 * @param {string} key by which it gets the focus back, once the view is drawn anew
 */
export function gameButton(label, onclick, key, className = "") {
  const button = make("button", { type: "button", className, onclick }, label);
  button.dataset.key = key;
  return button;
}

/**
 * Draws a view anew, and leaves the focus on the same control. Returns false if that has gone.
 * @param {ParentNode} view
 * @param {() => void} draw
 */
export function redraw(view, draw) {
  const key = /** @type {HTMLElement | null} */ (document.activeElement)?.dataset.key;
  draw();
  const controls = /** @type {HTMLElement[]} */ ([...view.querySelectorAll("[data-key]:not(:disabled)")]);
  const same = controls.find((each) => each.dataset.key === key);
  same?.focus({ preventScroll: true });
  return Boolean(same);
}
