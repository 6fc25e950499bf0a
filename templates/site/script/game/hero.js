// Making the hero: bringing one from another book, rolling the scores, and picking what is left to pick.

import { make, say } from "../page.js";
import { openPicks } from "./making.js";
import { withMinus } from "./outcome.js";
import { gameButton, outcomeView } from "./parts.js";
import { pickerViews } from "./picks.js";

/** @typedef {import("./session.js").Session} Session */

/** @param {Session} session */
const rollsScores = ({ beginnings }) => beginnings.some(({ working }) => working.some(({ faces }) => faces));

/** @param {Session} session */
export function needsMaking(session) {
  const { groups, share } = openPicks(session.game, {});
  return rollsScores(session) || groups.length > 0 || share > 0;
}

/**
 * A score that needs no dice and takes points has its row among those.
 * @param {Session} session
 * @param {boolean} rolled
 * @param {boolean} fresh
 */
function scoreRows(session, rolled, fresh) {
  return session.visit.scores.flatMap(({ id }) => {
    const beginning = session.beginnings.find((each) => each.id === id);
    const dice = beginning ? session.outcome(beginning).dice : [];
    if (beginning && !dice.length && session.game.points.among.includes(id)) return [];
    const formula = dice.length ? session.game.beginnings.find(([own]) => own === id)?.[2] : "";
    const value = withMinus(beginning?.value ?? session.visit.values[id]);
    return make(
      "li",
      {},
      make("span", {}, session.names[id][0], " ", make("small", {}, formula ?? "")),
      ...(rolled ? outcomeView({ dice, total: "", change: "" }, fresh) : []),
      " ",
      rolled || !dice.length ? make("b", { className: fresh && dice.length ? "late" : "" }, value) : "",
    );
  });
}

/**
 * What a veteran brings along, other than scores, and what they cannot.
 * @param {Session} session
 * @param {import("./veteran.js").Veteran} veteran
 */
function luggageViews({ names }, veteran) {
  const brought = Object.keys(veteran.names).map((id) => names[id][0]);
  return [
    ...(brought.length ? [say("game-brought", { names: brought.join(", ") })] : []),
    ...(veteran.left.length ? [say("game-left-behind", { names: veteran.left.join(", ") })] : []),
  ].map((words) => make("p", { className: "luggage" }, words));
}

/**
 * @param {Session} session of no section, which has rolled the scores in secret
 * @param {{ rolled: boolean, veteran?: import("./veteran.js").Veteran, first: HTMLElement[] }} state
 *   whether the reader has seen the scores, whom they have brought, and what is to stand before the scores
 * @param {{ onRoll: () => void, onDone: () => void }} actions
 */
export function heroView(session, { rolled, veteran, first }, { onRoll, onDone }) {
  const scores = make("ul", { className: "scores", ariaLive: "polite" }, ...scoreRows(session, rolled, false));
  const done = gameButton(say("game-set-out"), onDone, "set-out");
  const pickers = pickerViews(session, veteran?.values ?? {}, done);
  const rest = [...pickers, make("p", { className: "actions" }, done)];
  const roll = make("p", { className: "actions" });
  const reveal = () => {
    onRoll();
    scores.replaceChildren(...scoreRows(session, true, true));
    roll.replaceWith(...rest);
    const next = /** @type {HTMLElement | null} */ (pickers[0]?.querySelector("input:enabled, button"));
    (next ?? done).focus({ preventScroll: true });
  };
  roll.append(gameButton(say("game-roll"), reveal, "roll"));
  return make(
    "section",
    { className: "hero", role: "main" },
    make("h1", {}, say("game-hero")),
    ...(veteran ? [make("p", { className: "origin" }, say("game-hero-from", { title: veteran.title }))] : first),
    scores,
    ...(veteran ? luggageViews(session, veteran) : []),
    ...(rolled || !rollsScores(session) ? rest : [roll]),
  );
}
