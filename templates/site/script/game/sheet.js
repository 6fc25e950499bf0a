// The adventure sheet as it is saved: in each step, as it was on arriving. What is read from a save may be anything.
import { clamp, largestValue } from "./amount.js";

/**
 * @typedef {{ dice: [sides: number, faces: number[]][], total: string, change: string }} Outcome What a reader is told of a step.
 *
 * @typedef {object} Sheet
 * @property {import("./data.js").Values} values
 * @property {import("./data.js").Names} names of what has been found
 * @property {import("./data.js").Forms} forms that have been come to
 * @property {import("./parcel.js").Parcel} [parcel] what sealed pages have handed over; `openParcels` checks it
 * @property {Record<string, string>} writing by field
 * @property {number} dice the state from which the next die comes
 * @property {Outcome[]} news what happened on the way here
 */

/** @type {<T>(object: any, convert: (value: any) => T) => Record<string, T>} */
const recordOf = (object, convert) =>
  Object.assign(
    Object.create(null),
    Object.fromEntries(Object.entries(object ?? {}).map(([key, value]) => [key, convert(value)])),
  );
/** @type {<T>(list: any, convert: (value: any) => T) => T[]} */
const listOf = (list, convert) => (Array.isArray(list) ? list.map(convert) : []);
/** @type {(value: any) => string} */
const textOf = (value) => (typeof value === "string" ? value : "");
/** @type {(value: any) => number} */
export const wholeOf = (value) => (typeof value === "number" ? clamp(value, -largestValue, largestValue) : 0);

/**
 * A sound copy.
 * @param {any} saved
 * @returns {Sheet}
 */
export const sheetFrom = (saved) => ({
  values: recordOf(saved?.values, wholeOf),
  names: recordOf(saved?.names, (name) => listOf(name, textOf)),
  forms: recordOf(saved?.forms, (rows) => listOf(rows, (row) => listOf(row, textOf))),
  parcel: saved?.parcel,
  writing: recordOf(saved?.writing, textOf),
  dice: typeof saved?.dice === "number" ? saved.dice | 0 : 0,
  news: listOf(saved?.news, (outcome) => ({
    dice: listOf(outcome?.dice, (cast) => [wholeOf(cast?.[0]), listOf(cast?.[1], wholeOf)]),
    total: textOf(outcome?.total),
    change: textOf(outcome?.change),
  })),
});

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
