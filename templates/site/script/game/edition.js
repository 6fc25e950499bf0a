// Carries a stay over to an edition in which its section's rules are different. The sheet stays as it is. The reader goes
// down the section again, by detours round all that they have done, so that only what is new to them can happen.
import { deedsIn, pairDeeds } from "./deeds.js";

/**
 * @typedef {import("./deeds.js").Deed} Deed
 * @typedef {import("./data.js").Instruction[]} Code
 * @typedef {Required<Omit<import("./session.js").Progress, "leaving" | "fight">> & import("./session.js").Progress} WholeProgress
 *
 * @typedef {object} Standing How far a reader has come with a deed.
 * @property {number} [rule]
 * @property {string} state "done", "here" where the reader waits, or else empty
 * @property {number[]} facts what it set a passing value to; or a foe's index, and if it is "here" what `placeInRound` gave
 *
 * @typedef {import("./deeds.js").Likeness & Standing} Entry
 */

/**
 * The indices of a foe's steps that pass a test.
 * @type {(code: Code, foe: Deed, test: (step: Code[0], at: number) => unknown) => number[]}
 */
const stepsAgainst = (code, foe, test) =>
  code.flatMap((step, at) => (at > foe.at && at < foe.end && test(step, at) ? at : []));

/** @type {(code: Code, foe: Deed) => string[]} */
const latchesOfRound = (code, foe) =>
  stepsAgainst(code, foe, ({ id, rule }) => id?.[0] === "^" && rule === foe.rule).map((at) => code[at].id ?? "");

/**
 * Where a round can wait, in lists that do not shift one another: for its call, for an answer, and for a rule in its text.
 * @type {(code: Code, foe: Deed) => number[][]}
 */
const waitsInRound = (code, foe) => [
  stepsAgainst(code, foe, (step) => step.do === "stand" && step.rule === foe.rule),
  stepsAgainst(code, foe, (step) => step.do === "ask"),
  stepsAgainst(code, foe, (step) => step.do === "stand" && step.rule !== foe.rule),
];

/** @type {(visit: import("./visit.js").Visit, foe: Deed) => number[]} */
function placeInRound({ scene: { code = [] }, at, values }, foe) {
  const waits = waitsInRound(code, foe);
  const list = waits.findIndex((each) => each.includes(at));
  return [list, waits[list]?.indexOf(at) ?? 0, ...latchesOfRound(code, foe).map((id) => values[id] ?? 0)];
}

/**
 * The way from a foe's first step back into the round that the reader was in.
 * @type {(code: Code, foe: Deed, place: number[], values: import("./data.js").Values) => import("./visit.js").Detour}
 */
function detourIntoRound(code, foe, [list, nth, ...latches], values) {
  const waits = waitsInRound(code, foe);
  const roundsEnd = stepsAgainst(code, foe, ({ to = Infinity }, at) => to < at).pop() ?? foe.end;
  const at = waits[list]?.[nth] ?? (list === 2 ? waits[0][0] : undefined) ?? roundsEnd;
  const passing = Object.entries(values).filter(([id]) => id[0] === "~");
  const latched = latchesOfRound(code, foe).map((id, i) => [id, latches[i] ?? 0]);
  return { to: code[at].again ?? at, values: Object.fromEntries([...passing, ...latched]) };
}

/**
 * Each deed of a section, with how far the reader has come with it.
 * @param {import("./visit.js").Visit} visit
 * @returns {Entry[]}
 */
export function ledgerOf(visit) {
  const { scene, step, values, fight } = visit;
  const waitsAt = visit.leaving
    ? -1
    : step.do === "pause"
      ? visit.at + 1
      : ["ask", "drop"].includes(step.do)
        ? visit.at
        : -1;
  return deedsIn(scene).map((deed) => {
    const { kind, keys, at, rule, id } = deed;
    const behind = at < (step.again ?? visit.at) || visit.detours.has(at);
    const entry = { kind, keys, rule, state: behind ? "done" : at === waitsAt ? "here" : "", facts: [] };
    if (kind === "offer") return { ...entry, state: (id ? values[id] : visit.passed.has(rule)) ? "done" : "" };
    if (kind === "let" || kind === "latch") return { ...entry, facts: [values[id ?? ""] ?? 0] };
    if (kind !== "foe") return entry;
    const index = scene.code?.[at].to ?? 0;
    const fought = fight?.rule === rule && (fight?.foe === index || scene.code?.[at].together);
    return fought
      ? { ...entry, state: "here", facts: [index, ...placeInRound(visit, deed)] }
      : { ...entry, facts: [index] };
  });
}

