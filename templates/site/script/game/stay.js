// A stay in a section as it is saved: what has come of it, and not the moves that led there. Nothing is played twice.
// docs/data.md has the format. What is read from a save may be anything.
import { toBase64Url, toBytes } from "../bytes.js";
import { sha256 } from "../sha256.js";
import { carriedOver, ledgerOf } from "./edition.js";
import { Session } from "./session.js";
import { changesBetween, listOf, recordOf, textOf, wholeOf, withChanges } from "./sheet.js";

/**
 * @typedef {import("./data.js").Amount} Amount
 * @typedef {import("./visit.js").Happening} Happening
 */

/** @param {import("./data.js").Scene} scene */
const editionOf = ({ code = [] }) => toBase64Url(sha256(toBytes(JSON.stringify(code))).slice(0, 6));

/** @param {unknown} saved */
const savedRule = (saved) => (typeof saved === "number" ? saved : undefined);

/** @type {(saved: any) => import("./visit.js").Fight | undefined} */
const savedFight = (saved) =>
  saved ? { rule: savedRule(saved.rule), foe: wholeOf(saved.foe), round: wholeOf(saved.round) } : undefined;

/** @type {(saved: any) => Amount} */
const savedAmount = (saved) =>
  Array.isArray(saved)
    ? [textOf(saved[0]), textOf(saved[1]) || wholeOf(saved[1]), ...saved.slice(2).map(savedAmount)]
    : textOf(saved) || wholeOf(saved);

/**
 * In the order in which they are worked out.
 * @type {(amount: Amount) => Amount[]}
 */
const partsOfAmount = (amount) => [...(Array.isArray(amount) ? amount.slice(2).flatMap(partsOfAmount) : []), amount];

/**
 * @param {Happening} happening
 * @param {string[]} amounts gains its amount, as JSON, which each round of a fight would repeat
 */
function packHappening({ id, value, change, working, rule, fight }, amounts) {
  const amount = JSON.stringify(working[working.length - 1].amount);
  if (!amounts.includes(amount)) amounts.push(amount);
  const results = working.map((part) => part.faces ?? part.value);
  return [
    id,
    value,
    change,
    amounts.indexOf(amount),
    results,
    rule,
    ...(fight ? [fight.rule, fight.foe, fight.round] : []),
  ];
}

/**
 * @param {any} saved
 * @param {Amount[]} amounts
 * @returns {Happening}
 */
function unpackHappening(saved, amounts) {
  const [id, value, change, amount, results, rule, fight, foe, round] = listOf(saved, (each) => each);
  const working = partsOfAmount(amounts[wholeOf(amount)] ?? 0).map((part, i) => {
    if (!Array.isArray(results?.[i]) || !Array.isArray(part)) return { amount: part, value: wholeOf(results?.[i]) };
    const faces = listOf(results[i], wholeOf);
    return { amount: part, value: faces.reduce((sum, face) => sum + face, 0), faces, sides: part[1] };
  });
  return {
    id: textOf(id) || "~",
    value: wholeOf(value),
    change: wholeOf(change),
    working,
    rule: savedRule(rule),
    fight: savedFight(round !== undefined && { rule: fight, foe, round }),
  };
}

/**
 * `lose all items` tries each item of the book.
 * @type {(happening: Happening, i: number, all: Happening[]) => boolean}
 */
const isWorthKeeping = ({ id, change, rule }, i, all) => change !== 0 || id[0] !== "+" || all[i - 1]?.rule !== rule;

/**
 * @param {Session} session
 * @param {import("./sheet.js").Sheet} arrival
 */
export function stayOf(session, arrival) {
  const { visit } = session;
  /** @type {string[]} */
  const amounts = [];
  const stay = {
    edition: editionOf(visit.scene),
    changes: changesBetween(arrival, session.sheetWith(withoutUnheld(visit.values, arrival, visit.happenings))),
    at: visit.at,
    fight: visit.fight,
    leaving: visit.leaving,
    shown: [...visit.shown],
    passed: [...visit.passed].filter((rule) => rule !== undefined),
    detours: [...visit.detours],
    deeds: ledgerOf(visit).map(({ kind, keys, state, rule, facts }) => [kind, keys.join(" "), state, rule, ...facts]),
    log: visit.happenings.filter(isWorthKeeping).map((each) => packHappening(each, amounts)),
    cast: session.freeRoll && packHappening(session.freeRoll, amounts),
    amounts: amounts.map((each) => JSON.parse(each)),
    forced: session.forced,
  };
  const filled = Object.entries(stay).filter(([, value]) => !Array.isArray(value) || value.length > 0);
  return JSON.parse(JSON.stringify(Object.fromEntries(filled)));
}

