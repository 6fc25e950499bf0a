// Playthroughs and found endings in localStorage. Each has a key of its own, so that tabs never write over each other.
import { book } from "./book.js";
import { isPageName } from "./names.js";
import { notifyOnce } from "./tab.js";

/**
 * @typedef {{ page: string, key?: string, label: string, ending?: boolean }} Step
 * @typedef {object} Playthrough
 * @property {number} format
 * @property {string} book
 * @property {string} id
 * @property {Step[]} path never empty
 * @property {Record<string, string[]>} guesses the wrong ones, by page
 * @property {Record<string, number>} hints how many are open, by page
 * @property {number} updated
 */

const saveFormat = 1;
const playKey = `tabook:${book.mark}:play:`;
const endingKey = `tabook:${book.mark}:ending:`;

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/**
 * @param {Step} step
 * @returns {Playthrough}
 */
export const newPlaythrough = (step) => ({
  format: saveFormat,
  book: book.mark,
  id: newId(),
  path: [step],
  guesses: {},
  hints: {},
  updated: Date.now(),
});

/** @param {Playthrough} play */
export const placeOf = (play) => play.path[play.path.length - 1];

/**
 * What playing changes: two saves with the same progress are the same.
 * @param {Playthrough} play
 */
export const progressOf = (play) => JSON.stringify([play.path.map((step) => step.page), play.guesses, play.hints]);

/**
 * A sound copy of what claims to be a playthrough of this book, or null.
 * @param {any} data
 * @returns {Playthrough | null}
 */
export function checked(data) {
  try {
    /** @type {any[]} */
    const steps = data.path;
    const sound =
      data.format === saveFormat && data.book === book.mark && /^[\w-]{1,40}$/.test(data.id) && steps.length > 0;
    // A page under a prefix that the book no longer has is gone, not damaged.
    if (!sound || !steps.every((step) => /^[\w.-]+\.html$/.test(step.page) && /^([\w-]{43})?$/.test(step.key ?? "")))
      return null;
    /** @type {<T>(object: object, convert: (value: any) => T) => Record<string, T>} */
    const byPage = (object, convert) =>
      Object.fromEntries(
        Object.entries(object)
          .filter(([page]) => isPageName(page))
          .map(([page, value]) => [page, convert(value)]),
      );
    return {
      ...newPlaythrough(steps[0]),
      id: String(data.id),
      path: steps.map((step) => ({
        page: String(step.page),
        key: step.key || undefined,
        label: String(step.label).slice(0, 200),
        ending: step.ending === true,
      })),
      guesses: byPage(data.guesses, (list) => list.map(String)),
      hints: byPage(data.hints, (count) => Number(count) || 0),
      updated: Math.max(0, Math.min(Number(data.updated) || 0, Date.now())),
    };
  } catch {
    return null;
  }
}

/**
 * Does something with localStorage, which may be blocked or full.
 * @template T
 * @param {(storage: Storage) => T} action
 */
export function stored(action) {
  try {
    return action(localStorage);
  } catch {
    notifyOnce("cannot-save");
    return undefined;
  }
}

/** @param {string} prefix */
const keysWith = (prefix) =>
  stored(Object.keys)
    ?.filter((key) => key.startsWith(prefix))
    .map((key) => key.slice(prefix.length)) ?? [];

/**
 * A save that cannot be read, such as one of a later format, is left as it is.
 * @param {string} id
 */
export function readSave(id) {
  const text = stored((storage) => storage.getItem(playKey + id));
  if (!text) return null;
  try {
    const play = checked(JSON.parse(text));
    if (play) return { ...play, id };
  } catch {
    // said below
  }
  notifyOnce("damaged-save");
  return null;
}

/** The most recent first. */
export const listSaves = () =>
  keysWith(playKey)
    .flatMap((id) => readSave(id) ?? [])
    .sort((a, b) => b.updated - a.updated);

/** @param {Playthrough} play */
export const writeSave = (play) =>
  stored((storage) => (storage.setItem(playKey + play.id, JSON.stringify(play)), true));

/** @param {string} id */
export const deleteSave = (id) => stored((storage) => storage.removeItem(playKey + id));

export const foundEndings = () => keysWith(endingKey);

/** @param {string} page */
export const addEnding = (page) => stored((storage) => storage.setItem(endingKey + page, "1"));

export const exportSaves = () =>
  JSON.stringify({ format: saveFormat, book: book.mark, playthroughs: listSaves(), endings: foundEndings() }, null, 1);

/**
 * Adds the playthroughs of an exported file to those that are here. Returns the phrase that says how it went.
 * @param {string} text
 */
export function importSaves(text) {
  try {
    const file = JSON.parse(text);
    if (typeof file.book === "string" && file.book !== book.mark) return "import-other";
    /** @type {(Playthrough | null)[]} */
    const plays = file.playthroughs.map(checked);
    const endings = file.endings.filter(isPageName);
    if (file.format !== saveFormat || plays.includes(null)) return "import-bad";
    const known = new Set(listSaves().map(progressOf));
    endings.forEach(addEnding);
    return plays.every((play) => !play || known.has(progressOf(play)) || writeSave({ ...play, id: newId() }))
      ? "imported"
      : "cannot-save";
  } catch {
    return "import-bad";
  }
}
