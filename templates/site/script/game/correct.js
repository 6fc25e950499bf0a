// "Correct by hand": the sheet as boxes, which always show what it holds.
import { normaliseAnswer } from "../answer.js";
import { book } from "../book.js";
import { toBytes } from "../bytes.js";
import { make, say } from "../page.js";
import { sha256 } from "../sha256.js";
import { withMinus } from "./outcome.js";
import { gameButton } from "./parts.js";

/** @typedef {import("./parts.js").Table} Table */

/** @param {string} typed */
const hashOfName = (typed) =>
  Array.from(sha256(toBytes(book.mark + normaliseAnswer(typed, false))).slice(0, 4), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");

/**
 * Gives a score or its start what was typed, if that can be. Returns what the reader must be told.
 * @param {Table} table
 * @param {import("./data.js").Game["variables"][number]} score
 * @param {string} id
 * @param {number} typed
 */
function correctScore({ session, move }, score, id, typed) {
  if (!Number.isInteger(typed)) return say("game-not-whole");
  // A slip of the thumb must not end the story.
  if (score.zero && typed <= 0 && score.min <= 0) return say("game-not-zero", { score: session.names[score.id][0] });
  move("set", id, typed);
  const value = session.visit.values[id];
  return value === typed ? "" : say(value < typed ? "game-most" : "game-least", { amount: withMinus(value) });
}

/**
 * The row of a score. It is not drawn anew on a change, which would swallow the tap that left the box.
 * @param {Table} table
 * @param {import("./data.js").Game["variables"][number]} score
 */
export function scoreBoxes(table, score) {
  const [name] = table.session.names[score.id];
  const verdict = make("small", { className: "verdict", ariaLive: "polite" });
  const ids = typeof score.max === "string" ? [score.id, score.max] : [score.id];
  const fill = () => boxes.forEach((box, i) => (box.value = String(table.session.visit.values[ids[i]])));
  const boxes = ids.map((id, i) => {
    const box = make("input", { type: "number", ariaLabel: i ? `${name}, ${say("sheet-start")}` : name });
    box.onchange = () => {
      verdict.textContent = correctScore(table, score, id, box.valueAsNumber);
      fill();
    };
    return box;
  });
  fill();
  const values = make("span", { className: "boxes" }, ...boxes.flatMap((box, i) => (i ? [" / ", box] : box)));
  return make("li", {}, make("span", {}, name), " ", values, verdict);
}

/**
 * The row of a talent, an item or a codeword.
 * @param {Table} table
 * @param {string} id
 */
export function markBox({ session, move }, id) {
  const box = make("input", { type: "checkbox", checked: Boolean(session.visit.values[id]) });
  box.onchange = () => move("set", id, Number(box.checked));
  return make("li", {}, make("label", {}, box, session.names[id][0]));
}

/**
 * @param {Table} table
 * @param {() => void} onAdded
 */
export function adder({ session, move }, onAdded) {
  const input = make("input", { type: "text", placeholder: say("game-add-what"), ariaLabel: say("game-add-what") });
  const verdict = make("p", { className: "verdict", ariaLive: "polite" });
  const add = () => {
    const id = session.game.byName[hashOfName(input.value)];
    if (!id) return void (verdict.textContent = say("game-unknown"));
    move("set", id, 1, input.value.trim());
    onAdded();
  };
  input.onkeydown = (event) => void (event.key === "Enter" && !event.isComposing && add());
  input.dataset.key = "name";
  return [make("div", { className: "field" }, input, gameButton(say("game-add"), add, "add", "quiet")), verdict];
}
