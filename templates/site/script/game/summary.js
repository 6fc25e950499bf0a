// The sheet as a theme's custom.js is told of it: what the reader can see on it, by the names that are shown.
import { tellTheme } from "../events.js";

let lastSummary = "";

/**
 * Tells of the sheet, if it is not as it was last told on this page.
 * @param {import("./session.js").Session} session
 */
export function tellOfSheet({ game, names, visit: { values, scores } }) {
  const idsOf = (/** @type {string} */ kind) => game.variables.filter((each) => each.kind === kind).map(({ id }) => id);
  const held = (/** @type {string[]} */ ids) => ids.filter((id) => values[id] && names[id]).map((id) => names[id][0]);
  const summary = {
    scores: Object.fromEntries(scores.map(({ id }) => [names[id][0], values[id]])),
    talents: held(idsOf("talent")),
    items: held(Object.keys(values).filter((id) => id[0] === "+")),
    codewords: held(Object.keys(values).filter((id) => id[0] === "#")),
  };
  if (JSON.stringify(summary) === lastSummary) return;
  lastSummary = JSON.stringify(summary);
  tellTheme("sheet", summary);
}
