// What a reader is told of a step: its dice, what they came to, and what changed.

/** @typedef {import("./amount.js").Part} Part */

/** @param {number} number */
export const withMinus = (number) => String(number).replace("-", "−");

/** @type {(amount: import("./data.js").Amount) => boolean} */
export const hasDice = (amount) =>
  Array.isArray(amount) && (amount[0].startsWith("dice") || amount.slice(2).some(hasDice));

/** @type {(amount: import("./data.js").Amount) => boolean} */
export const isComparison = (amount) =>
  Array.isArray(amount) && ["=", "!=", "lt", "le", "gt", "ge"].includes(amount[0]);

/**
 * A sum's terms: those that it adds, and those that it subtracts.
 * @param {import("./data.js").Amount} amount
 * @returns {import("./data.js").Amount[][]}
 */
export function sidesOf(amount) {
  if (!Array.isArray(amount) || !["+", "-"].includes(amount[0])) return [[amount], []];
  const [left, right] = [sidesOf(amount[2]), sidesOf(amount[3])];
  if (amount[0] === "-") right.reverse();
  return left.map((terms, side) => [...terms, ...right[side]]);
}

/**
 * "17 against 15" for a test or for two sides that both roll, and else the result of a roll.
 * @param {string} id
 * @param {Part[]} working
 * @param {string} against
 */
function totalOf(id, working, against) {
  const valueOf = (/** @type {unknown} */ amount) => working.find((part) => part.amount === amount)?.value ?? 0;
  const { amount, value } = working[working.length - 1];
  if (!Array.isArray(amount) || !hasDice(amount)) return "";
  if (isComparison(amount)) {
    const [a, b] = [valueOf(amount[2]), valueOf(amount[3])];
    return `${withMinus(a)} ${against} ${withMinus(b)}`;
  }
  const sides = sidesOf(amount);
  if (id[0] === "~" && sides.every((terms) => terms.some(hasDice)))
    return sides.map((terms) => withMinus(terms.map(valueOf).reduce((sum, term) => sum + term))).join(` ${against} `);
  const oneDie = amount[0] === "dice" && amount[2] === 1;
  return id[0] === "~" && !oneDie ? `= ${withMinus(value)}` : "";
}

/**
 * @param {import("./visit.js").Happening} happening
 * @param {string | undefined} name of what has changed, if the reader knows it by one
 * @param {string} against the book's word
 * @returns {import("./sheet.js").Outcome}
 */
export function outcomeOf({ id, value, change, working }, name, against) {
  const sign = change < 0 ? "−" : change > 0 ? "+" : "±";
  const isMark = "+#".includes(id[0]);
  const cutShort = name && !isMark && working[working.length - 1].value > value;
  return {
    ...(cutShort && { limit: value }),
    dice: working.flatMap(({ sides = 0, faces }) =>
      faces?.length ? [/** @type {[number, number[]]} */ ([sides, faces])] : [],
    ),
    total: totalOf(id, working, against),
    change:
      !name || id[0] === "@" || (isMark && !change)
        ? ""
        : isMark
          ? `${sign} ${name}`
          : `${name} ${sign}${Math.abs(change)}`,
  };
}
