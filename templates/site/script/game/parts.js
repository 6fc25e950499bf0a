// The pieces that the game's views are made of.
import { make, say } from "../page.js";
import { pressSteadily } from "./steady.js";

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

/** @type {(sides: number, faces: number[]) => HTMLElement} */
export const castView = (sides, faces) =>
  make("span", { className: "cast" }, ...faces.map((face) => dieView(face, sides)));

/**
 * With a space before each, at which a line may break.
 * @param {(Node | string)[]} parts
 */
export const spaced = (parts) => parts.flatMap((part) => [" ", part]);

/**
 * What has changed, and the limit that cut it short.
 * @param {{ change: string, limit?: number }} outcome
 * @param {boolean} good for the reader
 */
export const changeViews = ({ change, limit }, good = !/(^| )−/.test(change)) => [
  ...(change ? [make("bdi", { className: `change${good ? "" : " loss"}` }, change)] : []),
  ...(limit === undefined ? [] : [make("small", { className: "limit" }, say("game-most", { amount: limit }))]),
];

/**
 * Nothing, if there is nothing to tell.
 * @param {HTMLElement[]} parts
 * @param {boolean} fresh whether it has only just happened
 */
export function toldView(parts, fresh) {
  const view = make("span", { className: `outcome${fresh ? " fresh" : ""}` }, ...spaced(parts));
  view.classList.toggle("rolled", Boolean(view.querySelector(".die")));
  return parts.length ? [view] : [];
}

/**
 * @param {import("./sheet.js").Outcome} outcome
 * @param {boolean} fresh
 */
export function outcomeView(outcome, fresh) {
  const total = outcome.total ? [make("b", { className: "total" }, outcome.total)] : [];
  return toldView([...outcome.dice.map((cast) => castView(...cast)), ...total, ...changeViews(outcome)], fresh);
}

/**
 * @param {string} label
 * @param {() => void} press
 * @param {string} key by which it is known again, once the view is drawn anew
 */
export function gameButton(label, press, key, className = "") {
  const button = make("button", { type: "button", className }, label);
  button.onclick = (event) => void (button.hasAttribute("aria-disabled") || pressSteadily(button, event, press));
  button.dataset.key = key;
  return button;
}

/**
 * A closed button keeps its place and the focus, which a disabled one would lose.
 * @param {HTMLElement} button
 * @param {boolean} open
 */
export function setPressable(button, open) {
  if (open) button.removeAttribute("aria-disabled");
  else button.setAttribute("aria-disabled", "true");
}

/**
 * A button for something that the reader may do, and beside it what came of that, or why it is closed.
 * @param {HTMLElement} button
 * @param {string} subject which tells it from others with its label
 * @param {HTMLElement[]} remarks
 */
export function offerRow(button, subject, remarks) {
  const beside = make("span", { id: `about-${button.dataset.key?.replace(" ", "-")}` }, ...spaced(remarks));
  button.setAttribute("aria-label", `${button.textContent}: ${subject}`);
  button.setAttribute("aria-describedby", beside.id);
  return make("span", { className: "offer-row made" }, button, beside);
}

/**
 * Draws a view anew, and leaves the focus on the same control.
 * @param {ParentNode} view
 * @param {() => void} draw
 */
export function redraw(view, draw) {
  const key = /** @type {HTMLElement | null} */ (document.activeElement)?.dataset.key;
  draw();
  const controls = /** @type {HTMLElement[]} */ ([...view.querySelectorAll("[data-key]")]);
  controls.find((each) => each.dataset.key === key)?.focus({ preventScroll: true });
}

/**
 * What has only just happened, for a screen reader. A fight says it in its report, not again beside its offers.
 * @param {ParentNode} view
 */
export function spokenNews(view) {
  /** @type {(node: Node) => string} */
  const wordsOf = (node) =>
    node instanceof Element
      ? node.matches(".die")
        ? `${node.getAttribute("aria-label")}, `
        : [...node.childNodes].map(wordsOf).join("")
      : (node.textContent ?? "");
  const news = [...view.querySelectorAll(".fresh:not(.rule-fight .offer-row *), .fight-question button")];
  const sentences = news.map((each) =>
    wordsOf(each)
      .replace(/\s+/g, " ")
      .trim()
      .replace(/[.,]?$/, "."),
  );
  return sentences.join(" ");
}
