// The adventure sheet, and the changes between two of them. What is read from a save may be anything.
import { clamp, largestValue } from "./amount.js";

/**
 * @typedef {{ dice: [sides: number, faces: number[]][], total: string, change: string, limit?: number }} Outcome
 *   What a reader is told of a step.
 *
 * @typedef {object} Sheet
 * @property {import("./data.js").Values} values
 * @property {import("./data.js").Values} lost what this edition has no place for, kept for one that has
 * @property {import("./data.js").Names} names of what it holds
 * @property {import("./data.js").Forms} forms that have been come to
 * @property {import("./parcel.js").Parcel} [parcel] what sealed pages have handed over; `openParcels` checks it
 * @property {Record<string, string>} writing by field
 * @property {number} dice the state from which the next die comes
 * @property {Outcome[]} news what happened on the way here
 */

/** @type {<T>(object: any, convert: (value: any) => T) => Record<string, T>} */
export const recordOf = (object, convert) =>
  Object.assign(
    Object.create(null),
    Object.fromEntries(Object.entries(object ?? {}).map(([key, value]) => [key, convert(value)])),
  );
/** @type {<T>(list: any, convert: (value: any) => T) => T[]} */
export const listOf = (list, convert) => (Array.isArray(list) ? list.map(convert) : []);
/** @type {(value: any) => string} */
export const textOf = (value) => (typeof value === "string" ? value : "");
/** @type {(value: any) => number} */
export const wholeOf = (value) => (typeof value === "number" ? clamp(value, -largestValue, largestValue) : 0);

/**
 * A sound copy.
 * @param {any} saved
 * @returns {Sheet}
 */
export const sheetFrom = (saved) => ({
  values: recordOf(saved?.values, wholeOf),
  lost: recordOf(saved?.lost, wholeOf),
  names: recordOf(saved?.names, (name) => listOf(name, textOf)),
  forms: recordOf(saved?.forms, (rows) => listOf(rows, (row) => listOf(row, textOf))),
  parcel: saved?.parcel,
  writing: recordOf(saved?.writing, textOf),
  dice: typeof saved?.dice === "number" ? saved.dice | 0 : 0,
  news: listOf(saved?.news, (outcome) => ({
    dice: listOf(outcome?.dice, (cast) => [wholeOf(cast?.[0]), listOf(cast?.[1], wholeOf)]),
    total: textOf(outcome?.total),
    change: textOf(outcome?.change),
    limit: typeof outcome?.limit === "number" ? wholeOf(outcome.limit) : undefined,
  })),
});

const keyedParts = /** @type {const} */ (["values", "lost", "names", "forms", "writing"]);
const wholeParts = /** @type {const} */ (["dice", "news", "parcel"]);

/** @type {(a: unknown, b: unknown) => boolean} */
export const isSameData = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/**
 * The parts of a sheet that differ from an earlier one's, with null for an entry that has gone.
 * @param {Sheet} before
 * @param {Sheet} after
 */
export function changesBetween(before, after) {
  /** @type {Record<string, unknown>} */
  const changes = {};
  for (const part of keyedParts) {
    const keys = Object.keys({ ...before[part], ...after[part] });
    const changed = keys.filter((key) => !isSameData(before[part][key], after[part][key]));
    if (changed.length) changes[part] = Object.fromEntries(changed.map((key) => [key, after[part][key] ?? null]));
  }
  for (const part of wholeParts) if (!isSameData(before[part], after[part])) changes[part] = after[part];
  return changes;
}

/**
 * A sound copy of a sheet, with each of these changes made in turn.
 * @param {unknown} saved
 * @param {any[]} history of what `changesBetween` gave
 */
export function withChanges(saved, history) {
  const sheet = sheetFrom(saved);
  for (const changes of history) {
    for (const part of keyedParts)
      for (const [key, value] of Object.entries(changes?.[part] ?? {}))
        if (value === null) delete sheet[part][key];
        else sheet[part][key] = value;
    for (const part of wholeParts) sheet[part] = changes?.[part] ?? sheet[part];
  }
  return sheetFrom(sheet);
}

/**
 * Rolls a die, by the generator SplitMix32.
 * @param {Sheet} sheet
 * @param {number} sides
 */
export function castDie(sheet, sides) {
  let mixed = (sheet.dice = (sheet.dice + 0x9e3779b9) | 0);
  for (const factor of [0x21f0aaad, 0x735a2d97]) mixed = Math.imul(mixed ^ (mixed >>> 15), factor);
  return 1 + Math.floor((((mixed ^ (mixed >>> 15)) >>> 0) / 2 ** 32) * sides);
}
