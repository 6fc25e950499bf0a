// The things of a kind: their places on the sheet, and the question of what to leave.

import { make, say } from "../page.js";
import { dueDrop, roomIn } from "./kinds.js";
import { withMinus } from "./outcome.js";
import { gameButton } from "./parts.js";

const mostSlots = 24;

/**
 * A thing's size and bonus, where they are worth telling.
 * @param {import("./visit.js").Visit} visit
 * @param {string} id
 */
export function particularsView({ gear }, id) {
  const [size = 1, bonus = 0] = gear[id] ?? [];
  const words = [
    ...(size === 1 ? [] : [say("rule-size", { amount: size })]),
    ...(bonus ? [say("rule-bonus", { amount: (bonus > 0 ? "+" : "") + withMinus(bonus) })] : []),
  ];
  return words.length ? [" ", make("small", { className: "particulars" }, words.join(", "))] : [];
}

/**
 * A kind's places, as slots and in words. Nothing, if it has no limit.
 * @param {import("./visit.js").Visit} visit
 * @param {number} kind
 */
export function roomView(visit, kind) {
  const { filled, limit } = roomIn(visit, kind);
  if (limit === Infinity) return [];
  const length = Math.max(filled, limit);
  const slots = Array.from({ length: length > mostSlots ? 0 : length }, (_, i) =>
    make("i", { className: i >= limit ? "over" : i < filled ? "filled" : "" }),
  );
  const words =
    filled > limit ? say("game-over", { count: filled - limit }) : say("game-free", { count: limit - filled });
  return [make("span", { className: "room" }, make("span", { className: "slots" }, ...slots), " ", words)];
}

/**
 * Asks which thing is to go.
 * @param {import("./parts.js").Table} table
 */
export function dropView({ session: { visit, names }, move }) {
  const { kind = 0, things = [] } = dueDrop(visit) ?? {};
  const isFull = visit.step.kind === undefined;
  const question = say(isFull ? "game-full" : "game-give-up", { kind: visit.game.kinds[kind].name });
  const buttons = things.map(({ id, count }) => {
    const name = names[id]?.[0] ?? "…";
    const button = gameButton(
      id[0] === "+" ? name : `${name} (${count})`,
      () => move("act", `drop ${id}`),
      `drop ${id}`,
      "quiet",
    );
    button.append(...particularsView(visit, id));
    return button;
  });
  const view = make(
    "div",
    { className: "drop made", ariaLabel: question },
    make("p", {}, make("b", { className: "fresh" }, question), " ", ...(isFull ? roomView(visit, kind) : [])),
    make("p", { className: "things" }, ...buttons),
  );
  view.setAttribute("role", "group");
  return view;
}
