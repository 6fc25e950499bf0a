// The bar at the foot of the screen: the scores at a glance, the way to the sheet, and the book's free dice.
import { make, say } from "../page.js";
import { withMinus } from "./outcome.js";
import { gameButton, outcomeView } from "./parts.js";

const scoresInBar = 4;

/**
 * @param {import("./parts.js").Table} table
 * @param {() => void} openSheet
 * @param {boolean} justCast
 */
export function barParts({ session, move }, openSheet, justCast) {
  const { game, names, visit, lastCast } = session;
  const all = visit.scores;
  const foremost = [...all.filter(({ zero }) => zero), ...all.filter(({ zero }) => !zero)].slice(0, scoresInBar);
  const scores = all.filter((each) => foremost.includes(each));
  const button = gameButton(scores.length ? "" : say("game-sheet"), openSheet, "sheet", "glance");
  button.setAttribute("aria-haspopup", "dialog");
  for (const { id } of scores)
    button.append(
      make("span", {}, make("small", {}, names[id][0]), " ", make("b", {}, withMinus(visit.values[id])), " "),
    );
  if (scores.length) button.append(make("span", { className: "more" }, say("game-sheet")));
  const dice = game.dice.map(([, , label], i) => gameButton(label, () => move("cast", i), `cast ${i}`, "quiet"));
  // The bar grows upwards, so a cast has a line of its own above the buttons.
  return [...(lastCast ? outcomeView(lastCast, justCast) : []), button, ...dice];
}
