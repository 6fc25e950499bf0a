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
  const scores = game.variables.filter(({ kind }) => kind === "score").slice(0, scoresInBar);
  const button = gameButton(scores.length ? "" : say("game-sheet"), openSheet, "sheet", "glance");
  button.setAttribute("aria-haspopup", "dialog");
  for (const { id } of scores)
    button.append(
      make("span", {}, make("small", {}, names[id][0]), " ", make("b", {}, withMinus(visit.values[id])), " "),
    );
  if (scores.length) button.append(make("span", { className: "more" }, say("game-sheet")));
  const dice = game.dice.map(([, , label], i) => gameButton(label, () => move("cast", i), `cast ${i}`, "quiet"));
  return [button, ...(lastCast ? outcomeView(lastCast, justCast) : []), ...dice];
}
