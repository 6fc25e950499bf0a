// Looks at a page of the book without going there.
import { book } from "./book.js";
import { isPageName, placeAt } from "./names.js";
import { make } from "./page.js";
import { unseal } from "./seal.js";

const peekFrame = "tabook-peek";
const onDisk = location.protocol === "file:";
// Neither on file:// nor in a sandbox may a page fetch its neighbours.
const isolated = onDisk || origin === "null";

/** @param {string} name */
async function fetchPage(name) {
  const response = await fetch(name, { cache: "no-cache" });
  // Hosts say "no such file" in many ways, but these mean that the host itself is in trouble.
  if (response.status >= 500 || response.status === 408 || response.status === 429)
    throw new Error(response.statusText);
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
  if (!onDisk)
    await fetch(book.entry, { mode: "no-cors", cache: "no-store" }); // throws if the network is down
  else if (!(await isOnDisk(name))) return "";
  const frame = document.body.appendChild(make("iframe", { name: peekFrame, hidden: true, src: name }));
  const listening = new AbortController();
  /** @type {string} */
  const html = await new Promise((resolve) => {
    frame.onload = () => setTimeout(resolve, onDisk ? 5000 : 800, "");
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
  parent.postMessage(document.documentElement.outerHTML, "*");
  return true;
}

/**
 * The page at a place, or the one that it relays to; null if there is none. Throws if the host cannot be reached.
 * @param {import("./names.js").Place} place
 * @returns {Promise<{ page: string, key?: string, reply?: string } | null>}
 */
export async function peek({ page, key }, relayed = false) {
  const found = new DOMParser().parseFromString(await (isolated ? framePage(page) : fetchPage(page)), "text/html");
  const { dataset } = found.documentElement;
  const sealed = dataset.kind === "sealed";
  // Some hosts answer for a missing file with the entry page, or with a page of their own.
  if (!isPageName(dataset.page) || dataset.kind === "entry" || (sealed && !(await unseal(found, key ?? ""))))
    return null;
  if (dataset.kind === "reply") return { page, reply: found.getElementById("reply")?.textContent ?? "" };
  if (dataset.kind !== "relay") return { page: dataset.page, key: sealed ? key : undefined };
  const target = placeAt(found.querySelector("main a")?.getAttribute("href") ?? "");
  return isPageName(target.page) && !relayed ? peek(target, true) : null;
}
