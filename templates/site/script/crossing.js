// A link from another book of the series. Its fragment is `e=ENTRY`, and may go on with `&h=HERO`.

import { book } from "./book.js";
import { follow } from "./travel.js";

/** @param {string} address or only its fragment, with the # */
export const isCrossing = (address) => /#e=\w+(&|$)/.test(address);

/**
 * @param {string} fragment
 * @param {(phrase: string) => void} refuse
 */
export function crossOver(fragment, refuse) {
  const parts = new URLSearchParams(fragment);
  const page = Object.entries(book.entries).find(([mark]) => mark === parts.get("e"))?.[1];
  const hero = parts.get("h");
  if (!page) return refuse("old-link");
  return follow({ page }, { intent: "open", sheet: hero ? { hero } : undefined }, true);
}
