// A market: a button for each price, what the reader has of each thing, and over it all their purse and their room.

import { make, say } from "../page.js";
import { optionFor, whyClosed } from "./choices.js";
import { withMinus } from "./outcome.js";
import { roomView } from "./pack.js";
import { gameButton, setPressable, spaced } from "./parts.js";
import { happeningView } from "./working.js";

/** @typedef {{ element: Element, rule: number, ware: string, paid: string, gained: string }} Price */

/**
 * @param {import("./parts.js").Table} table
 * @param {Price} price
 */
function showPrice({ session, move }, { element, rule, ware, paid }) {
  const { action } = optionFor(session.visit, element);
  const open = session.visit.actions().includes(action);
  const goods = element.closest("tr")?.cells[0].firstChild?.textContent?.trim() ?? "";
  const verb = say(paid === ware ? "game-sell" : "game-buy");
  const sum = element.textContent ?? "";
  const button = gameButton(sum, () => move("act", action), `offer ${rule}`, "trade quiet made");
  button.dataset.verb = verb;
  button.ariaLabel = `${verb}: ${goods}, ${sum}`;
  button.title = open ? "" : (whyClosed(session, element)[0]?.textContent ?? "");
  setPressable(button, open);
  element.after(button);
}

/**
 * What the latest bargain here came to.
 * @param {import("./session.js").Session} session
 * @param {Price[]} prices
 * @param {number} told
 */
function bargainViews(session, prices, told) {
  const { happenings } = session.visit;
  const isPayment = (/** @type {number} */ i) =>
    prices.some(({ rule, paid }) => happenings[i].rule === rule && happenings[i].id === paid);
  const first = [...happenings.keys()].filter(isPayment).pop() ?? happenings.length;
  return happenings.flatMap((each, i) =>
    i >= first && each.rule === happenings[first].rule && each.change ? happeningView(session, each, i >= told) : [],
  );
}

/**
 * @param {Element} wrapper of its table
 * @param {import("./parts.js").Table} table
 * @param {number} told how many happenings are old
 */
export function showMarket(wrapper, table, told) {
  const { visit, names } = table.session;
  const prices = [...wrapper.querySelectorAll(".price")].flatMap((element) => {
    const rule = Number(element.getAttribute("data-rule"));
    const price = visit.scene.prices?.[rule];
    return price ? [{ element, rule, ...price }] : [];
  });
  if (!prices.length) return;
  for (const price of prices) showPrice(table, price);
  for (const [row, ware] of new Map(prices.map(({ element, ware }) => [element.closest("tr"), ware]))) {
    const held = visit.values[ware];
    const words = say(ware[0] === "+" ? "game-own" : "game-own-some", { count: held });
    row?.cells[0].append(make("small", { className: "held made" }, held > 0 ? words : ""));
  }
  const { ware, paid, gained } = prices[0];
  const money = paid === ware ? gained : paid;
  const kinds = new Set(prices.flatMap((each) => visit.gear[each.ware]?.slice(2) ?? []));
  const rooms = [...kinds].flatMap((kind) =>
    roomView(visit, kind).map((view) => make("span", {}, visit.game.kinds[kind].name, " ", view)),
  );
  const purse = make("span", {}, names[money][0], " ", make("b", {}, withMinus(visit.values[money] ?? 0)));
  const bargain = make("span", { className: "bargain" }, ...spaced(bargainViews(table.session, prices, told)));
  wrapper.before(make("p", { className: "purse made" }, ...spaced([purse, ...rooms, bargain])));
}