/**
 * The detours round the steps that the reader has done, and past the places that they have left.
 * @param {Code} code
 * @param {[Deed, Entry][]} pairs in the order of the section
 */
function detoursRound(code, pairs) {
  /** @type {Map<number, import("./visit.js").Detour>} */
  const detours = new Map();
  const compulsory = pairs.filter(([{ kind }]) => kind !== "offer");
  for (const [{ kind, at, end }] of compulsory.filter(([, { state }]) => state === "done")) {
    detours.set(at, { to: kind === "ask" ? (code[at].to ?? end) : end });
    if (code[at - 1]?.do === "pause") detours.set(at - 1, { to: at });
  }
  const here = compulsory.find(([, { state }]) => state === "here")?.[0].at ?? -1;
  const foes = compulsory.filter(([{ kind }]) => kind === "foe").map(([deed]) => deed);
  code.forEach(({ do: verb, to = 0 }, at) => {
    if (foes.some((foe) => at > foe.at && at < foe.end)) return;
    // What led to where the reader waits held then, whatever the sheet says by now.
    if ((verb === "unless" || verb === "ask") && at < here && here < to) detours.set(at, { to: at + 1 });
    if (verb === "stand" && to && compulsory.find(([deed]) => deed.at >= to)?.[1].state) detours.set(at, { to });
  });
  return detours;
}

/**
 * @param {import("./data.js").Scene} scene
 * @param {import("./data.js").Values} values its passing ones are changed to the scene's
 * @param {WholeProgress} before
 * @param {Entry[]} ledger
 * @returns {import("./session.js").Progress}
 */
export function carriedOver(scene, values, before, ledger) {
  const { code = [] } = scene;
  const pairs = [...pairDeeds(ledger, deedsIn(scene))].sort(([a], [b]) => a.at - b.at);
  const detours = detoursRound(code, pairs);
  const rules = new Map(pairs.map(([deed, old]) => [old.rule, deed.rule]));
  rules.delete(undefined);
  /** @param {import("./visit.js").Fight | undefined} fight */
  const fightNow = (fight) => {
    const isFought = (/** @type {[Deed, Entry]} */ [{ kind, at }, old]) =>
      kind === "foe" && old.rule === fight?.rule && (old.facts[0] === fight?.foe || code[at].together);
    const [foe] = pairs.find(isFought) ?? [];
    if (!fight || !foe) return undefined;
    const last = Math.max(0, ...stepsAgainst(code, foe, (step) => step.do === "face").map((at) => code[at].to ?? 0));
    return { rule: foe.rule, foe: code[foe.at].to || Math.min(fight.foe, last), round: fight.round };
  };

  for (const id of Object.keys(values)) if (id[0] === "^") delete values[id];
  for (const [{ kind, id }, { state, facts }] of pairs)
    if (id && state === "done" && kind !== "set") values[id] = kind === "offer" ? 1 : (facts[0] ?? 0);
  const fight = fightNow(before.fight);
  for (const [deed, { state, facts }] of pairs)
    if (deed.kind === "foe" && state === "here")
      detours.set(deed.at, { ...detourIntoRound(code, deed, facts.slice(1), values), fight });

  let leaving = before.leaving && { ...before.leaving, rule: rules.get(before.leaving.rule) };
  if (leaving && !leaving.zero && before.leaving?.rule !== undefined) {
    const ways = code.filter((step) => step.do === "leave" && step.page);
    const way =
      ways.find(({ page }) => page === leaving?.page) ??
      ways.find(({ rule }) => rule !== undefined && rule === leaving?.rule);
    leaving = way && { page: way.page, rule: leaving.rule ?? way.rule };
  }
  return {
    detours,
    leaving,
    fight: leaving && fight,
    passed: new Set([...before.passed].map((rule) => rules.get(rule))),
    shown: new Map([...before.shown].map(([rule, shown]) => [rules.get(rule), shown])),
    happenings: before.happenings.flatMap((each) => {
      const now = { ...each, rule: rules.get(each.rule), fight: fightNow(each.fight) };
      return each.fight && !now.fight ? [] : now;
    }),
  };
}
