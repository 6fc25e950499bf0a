// What has been typed and not saved, kept in the browser, so that it outlasts its tab and the server.
//
// The changes go into localStorage at each keystroke, as that is done at once. The text that they apply to may be too
// long for it, and goes into IndexedDB. A tab holds a lock for as long as it lives, so others can tell its orphans.
import { delMany, get, keys, set } from "idb-keyval";

/**
 * `sent` are those of the changes that the server may have saved without saying so.
 * @typedef {{ file: string, digest: string, changes: unknown, sent?: unknown }} Draft
 */

const tab = crypto.randomUUID();
const prefix = "tabook draft ";
navigator.locks.request(tab, () => new Promise(() => {}));

/** @returns {[key: string, tab: string, draft: Draft][]} */
const allDrafts = () =>
  Object.keys(localStorage)
    .filter((key) => key.startsWith(prefix))
    .map((key) => [key, key.split(" ")[2], JSON.parse(localStorage[key])]);

/**
 * Returns whether the browser has kept it.
 * @param {string} file its URI
 * @param {Draft} [draft] none once all is saved
 */
export function keepDraft(file, draft) {
  try {
    if (draft) localStorage.setItem(`${prefix}${tab} ${file}`, JSON.stringify(draft));
    else localStorage.removeItem(`${prefix}${tab} ${file}`);
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {string} file
 * @param {string} digest
 * @param {string} text
 */
export async function keepBase(file, digest, text) {
  await set(`${tab} ${file} ${digest}`, text);
  const { held = [] } = await navigator.locks.query();
  const needed = new Set(allDrafts().map(([, owner, draft]) => `${owner} ${draft.file} ${draft.digest}`));
  const isStale = (/** @type {string} */ key) =>
    key.startsWith(`${tab} ${file} `) ? !key.endsWith(digest) : !held.some(({ name }) => key.startsWith(`${name} `));
  await delMany((await keys()).map(String).filter((key) => !needed.has(key) && isStale(key)));
}

/**
 * Hands over each draft of this file whose tab is gone, with the text that it began from if that was kept.
 * @param {string} file
 * @param {(draft: Draft, base: string | undefined) => Promise<void>} adopt
 */
export async function takeOrphans(file, adopt) {
  for (const [key, owner, draft] of allDrafts()) {
    if (draft.file !== file || owner === tab) continue;
    await navigator.locks.request(owner, { ifAvailable: true }, async (lock) => {
      if (!lock || !(key in localStorage)) return;
      await adopt(draft, await get(`${owner} ${file} ${draft.digest}`).catch(() => undefined));
      localStorage.removeItem(key);
    });
  }
}
