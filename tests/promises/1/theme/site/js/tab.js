// What one tab remembers from page to page.
import { book } from "./book.js";
import { notify } from "./page.js";

/**
 * @typedef {import("./saves.js").Playthrough} Playthrough
 * @typedef {object} Tab
 * @property {Record<string, Playthrough>} seats each playthrough that the tab has played, as it last saw it
 * @property {string} [seat] the one in play
 * @property {{ seat: string, play: Playthrough, scroll?: number }} [coming] what the next page is to take up
 * @property {string} [address] the site's own address
 * @property {string} [notice] for the next page to show
 * @property {string[]} told
 */

const tabKey = `tabook:${book.mark}:tab`;

/**
 * Read anew each time, as a page that comes back from the browser's cache has missed what others did.
 * @returns {Tab}
 */
export function readTab() {
  // A window's name outlasts its pages too, and is there when storage is not.
  const sources = [
    () => (window.name.startsWith(tabKey) ? window.name.slice(tabKey.length) : ""),
    () => sessionStorage.getItem(tabKey),
  ];
  for (const source of sources) {
    try {
      const found = JSON.parse(source() ?? "");
      if (typeof found.seats === "object" && found.seats && Array.isArray(found.told)) return found;
    } catch {
      // blocked, empty or damaged
    }
  }
  return { seats: {}, told: [] };
}

/** @param {Partial<Tab>} change */
export function updateTab(change) {
  const text = JSON.stringify({ ...readTab(), ...change });
  try {
    sessionStorage.setItem(tabKey, text);
    if (window.name.startsWith(tabKey)) window.name = "";
  } catch {
    window.name = tabKey + text;
  }
}

/** @param {string} key */
export function notifyOnce(key) {
  const { told } = readTab();
  if (told.includes(key)) return;
  updateTab({ told: [...told, key] });
  notify(key);
}
