// Why a roll came out as it did: its dice, the scores that were added, what it was held against, and who succeeded.
import { make, say } from "../page.js";
import { idsIn, kindIn } from "./amount.js";
import { hasDice, isComparison, sidesOf, withMinus } from "./outcome.js";
import { castView, changeViews, spaced, toldView } from "./parts.js";
import { rollId } from "./visit.js";

/**
 * @typedef {import("./data.js").Amount} Amount
 * @typedef {import("./session.js").Session} Session
 * @typedef {import("./visit.js").Happening} Happening
 */

/** @type {(session: Session, id: string) => string | undefined} */
export const kindOfId = ({ game }, id) => game.variables.find((each) => each.id === id)?.kind;

/** @type {(happening: Happening) => Amount} */
const amountOf = ({ working }) => working[working.length - 1].amount;

/** @type {(amount: Amount) => boolean} */
const isYesOrNo = (amount) =>
  isComparison(amount) || (Array.isArray(amount) && ["in", "and", "or", "not"].includes(amount[0]));

/**
 * 1 if an amount grows with the hero's scores, −1 if it shrinks, and 0 if it has nothing to do with them.
 * @param {Session} session
 * @param {Amount} amount
 * @returns {number}
 */
function favourOf(session, amount) {
  if (!Array.isArray(amount)) return Number(kindOfId(session, String(amount)) === "score");
  const [a = 0, b = 0] = amount.slice(2).map((part) => favourOf(session, part));
  if (["=", "!=", "in", "table"].includes(amount[0])) return 0;
  if (["-", "gt", "ge"].includes(amount[0])) return Math.sign(a - b);
  return Math.sign(["neg", "not", "lt", "le"].includes(amount[0]) ? b - a : a + b);
}

/**
 * Whether the reader passed a test, which is to get the result that a higher score makes likelier.
 * Undefined for what is no test of a score.
 * @param {Session} session
 * @param {Happening} happening
 */
export function hasPassed(session, happening) {
  const amount = amountOf(happening);
  const byChance = hasDice(amount) || idsIn(amount).includes(rollId);
  const favour = byChance && isYesOrNo(amount) ? favourOf(session, amount) : 0;
  return favour ? favour > 0 === happening.value > 0 : undefined;
}

/** @type {(amount: Amount) => Amount[]} */
const diceIn = (amount) =>
  !Array.isArray(amount) ? [] : amount[0].startsWith("dice") ? [amount] : amount.slice(2).flatMap(diceIn);

/**
 * Such as "⚁ ⚄ + 3 ARM = 10".
 * @param {Session} session
 * @param {Happening} happening
 * @param {Amount[][]} terms those that are added, and those that are subtracted
 */
function sumView({ names, game }, { working }, [added, subtracted]) {
  const partOf = (/** @type {Amount} */ amount) => working.find((part) => part.amount === amount);
  const valueOf = (/** @type {Amount} */ amount) => partOf(amount)?.value ?? 0;
  const termView = (/** @type {(Node | string)[]} */ ...parts) => make("span", { className: "term" }, ...parts);
  const terms = [...added, ...subtracted];
  const views = terms.flatMap((term, i) => {
    const sign = i >= added.length ? "− " : i ? "+ " : "";
    const casts = diceIn(term).map((dice) => castView(partOf(dice)?.sides ?? 0, partOf(dice)?.faces ?? []));
    const number = withMinus(valueOf(term));
    const worked = diceIn(term)[0] === term ? [] : [termView(`→ ${number}`)];
    if (casts.length) return [...(sign ? [termView(sign)] : []), ...casts, ...worked];
    const name = typeof term === "string" ? names[term]?.[0] : game.kinds[kindIn(term) ?? -1]?.name;
    const figure = terms.length > 1 ? number : make("b", { className: "total" }, number);
    return termView(sign, figure, ...(name ? [" ", make("small", {}, name)] : []));
  });
  const total = terms.map((term, i) => (i < added.length ? 1 : -1) * valueOf(term)).reduce((sum, value) => sum + value);
  const isSum = terms.length > 1 || (partOf(terms[0])?.faces?.length ?? 0) > 1;
  return [...views, ...(isSum ? [make("b", { className: "total term" }, `= ${withMinus(total)}`)] : [])];
}

/**
 * @param {Session} session
 * @param {Happening} happening
 * @param {Amount} amount
 * @param {string} [foe]
 * @returns {HTMLElement[]}
 */
function rollView(session, happening, amount, foe) {
  if (!Array.isArray(amount) || !hasDice(amount)) return [];
  if (isYesOrNo(amount) && !isComparison(amount))
    return amount.slice(2).flatMap((part) => rollView(session, happening, part, foe));
  const terms = sidesOf(amount);
  const opposed = terms.every((side) => side.some(hasDice));
  if (!opposed && !isComparison(amount)) return sumView(session, happening, terms);

  const sides = opposed ? terms.map((side) => [side, []]) : amount.slice(2).map(sidesOf);
  const sums = sides.map((side) => sumView(session, happening, side));
  const foes = sides.map((side) =>
    side
      .flat()
      .flatMap(idsIn)
      .some((id) => kindOfId(session, id) === "foe"),
  );
  if (foe && foes[0] !== foes[1] && sides.every((side) => side.flat().some(hasDice)))
    return sums.map((sum, i) => {
      const who = make("small", { className: "who" }, foes[i] ? foe : say("game-you"));
      return make("span", { className: `side${foes[i] ? " theirs" : ""}` }, who, " ", make("span", {}, ...spaced(sum)));
    });
  return [...sums[0], make("span", { className: "term" }, say("game-against"), ...spaced(sums[1]))];
}

/**
 * The dice of a step with their working, and for a test its verdict.
 * @param {Session} session
 * @param {Happening} happening
 * @param {string} [foe] whom the reader is fighting
 */
export function workingViews(session, happening, foe) {
  const whole = amountOf(happening);
  // Of a gain or a loss, only how much.
  const amount = Array.isArray(whole) && "+-".includes(whole[0]) && whole[2] === happening.id ? whole[3] : whole;
  // The blow that follows says how a roll against a foe went.
  const passed =
    idsIn(amount).some((id) => kindOfId(session, id) === "foe") && foe ? undefined : hasPassed(session, happening);
  return [
    ...rollView(session, happening, amount, foe),
    ...(passed === undefined ? [] : [verdictView(say(passed ? "game-success" : "game-failure"), passed)]),
  ];
}

/** @type {(words: string, good?: boolean) => HTMLElement} */
export const verdictView = (words, good) =>
  make("b", { className: `judged${good === undefined ? "" : good ? " good" : " bad"}` }, words);

/**
 * All that is told of a step outside a fight.
 * @param {Session} session
 * @param {Happening} happening
 * @param {boolean} fresh
 */
export const happeningView = (session, happening, fresh) =>
  toldView([...workingViews(session, happening), ...changeViews(session.outcome(happening))], fresh);

/**
 * Why the reader is sent away, if a score has run out.
 * @param {Session} session
 */
export function runOutWords({ visit: { leaving }, names }) {
  return leaving?.zero ? say("game-run-out", { score: names[leaving.zero][0] }) : "";
}
