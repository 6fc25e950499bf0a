// Looks at a page of the book without going there.
import { isPageName } from "./names.js";

const peekFrame = "tabook-peek";

/** @param {string} name */
async function fetchPage(name) {
  const response = await fetch(name, { cache: "no-cache" });
  // Hosts say "no such file" in many ways, but these mean that the host itself is in trouble.
  if (response.status >= 500 || response.status === 408 || response.status === 429)
    throw new Error(response.statusText);
  return response.ok ? response.text() : "";
}

/**
 * On file:// nothing can be fetched. A script element tells whether a file is there, and a frame reads it out.
 * @param {string} name
 * @returns {Promise<string>}
 */
function readLocalPage(name) {
  return new Promise((resolve) => {
    const probe = document.createElement("script");
    const frame = document.createElement("iframe");
    /** @param {ErrorEvent} event */
    const hush = (event) => event.preventDefault(); // a page is no script
    /** @param {string} html */
    const done = (html) => {
      removeEventListener("error", hush);
      removeEventListener("message", listen);
      probe.remove();
      frame.remove();
      resolve(html);
    };
    /** @param {MessageEvent} event */
    const listen = (event) => event.source === frame.contentWindow && done(String(event.data));
    addEventListener("error", hush);
    addEventListener("message", listen);
    probe.onerror = () => done("");
    probe.onload = () => document.body.append(Object.assign(frame, { name: peekFrame, hidden: true, src: name }));
    probe.src = name;
    document.head.append(probe);
  });
}

/** Reads this page out if it was only opened for that, and says whether it was. */
export function answerPeek() {
  if (location.protocol !== "file:" || window.name !== peekFrame || parent === window) return false;
  parent.postMessage(document.documentElement.outerHTML, "*");
  return true;
}

/**
 * The page of that name, or the one that it relays to; null if there is none. Throws if the host cannot be reached.
 * @param {string} name
 * @returns {Promise<Document | null>}
 */
export async function peek(name, relayed = false) {
  const html = await (location.protocol === "file:" ? readLocalPage(name) : fetchPage(name));
  const found = new DOMParser().parseFromString(html, "text/html");
  const { page, kind } = found.documentElement.dataset;
  // Some hosts answer for a missing file with the entry page, or with a page of their own.
  if (!isPageName(page) || kind === "entry") return null;
  if (kind !== "relay") return found;
  const target = found.querySelector("a")?.getAttribute("href");
  return isPageName(target) && !relayed ? peek(target, true) : null;
}
