// Opens again the sealed pages that a reader came by. A later edition may have put there what an earlier one left in
// the open: the rules of a thing, or the key to a page that had no seal then.
import { load } from "./loading.js";
import { isPageName, partsOf } from "./places.js";
import { pathTo } from "./playthrough.js";
import { unseal } from "./seal.js";
import { saves } from "./tab.js";

/**
 * Those pages of a path that the reader's keys open, or a key found on one of them; and all those keys, by page.
 * Throws if the host cannot be reached.
 * @param {import("./places.js").Place[]} path
 */
export async function retrace(path) {
  const keys = new Map(path.flatMap(({ page, key }) => (key ? [[page, key]] : [])));
  const untried = new Set(path.map(({ page }) => page).filter(isPageName));
  /** @type {Map<string, Document>} */
  const opened = new Map();
  /** @param {string} name */
  async function reopen(name) {
    untried.delete(name);
    const found = await load(name);
    if (!(await unseal(found, keys.get(name) ?? ""))) return;
    opened.set(name, found);
    for (const address of found.body.innerHTML.match(/[\w.-]+\.html#k=[\w-]{43}/g) ?? []) {
      const { page, key = "" } = partsOf(address);
      keys.set(page, key);
    }
  }
  for (let next; (next = [...untried].filter((page) => keys.has(page))).length;) await Promise.all(next.map(reopen));
  return { keys, pages: path.flatMap(({ page }) => opened.get(page) ?? []) };
}

/** @type {Map<string, string>} */
const recoveredKeys = new Map();

/**
 * The key to a page at which the reader has been, if the way there gives it.
 * @param {string} page
 */
export async function recoverKey(page) {
  for (const play of saves.list()) {
    const step = play.steps.find((each) => each.page === page);
    if (!step || recoveredKeys.has(page)) continue;
    for (const [name, key] of (await retrace(pathTo(play, step.id))).keys) recoveredKeys.set(name, key);
  }
  return recoveredKeys.get(page);
}
