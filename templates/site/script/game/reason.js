// Why a choice, an offer or a use is closed: only those parts of its condition that fail. It names nothing that the
// reader has not met.
import { make, say } from "../page.js";
import { evaluate, fullIn, idsIn, kindIn } from "./amount.js";
import { isComparison, withMinus } from "./outcome.js";
import { rollId, roundId } from "./visit.js";
import { hasPassed, kindOfId } from "./working.js";

const firstVisitId = "~2";

/**
 * The simplest parts of a condition that keep it from being as wanted, each with what is wanted of it.
 * @param {import("./visit.js").Visit} visit
 * @param {import("./data.js").Amount} amount
 * @param {boolean} wanted
 * @returns {[import("./data.js").Amount, boolean][]}
 */
function unmetParts(visit, amount, wanted) {
  if (visit.holds(amount) === wanted) return [];
  if (!Array.isArray(amount) || !["and", "or", "not"].includes(amount[0])) return [[amount, wanted]];
  return amount.slice(2).flatMap((part) => unmetParts(visit, part, wanted !== (amount[0] === "not")));
}

/**
 * The least value that a comparison asks of the id on its left, if it asks for one.
 * @param {import("./visit.js").Visit} visit
 * @param {import("./data.js").Amount} amount
 * @param {boolean} wanted
 */
function leastAsked(visit, amount, wanted) {
  if (!Array.isArray(amount) || !isComparison(amount) || typeof amount[2] !== "string") return undefined;
  const above = (wanted ? ["ge", "gt"] : ["lt", "le"]).indexOf(amount[0]);
  return above < 0 ? undefined : { id: amount[2], least: evaluate(amount[3], visit) + above };
}

/**
 * What the sheet says of an id.
 * @param {import("./session.js").Session} session
 * @param {string} id
 * @param {boolean} full whether it is closed because this cannot be gained
 */
function factAbout(session, id, full) {
  const { visit, names } = session;
  const value = visit.values[id] ?? 0;
  const variable = visit.game.variables.find((each) => each.id === id);
  if (id === rollId) return say("game-rolled", { amount: withMinus(value) });
  if (id === roundId) return say("game-round", { number: value });
  if (id === firstVisitId) return say(value ? "game-first" : "game-not-first");
  if (!variable && "~^@".includes(id[0])) {
    const test = visit.happenings.filter((each) => each.id === id).pop();
    const passed = test && hasPassed(session, test);
    return passed === undefined ? "" : say(passed ? "game-succeeded" : "game-failed");
  }
  if (visit.isUnlisted(id)) return say("game-lacking");
  if (variable?.kind === "veteran") return "";
  const name = names[id]?.[0];
  if (variable && variable.kind !== "talent") {
    const atMost = full && value >= evaluate(variable.max, visit);
    return name ? `${name}: ${atMost ? say("game-most", { amount: value }) : withMinus(value)}` : "";
  }
  return value ? (name ? say("game-held", { name }) : "") : say("game-lacking");
}

/**
 * How the kinds stand that an amount reads.
 * @type {(visit: import("./visit.js").Visit, amount: import("./data.js").Amount) => string[]}
 */
function factsAboutKinds(visit, amount) {
  const kind = kindIn(amount);
  if (kind !== undefined) return [`${visit.game.kinds[kind].name}: ${withMinus(evaluate(amount, visit))}`];
  return Array.isArray(amount) ? amount.slice(2).flatMap((part) => factsAboutKinds(visit, part)) : [];
}

/**
 * A `choose` counts the offers that have been taken, each of which has a value of the compiler's own.
 * @type {(amount: import("./data.js").Amount) => boolean}
 */
const countsOffers = (amount) => Array.isArray(amount) && amount[0] === "lt" && idsIn(amount)[0]?.[0] === "^";

/**
 * @param {import("./session.js").Session} session
 * @param {import("./data.js").Amount} condition
 */
export function reasonFor(session, condition) {
  const { visit, names } = session;
  const parts = unmetParts(visit, condition, true);
  if (parts.some(([amount, wanted]) => wanted && countsOffers(amount))) return say("game-chosen");
  const full = fullIn(condition, visit);
  const facts = parts.flatMap(([amount, wanted]) => {
    const { id = "", least = 0 } = leastAsked(visit, amount, wanted) ?? {};
    if (id === roundId) return say("game-after-round", { number: least - 1 });
    if (kindOfId(session, id) !== "score" || visit.isUnlisted(id))
      return [
        ...idsIn(amount).map((each) => factAbout(session, each, full.includes(each))),
        ...factsAboutKinds(visit, amount),
      ];
    const [score, held] = [names[id][0], visit.values[id]];
    if (held === 0 && least === 1) return say("game-run-out", { score });
    return `${score}: ${say("game-needs", { held: withMinus(held), amount: withMinus(least) })}`;
  });
  // To one who has the thing already, its price is beside the point.
  const held = parts.find(([amount, wanted]) => !wanted && typeof amount === "string" && amount[0] === "+");
  return held ? factAbout(session, String(held[0]), true) : [...new Set(facts)].filter(Boolean).join("; ");
}

/** @param {string} words none, if all that can be said is that it is closed */
export const reasonView = (words) =>
  make(
    "small",
    { className: "reason made" },
    make("span", { className: words ? "unseen" : "" }, say("game-closed"), words && ": "),
    words,
  );
