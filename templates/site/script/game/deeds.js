// What there is to do in a section, known by what it touches and not by where it stands. So what a reader has done can be
// found again in an edition that has moved it, changed it, or put other things round it.
import { toBase64Url, toBytes } from "../bytes.js";
import { sha256 } from "../sha256.js";
import { idsIn } from "./amount.js";

/**
 * @typedef {object} Likeness
 * @property {string} kind "offer", "foe", "let", "latch", or else what the step does
 * @property {string[][]} keys in ranks, from those that any edit changes to those that most edits leave
 *
 * @typedef {Likeness & { at: number, end: number, rule?: number, id?: string }} Deed
 *   It has the steps from `at` to before `end`. Its `id` is what it sets; an offer's is what closes it once it is taken.
 */

/**
 * The compiler's own values are numbered down the section, so their ids say nothing.
 * @param {unknown} value
 */
const likenessKey = (value) =>
  toBase64Url(sha256(toBytes(JSON.stringify(value).replace(/"\^\d+"/g, '"^"'))).slice(0, 3));

/** @param {import("./data.js").Instruction} step */
const subjectOf = (step) => step.id ?? step.page?.split("#")[0] ?? step.label ?? "";

/** @param {import("./data.js").Instruction} step */
const gistOf = (step) => [step.do, subjectOf(step), step.amount];

/** @param {import("./data.js").Instruction} step */
const isCost = ({ id, amount }) => id !== undefined && (!amount || (Array.isArray(amount) && amount[0] === "-"));

/**
 * An offer is known by what it gives, as many have the same price.
 * @param {import("./data.js").Instruction[]} body
 * @param {string | undefined} label
 */
function offerKeys(body, label) {
  const effects = body.filter((step) => subjectOf(step) && step.id?.[0] !== "^");
  const gifts = effects.filter((step) => !isCost(step) && step.id?.[0] !== "~");
  const [gist, subjects] = [effects.map(gistOf), effects.map(subjectOf).sort()];
  const given = (gifts.length ? gifts : effects).map(subjectOf);
  return [[[gist, label]], [gist], [[subjects, given]], given, label ? [label] : []];
}

/** @param {import("./data.js").Instruction | undefined} step */
const dropsItem = (step) => step?.id?.[0] === "+" && !step.amount;

/**
 * @param {import("./data.js").Scene} scene
 * @returns {Deed[]} in the order of the section
 */
function findDeeds({ code = [], labels }) {
  /** @type {Deed[]} */
  const deeds = [];
  /** @type {(kind: string, keys: unknown[][], place: Omit<Deed, keyof Likeness>) => number} */
  const add = (kind, keys, place) => deeds.push({ kind, keys: keys.map((rank) => rank.map(likenessKey)), ...place });
  const wholeRules = new Map(
    [...new Set(code.map(({ rule }) => rule))].map((rule) => [
      rule,
      likenessKey(code.filter((step) => step.rule === rule && step.do !== "stand").map(gistOf)),
    ]),
  );
  let inner = 0; // steps before this belong to a foe, an offer or a choice
  code.forEach((step, at) => {
    const { rule, id } = step;
    const last = deeds[deeds.length - 1];
    if (step.do === "foe" && step.to !== undefined) {
      inner = code.findIndex((each, i) => i > at && each.do === "foe");
      const scores = code.slice(at, inner).filter((each) => each.id?.[0] === "~" && !Array.isArray(each.amount));
      add("foe", [[scores.map(gistOf)], [""]], { at, end: inner, rule });
    } else if (step.do === "stand") {
      const foot = step.to ?? code.length;
      step.options?.forEach((option, i, all) => {
        // A fight's offers are written out for each foe.
        if (option.kind !== "offer" || deeds.some((each) => each.kind === "offer" && each.rule === option.rule)) return;
        const body = code.slice(option.to, all[i + 1]?.to ?? foot);
        const closer = idsIn(option.open).find((each) => each[0] === "^" && each === body[0].id);
        add("offer", offerKeys(body, labels?.[option.rule]), { at, end: at, rule: option.rule, id: closer });
      });
      inner = Math.max(inner, foot);
    } else if (dropsItem(step) && dropsItem(code[at - 1]) && last?.end === at && last.rule === rule) {
      last.end++; // `lose all items` is one deed, however many the book has
    } else if (at >= inner && (["set", "leave", "ask", "show"].includes(step.do) || step.kind !== undefined)) {
      const kind = id?.[0] === "^" ? "latch" : id?.[0] === "~" ? "let" : step.do;
      const subject = kind === "latch" || kind === "show" ? idsIn(step.amount ?? 0) : subjectOf(step);
      add(kind, [[[gistOf(step), wholeRules.get(rule)]], [gistOf(step)], [subject]], { at, end: at + 1, rule, id });
    }
  });
  return deeds;
}

/** @type {WeakMap<import("./data.js").Scene, Deed[]>} as a stay is saved at each letter that the reader writes */
const knownDeeds = new WeakMap();

/** @param {import("./data.js").Scene} scene */
export function deedsIn(scene) {
  const deeds = knownDeeds.get(scene) ?? findDeeds(scene);
  knownDeeds.set(scene, deeds);
  return deeds;
}

/**
 * Finds each earlier deed among the present ones. The most alike are paired first, and twins in their order.
 * @template {Likeness} Earlier
 * @param {Earlier[]} earlier
 * @param {Deed[]} present
 * @returns {Map<Deed, Earlier>}
 */
export function pairDeeds(earlier, present) {
  /** @type {Map<Earlier, Deed>} */
  const pairs = new Map();
  const free = new Set(present);
  /** @type {(old: Earlier, deed: Deed | undefined) => void} */
  const pair = (old, deed) => void (deed && (pairs.set(old, deed), free.delete(deed)));

  const ranks = present.reduce((most, { keys }) => Math.max(most, keys.length), 0);
  for (let rank = 0; rank < ranks; rank++)
    for (const old of earlier.filter((each) => !pairs.has(each))) {
      const isAlike = (/** @type {Deed} */ { kind, keys }) =>
        kind === old.kind && keys[rank]?.some((key) => old.keys[rank]?.includes(key));
      pair(old, [...free].find(isAlike));
    }

  // A step that stands where another has gone is that one, rewritten. But another offer is another thing to buy.
  let gap = 0;
  for (const old of earlier) {
    if (!pairs.has(old) && old.kind !== "offer") {
      const end = present.findIndex((deed, i) => i >= gap && !free.has(deed));
      const rewritten = present.slice(gap, end < 0 ? undefined : end).find(({ kind }) => kind === old.kind);
      pair(old, rewritten);
    }
    const found = pairs.get(old);
    if (found) gap = present.indexOf(found) + 1;
  }
  return new Map([...pairs].map(([old, deed]) => [deed, old]));
}
