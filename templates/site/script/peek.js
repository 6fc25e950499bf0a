// Looks at a page of the book without going there.
import { book } from "./book.js";
import { peekFrame } from "./frame.js";
import { make } from "./page.js";
import { isPageName, partsOf } from "./places.js";
import { unseal } from "./seal.js";

const patience = 12_000;
const fromDisk = location.protocol === "file:";
/** Neither on file:// nor in a sandbox may a page fetch its neighbours. */
export const isolated = fromDisk || origin === "null";

/** @type {Map<string, AbortController>} */
const requests = new Map();

/**
 * Ends a request that takes too long; and an earlier one for the same page, behind which a browser would queue this.
 * @param {string} name
 */
function signalFor(name) {
  const request = new AbortController();
  requests.get(name)?.abort();
  requests.set(name, request);
  setTimeout(() => request.abort(), patience);
  return request.signal;
}

/**
 * It also renews the browser's cached copy, which is the one that the reader will then be shown.
 * @param {string} name
 */
async function fetchPage(name) {
  const response = await fetch(name, { cache: "no-cache", signal: signalFor(name) });
  // Hosts say "no such file" in many ways, but these mean that the host itself is in the way.
  if (response.status >= 500 || [401, 407, 408, 429].includes(response.status)) throw new Error(response.statusText);
  return response.ok ? response.text() : "";
}

/**
 * Whether a file is on the disk, which a script element can tell.
 * @param {string} name
 */
async function isOnDisk(name) {
  /** @param {ErrorEvent} event */
  const hush = (event) => event.preventDefault(); // a page is no script
  addEventListener("error", hush);
  const probe = document.head.appendChild(make("script", { src: name }));
  const found = await new Promise(
    (resolve) => (probe.onload = probe.onerror = (/** @type {any} */ event) => resolve(event.type === "load")),
  );
  removeEventListener("error", hush);
  probe.remove();
  return found;
}

/**
 * Opens a page in a hidden frame, where it reads itself out. What is no page of the book stays silent.
 * @param {string} name
 */
async function framePage(name) {
  if (!fromDisk)
    await fetch(book.entry, { mode: "no-cors", cache: "no-store", signal: signalFor(name) }); // throws if the network is down
  else if (!(await isOnDisk(name))) return "";
  const frame = document.body.appendChild(make("iframe", { name: peekFrame, hidden: true, src: name }));
  const listening = new AbortController();
  /** @type {string} */
  const html = await new Promise((resolve) => {
    frame.onload = () => setTimeout(resolve, fromDisk ? 5000 : 800, "");
    setTimeout(resolve, patience, "");
    addEventListener("message", (event) => event.source === frame.contentWindow && resolve(String(event.data)), {
      signal: listening.signal,
    });
  });
  listening.abort();
  frame.remove();
  return html;
}

/** Reads this page out if it was only opened for that, and says whether it was. */
export function answerPeek() {
  if (!isolated || window.name !== peekFrame || parent === window) return false;
  addEventListener("DOMContentLoaded", () => parent.postMessage(document.documentElement.outerHTML, "*"));
  return true;
}

/** @param {string} name */
const load = async (name) =>
  new DOMParser().parseFromString(await (isolated ? framePage(name) : fetchPage(name)), "text/html");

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
