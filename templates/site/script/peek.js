// Looks at a page of the book without going there.
import { book } from "./book.js";
import { peekFrame } from "./frame.js";
import { cannotFetch, load } from "./loading.js";
import { isPageName, partsOf } from "./places.js";
import { recoverKey } from "./retrace.js";
import { unseal } from "./seal.js";

export const isolated = cannotFetch;

/** Reads this page out if it was only opened for that, and says whether it was. */
export function answerPeek() {
  if (!isolated || window.name !== peekFrame || parent === window) return false;
  addEventListener("DOMContentLoaded", () => parent.postMessage(document.documentElement.outerHTML, "*"));
  return true;
}

/** @param {Document} page */
const stampOf = (page) => page.getElementById("stamp")?.dataset.stamp;

/**
 * Whether the host has a page of the book under this name, sealed or not.
 * @param {string} name
 */
export const exists = async (name) => (await load(name)).documentElement.dataset.page === name;

/**
 * The page at a place, or the one that it relays to; null if there is none. Throws if the host cannot be reached.
 * @param {import("./places.js").Place} place
 * @returns {Promise<{ page: string, key?: string, reply?: Node[] } | null>}
 */
export async function peek({ page, key }, relayed = false) {
  if (!isPageName(page)) return null;
  const found = await load(page);
  const { dataset } = found.documentElement;
  const sealed = dataset.kind === "sealed";
  if (sealed) key ||= await recoverKey(page);
  // Some hosts answer for a missing file with the entry page, or with a page of their own.
  if (!isPageName(dataset.page) || dataset.kind === "entry" || (sealed && !(await unseal(found, key ?? ""))))
    return null;
  if (dataset.kind === "reply") return { page, reply: [...(found.getElementById("reply")?.childNodes ?? [])] };
  if (dataset.kind !== "relay") return { page: dataset.page, key: sealed ? key : undefined };
  return relayed ? null : peek(partsOf(found.querySelector("main a")?.getAttribute("href") ?? ""), true);
}

// Read now, as unsealing replaces it.
const ownStamp = new Promise((resolve) => addEventListener("DOMContentLoaded", () => resolve(stampOf(document))));

/**
 * Why a page was not found: it is `missing`, or this one is `outdated`. Throws if the host does not have the book just
 * now, as when it asks to sign in.
 * @param {string} own this page's name
 */
export async function explainMiss(own) {
  if (isolated) return "missing";
  const stamp = stampOf(await load(own));
  if (!stamp && !stampOf(await load(book.entry))) throw new Error("the book is not there");
  return stamp === (await ownStamp) ? "missing" : "outdated";
}
