// Gets another page of the book, from a host or from a disk.
import { book } from "./book.js";
import { peekFrame } from "./frame.js";
import { make } from "./page.js";

const patience = 12_000;
const fromDisk = location.protocol === "file:";
/** Neither on file:// nor in a sandbox may a page fetch its neighbours. */
export const cannotFetch = fromDisk || origin === "null";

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

/** @param {string} name */
export const load = async (name) =>
  new DOMParser().parseFromString(await (cannotFetch ? framePage(name) : fetchPage(name)), "text/html");