/**
 * Without the items that the reader has never had.
 * @param {import("./data.js").Values} values
 * @param {import("./sheet.js").Sheet} arrival
 * @param {Happening[]} happenings
 */
function withoutUnheld(values, arrival, happenings) {
  const changed = new Set(happenings.filter(({ change }) => change).map(({ id }) => id));
  const isMet = (/** @type {string} */ id) => id[0] !== "+" || values[id] || id in arrival.values || changed.has(id);
  return Object.fromEntries(Object.entries(values).filter(([id]) => isMet(id)));
}

/**
 * @param {any} saved
 * @param {import("./visit.js").Visit} visit
 */
function savedLeaving(saved, { game, scene }) {
  const zero = textOf(saved?.zero) || undefined;
  const page = game.variables.find(({ id }) => id === zero)?.zero ?? textOf(saved?.page);
  const isSound = /^[\w.-]+\.html(#.*)?$/.test(page) || scene.code?.some((step) => step.page === page);
  return isSound ? { page, zero, rule: savedRule(saved.rule) } : undefined;
}

/** @type {(saved: any) => import("./edition.js").Entry} */
function savedEntry(saved) {
  const [kind, keys, state, rule, ...facts] = listOf(saved, (each) => each);
  const ranks = textOf(keys).split(" ");
  return {
    kind: textOf(kind),
    keys: ranks.map((rank) => rank.split(",")),
    state: textOf(state),
    rule: savedRule(rule),
    facts: facts.map(wholeOf),
  };
}

/**
 * Puts a session where a saved stay has come to, in this edition or an earlier one; without one, at the section's top.
 * @param {Session} session
 * @param {import("./sheet.js").Sheet} arrival
 * @param {any} stay
 */
export function restoreStay(session, arrival, stay) {
  const { scene } = session.visit;
  // The arrival's parcel may have been renewed since, and the page adds its own again.
  const sheet = { ...withChanges(arrival, [stay?.changes]), parcel: arrival.parcel };
  const amounts = listOf(stay?.amounts, savedAmount);
  const progress = {
    at: wholeOf(stay?.at),
    fight: savedFight(stay?.fight),
    leaving: savedLeaving(stay?.leaving, session.visit),
    shown: new Map(listOf(stay?.shown, (pair) => [savedRule(pair?.[0]), Boolean(pair?.[1])])),
    passed: new Set(listOf(stay?.passed, savedRule)),
    happenings: listOf(stay?.log, (each) => unpackHappening(each, amounts)),
    detours: new Map(
      listOf(stay?.detours, (pair) => {
        const { to, fight, values } = pair?.[1] ?? {};
        return [
          wholeOf(pair?.[0]),
          { to: wholeOf(to), fight: savedFight(fight), values: values && recordOf(values, wholeOf) },
        ];
      }),
    ),
  };
  session.forced = listOf(stay?.forced, (face) => Math.max(1, wholeOf(face)));
  session.freeRoll = stay?.cast ? unpackHappening(stay.cast, amounts) : undefined;
  const edited = stay?.edition && stay.edition !== editionOf(scene);
  session.enter(sheet, edited ? carriedOver(scene, sheet.values, progress, listOf(stay.deeds, savedEntry)) : progress);
}

/** It plays as the second release did, which took the round called for in one fight for that of the next. */
class ReleasedSession extends Session {
  isRoundCalled() {
    return this.called?.round === this.visit.fight?.round;
  }
}

/**
 * The stay that a step of the second release comes to, which holds only the reader's moves.
 * @param {import("./data.js").Game} game
 * @param {import("./data.js").Scene} scene
 * @param {import("./sheet.js").Sheet} arrival
 * @param {string[]} moves
 */
export function stayFromMoves(game, scene, arrival, moves) {
  const session = new ReleasedSession(game, scene, arrival, {}, "");
  for (const move of moves) session.play(move);
  return stayOf(session, arrival);
}
