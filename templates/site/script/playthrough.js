// A playthrough, as pure functions. It is a tree of steps that only grows: going back and choosing otherwise adds a
// branch, and so does a second tab. Two copies can therefore always be merged, and no progress is ever written over.
import { toBase64Url, toBytes } from "./bytes.js";
import { sha256 } from "./sha256.js";

/**
 * @typedef {object} Visit What a page says of itself.
 * @property {string} page
 * @property {string} [key]
 * @property {string} label the section's title or first words
 * @property {string} number
 * @property {string} numbering the edition's, under which `number` holds
 * @property {boolean} ending
 *
 * @typedef {object} Way How a step was reached.
 * @property {string} parent empty for the first
 * @property {string} choice
 * @property {unknown} [sheet] in a book with rules, as it was on arriving
 *
 * @typedef {object} Doings What a reader has done at a step, in a book with rules.
 * @property {string[]} [moves] there once they have done anything; only the second release listed what
 * @property {number} [revision] how often they have
 *
 * @typedef {Visit & Way & Doings & { id: string }} Step
 *
 * @typedef {object} Playthrough
 * @property {number} format
 * @property {string} book
 * @property {string} id
 * @property {Step[]} steps each after its parent
 * @property {string} at the step at which the reader last did something; only looking back does not move it
 * @property {Record<string, string[]>} guesses the wrong ones, by page
 * @property {Record<string, number>} hints how many are open, by page
 * @property {number} updated
 */

export const saveFormat = 2;

/**
 * A playthrough that has no step yet.
 * @param {string} book
 * @param {string} id
 * @returns {Playthrough}
 */
export const unplayed = (book, id) => ({
  format: saveFormat,
  book,
  id,
  steps: [],
  at: "",
  guesses: {},
  hints: {},
  updated: 0,
});

/**
 * @param {Playthrough} play
 * @param {string} [id]
 */
export const stepOf = (play, id = play.at) => play.steps.find((step) => step.id === id);

/**
 * The steps from the first to this one.
 * @param {Playthrough} play
 * @param {string} id
 */
export function pathTo(play, id) {
  const path = [];
  for (let i = play.steps.length; i-- > 0;)
    if (play.steps[i].id === id) {
      path.unshift(play.steps[i]);
      id = play.steps[i].parent;
    }
  return path;
}

/**
 * The last step of each branch, the latest first.
 * @param {Playthrough} play
 */
export function tipsOf(play) {
  const parents = new Set(play.steps.map((step) => step.parent));
  return play.steps.filter((step) => !parents.has(step.id)).reverse();
}

/**
 * Makes a step the one to come back to, with a change to it and to the playthrough.
 * @param {Playthrough} play
 * @param {string} at
 * @param {number} now
 * @param {Partial<Step>} change
 * @returns {Playthrough}
 */
export const actAt = (play, at, now, change = {}) => ({
  ...amend(play, at, change),
  at,
  updated: Math.max(now, play.updated + 1),
});

/**
 * @param {Playthrough} play
 * @param {string} id
 * @param {Partial<Step>} change
 */
export const amend = (play, id, change) => ({
  ...play,
  steps: play.steps.map((step) => (step.id === id ? { ...step, ...change } : step)),
});

/**
 * Takes a step. The same way to the same page is the same step, whichever tab takes it.
 * @param {Playthrough} play
 * @param {Way} way
 * @param {Visit} visit
 * @param {number} now
 */
export function advance(play, way, visit, now) {
  const id = toBase64Url(sha256(toBytes(JSON.stringify([way.parent, way.choice, way.sheet, visit.page]))).slice(0, 6));
  const steps = stepOf(play, id) ? play.steps : [...play.steps, { ...way, ...visit, id }];
  return actAt({ ...play, steps }, id, now, visit);
}

/**
 * All that two copies of a playthrough hold. Where a step differs, the one at which more was done is right, or else
 * the later copy, or else the second.
 * @param {Playthrough} one
 * @param {Playthrough} other
 * @returns {Playthrough}
 */
export function merge(one, other) {
  const [early, late] = one.updated > other.updated ? [other, one] : [one, other];
  const steps = new Map(early.steps.map((step) => [step.id, step]));
  for (const step of late.steps)
    if ((step.revision ?? 0) >= (steps.get(step.id)?.revision ?? 0)) steps.set(step.id, step);
  const [guesses, hints] = [{ ...early.guesses }, { ...early.hints }];
  for (const [page, tried] of Object.entries(late.guesses))
    guesses[page] = [...new Set([...(guesses[page] ?? []), ...tried])];
  for (const [page, open] of Object.entries(late.hints)) hints[page] = Math.max(hints[page] ?? 0, open);
  return { ...late, steps: [...steps.values()], guesses, hints };
}

/**
 * What playing adds to: a copy with the same progress holds nothing new.
 * @param {Playthrough} play
 */
export const progressOf = (play) =>
  JSON.stringify([play.steps.map((step) => [step.id, step.moves, step.revision]).sort(), play.guesses, play.hints]);

/**
 * Format 1 held one path, whose labels began with their numbers.
 * @param {any} old
 */
function migrated(old) {
  let play = unplayed(old.book, old.id);
  for (const step of old.path) {
    const [number, ...words] = String(step.label).split(" · ");
    play = advance(play, { parent: play.at, choice: "" }, { ...step, number, label: words.join(" · ") }, 0);
  }
  return { ...old, ...play, guesses: old.guesses, hints: old.hints, updated: old.updated };
}

/**
 * A sound copy of what claims to be a playthrough of this book, in any released format; or null.
 * @param {any} data
 * @param {string} book
 * @param {number} now
 * @returns {Playthrough | null}
 */
export function checked(data, book, now) {
  /** @type {<T>(object: object, convert: (value: any) => T) => Record<string, T>} */
  const byPage = (object, convert) =>
    Object.fromEntries(
      Object.entries(object).flatMap(([page, value]) => (isPage(page) ? [[page, convert(value)]] : [])),
    );
  // A page under a prefix that the book no longer has is gone, not damaged.
  const isPage = (/** @type {string} */ name) => /^[\w.-]+\.html$/.test(name);
  const text = (/** @type {unknown} */ value) => String(value ?? "").slice(0, 200);
  try {
    if (data.format === 1) data = migrated(data);
    /** @type {Step[]} */
    const steps = data.steps.map((/** @type {any} */ step) => ({
      id: text(step.id),
      parent: text(step.parent),
      choice: text(step.choice),
      page: text(step.page),
      key: step.key || undefined,
      label: text(step.label),
      number: text(step.number),
      numbering: text(step.numbering),
      ending: step.ending === true,
      sheet: step.sheet,
      moves: Array.isArray(step.moves) ? step.moves.map(String) : undefined,
      revision: Number(step.revision) || undefined,
    }));
    const play = {
      ...unplayed(book, String(data.id)),
      steps,
      at: (steps.find((step) => step.id === data.at) ?? steps[steps.length - 1]).id,
      guesses: byPage(data.guesses, (list) => list.map(String)),
      hints: byPage(data.hints, (count) => Number(count) || 0),
      updated: Math.max(0, Math.min(Number(data.updated) || 0, now + 1000)),
    };
    const sound = data.format === saveFormat && data.book === book && /^[\w-]{1,40}$/.test(play.id);
    return sound && steps.every((step) => isPage(step.page) && /^([\w-]{43})?$/.test(step.key ?? "")) ? play : null;
  } catch {
    return null;
  }
}
