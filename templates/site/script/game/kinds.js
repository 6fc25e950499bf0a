// How full each kind is, and what the reader may drop. It knows no browser. rules/machine.cpp has its twin.

import { evaluate, thingsOf } from "./amount.js";

/** @typedef {import("./visit.js").Visit} Visit */

/**
 * A kind's name, the places that are filled, and its limit if it has one.
 * @param {Visit} visit
 * @param {number} kind
 */
export function roomIn(visit, kind) {
  const { name, limit } = visit.game.kinds[kind];
  return {
    name,
    filled: evaluate(["places", kind], visit),
    limit: limit === undefined ? Infinity : evaluate(limit, visit),
  };
}

/**
 * What a reader at a drop must choose among; nothing if they need not.
 * @param {Visit} visit
 */
export function dueDrop(visit) {
  const own = visit.step.kind;
  for (const kind of own === undefined ? visit.game.kinds.keys() : [own]) {
    const { filled, limit } = roomIn(visit, kind);
    const things = thingsOf(kind, visit).filter(({ size }) => own !== undefined || (size > 0 && filled > limit));
    if (things.length) return { kind, things };
  }
  return undefined;
}
