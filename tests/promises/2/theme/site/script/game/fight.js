// A fight: its foes' scores as they stand, and the log of its rounds.
import { make, say } from "../page.js";
import { outcomeView } from "./parts.js";

/**
 * Brings the stat block up to date, and returns the log, with the latest round first.
 * @param {Element} element
 * @param {import("./session.js").Session} session
 * @param {number} told how many happenings are old
 */
export function fightLog(element, session, told) {
  const { visit, game } = session;
  const rule = Number(element.getAttribute("data-rule"));
  const scores = game.variables.filter(({ kind }) => kind === "foe").map(({ id }) => id);
  const rows = [...(element.querySelector("table")?.tBodies[0].rows ?? [])];
  /** @type {Map<number, Element[]>} */
  const rounds = new Map();
  visit.happenings.forEach((happening, i) => {
    const { fight, id, value } = happening;
    if (fight?.rule !== rule) return;
    const [name, ...cells] = rows[fight.foe]?.cells ?? [];
    const cell = cells[scores.indexOf(id)];
    if (cell) cell.textContent = String(value);
    const label = cell ? `${name.textContent}: ${session.names[id][0]}` : undefined;
    const view = happening.change || id[0] === "~" ? outcomeView(session.outcome(happening, label), i >= told) : [];
    if (fight.round && view.length && (happening.change || !cell))
      rounds.set(fight.round, [...(rounds.get(fight.round) ?? []), ...view]);
  });
  rows.forEach((row, foe) => {
    const current = visit.fight?.rule === rule && visit.fight.foe === foe;
    row.className = current ? "current" : row.lastElementChild?.textContent === "0" ? "beaten" : "";
  });
  const items = [...rounds]
    .reverse()
    .map(([number, views]) => make("li", {}, make("small", {}, say("game-round", { number })), ...views));
  return make(
    "ol",
    {
      className: "log made",
      tabIndex: items.length > 2 ? 0 : -1,
      ariaLabel: element.querySelector("td")?.textContent ?? "",
    },
    ...items,
  );
}
