// Making the hero: rolling the scores, and choosing talents.
import { make, say } from "../page.js";
import { withMinus } from "./outcome.js";
import { gameButton, outcomeView, setPressable } from "./parts.js";

/** @param {import("./session.js").Session} session */
const rollsScores = ({ beginnings }) => beginnings.some(({ working }) => working.some(({ faces }) => faces));

/** @param {import("./session.js").Session} session */
export const needsMaking = (session) => rollsScores(session) || session.game.talents > 0;

/**
 * @param {import("./session.js").Session} session
 * @param {boolean} rolled
 * @param {boolean} fresh
 */
function scoreRows(session, rolled, fresh) {
  return session.beginnings.map((each) => {
    const { dice } = session.outcome(each);
    const formula = dice.length ? session.game.beginnings.find(([id]) => id === each.id)?.[2] : "";
    const value = make("b", { className: fresh && dice.length ? "late" : "" }, withMinus(each.value));
    return make(
      "li",
      {},
      make("span", {}, session.names[each.id][0], " ", make("small", {}, formula ?? "")),
      ...(rolled ? outcomeView({ dice, total: "", change: "" }, fresh) : []),
      " ",
      rolled || !dice.length ? value : "",
    );
  });
}

/**
 * @param {import("./session.js").Session} session of no section, which has rolled the scores in secret
 * @param {boolean} rolled whether the reader has seen them
 * @param {{ onRoll: () => void, onDone: () => void }} actions
 */
export function heroView(session, rolled, { onRoll, onDone }) {
  const { game, visit } = session;
  const scores = make("ul", { className: "scores", ariaLive: "polite" }, ...scoreRows(session, rolled, false));
  const done = gameButton(say("game-set-out"), onDone, "set-out");
  const talents = game.variables.filter(({ kind }) => kind === "talent" && game.talents > 0);
  const boxes = talents.map(({ id }) =>
    make("input", { type: game.talents > 1 ? "checkbox" : "radio", name: "talent", value: id }),
  );
  const choice = make(
    "fieldset",
    { className: "talents" },
    make("legend", {}, say("game-choose", { count: game.talents })),
    ...boxes.map((box) => make("label", {}, box, session.names[box.value][0])),
  );
  const tally = make("p", { className: "tally", id: "talent-tally", ariaLive: "polite" });
  if (boxes.length) done.setAttribute("aria-describedby", tally.id);
  const count = () => {
    for (const box of boxes) visit.assign(box.value, Number(box.checked));
    const wanted = game.talents - boxes.filter((box) => box.checked).length;
    setPressable(done, !wanted);
    tally.textContent = wanted ? say(wanted > 0 ? "game-too-few" : "game-too-many", { count: Math.abs(wanted) }) : "";
  };
  choice.onchange = count;
  count();

  const rest = [...(boxes.length ? [choice, tally] : []), make("p", { className: "actions" }, done)];
  const roll = make("p", { className: "actions" });
  const reveal = () => {
    onRoll();
    scores.replaceChildren(...scoreRows(session, true, true));
    roll.replaceWith(...rest);
    (boxes[0] ?? done).focus({ preventScroll: true });
  };
  roll.append(gameButton(say("game-roll"), reveal, "roll"));
  return make(
    "section",
    { className: "hero" },
    make("h1", {}, say("game-hero")),
    scores,
    ...(rolled || !rollsScores(session) ? rest : [roll]),
  );
}
