// The arithmetic of rules. rules/amount.cpp is its twin.

/**
 * @typedef {import("./data.js").Amount} Amount
 * @typedef {{ values: import("./data.js").Values, tables: import("./data.js").Tables, gear?: import("./data.js").Gear, die: (sides: number) => number }} Context
 * @typedef {{ amount: Amount, value: number, faces?: number[], sides?: number }} Part
 */

export const largestValue = 1e9;
const mostDice = 100;
const mostRerolls = 100;

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.max(least, Math.min(value, most)) | 0;

/** @type {Record<string, (a: number, b: number, c: number) => number | boolean>} */
const operators = {
  neg: (a) => -a,
  not: (a) => !a,
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => b && Math.floor(a / b),
  min: (a, b) => Math.min(a, b),
  max: (a, b) => Math.max(a, b),
  "=": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  lt: (a, b) => a < b,
  le: (a, b) => a <= b,
  gt: (a, b) => a > b,
  ge: (a, b) => a >= b,
  in: (a, b, c) => a >= b && a <= c,
  and: (a, b) => Boolean(a && b),
  or: (a, b) => Boolean(a || b),
};

/**
 * What each amount of a kind makes of the things that are held.
 * @type {Record<string, (things: ReturnType<typeof thingsOf>) => number>}
 */
const kindOperators = {
  places: (things) => things.reduce((sum, { count, size }) => sum + count * size, 0),
  things: (things) => things.reduce((sum, { count }) => sum + count, 0),
  best: (things) => (things.length ? Math.max(...things.map(({ bonus }) => bonus)) : 0),
  total: (things) => things.reduce((sum, { bonus }) => sum + bonus, 0),
};

/**
 * Those of a kind that are held.
 * @param {number} kind
 * @param {Pick<Context, "values" | "gear">} context
 */
export const thingsOf = (kind, { values, gear = {} }) =>
  Object.entries(gear).flatMap(([id, [size, bonus, ...kinds]]) =>
    values[id] > 0 && kinds.includes(kind) ? [{ id, count: values[id], size, bonus }] : [],
  );

/**
 * The kind that an amount reads, if it does no more than that.
 * @type {(amount: Amount) => number | undefined}
 */
export const kindIn = (amount) => (Array.isArray(amount) && amount[0] in kindOperators ? amount[1] : undefined);

/** @type {<T>(items: T[], position: number) => T} */
const tableEntry = (items, position) => items[clamp(position, 1, items.length) - 1];

/** @type {(count: number, sides: number, explodes: boolean, die: Context["die"]) => number[]} */
function rollDice(count, sides, explodes, die) {
  const faces = [];
  for (let again = 0; again <= mostRerolls && count > 0; again++) {
    const cast = Array.from({ length: Math.min(count, mostDice) }, () => die(sides));
    faces.push(...cast);
    if (!explodes || cast.some((face) => face !== (count === 1 ? sides : cast[0]))) break;
  }
  return faces;
}

/**
 * All parts are worked out, from left to right, so that the dice are rolled in one order.
 * @param {Amount} amount
 * @param {Context} context
 * @param {Part[]} [working] gains each part, after its own parts
 * @returns {number}
 */
export function evaluate(amount, context, working) {
  /** @type {Part} */
  const part = { amount, value: typeof amount === "string" ? (context.values[amount] ?? 0) : Number(amount) };
  if (Array.isArray(amount)) {
    const [operator, own, ...parts] = amount;
    const [a, b, c] = parts.map((each) => evaluate(each, context, working));
    if (operator.startsWith("dice")) {
      const faces = rollDice(a, own, operator === "dice!", context.die);
      Object.assign(part, { faces, sides: own, value: faces.reduce((sum, face) => sum + face, 0) });
    } else if (operator in kindOperators) {
      part.value = clamp(kindOperators[operator](thingsOf(own, context)), -largestValue, largestValue);
    } else if (operator === "table") {
      part.value = tableEntry(tableEntry(context.tables[own], parts.length > 1 ? a : 1), b ?? a);
    } else {
      part.value = clamp(Number(operators[operator](a, b, c)), -largestValue, largestValue);
    }
  }
  working?.push(part);
  return part.value;
}

/**
 * The ids that an amount reads.
 * @param {Amount} amount
 * @returns {string[]}
 */
export const idsIn = (amount) =>
  Array.isArray(amount) ? amount.slice(2).flatMap(idsIn) : typeof amount === "string" ? [amount] : [];

/**
 * The items and codewords that are held already, and the scores that are full, if that is why an offer or a use is
 * closed. rules/in_vain.hpp says how its condition shows this.
 * @param {Amount} condition
 * @param {Context} context
 * @returns {string[]}
 */
export function fullIn(condition, context) {
  if (!Array.isArray(condition)) return [];
  const [operator, own, ...parts] = condition;
  if (operator === "and") return parts.flatMap((part) => fullIn(part, context));
  /** @type {(amount: Amount) => string[]} */
  const subjects = (amount) =>
    Array.isArray(amount) && amount[0] === "and" ? amount.slice(2).flatMap(subjects) : idsIn(amount).slice(0, 1);
  return operator === "not" && own === 1 && evaluate(parts[0], context) ? subjects(parts[0]) : [];
}
