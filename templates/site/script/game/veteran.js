// A hero who goes on into another book. docs/data.md has the format. It knows no browser, and what it reads may be anything.

import { pack, toBase64Url, toBytes, unpack } from "../bytes.js";
import { sha256 } from "../sha256.js";
import { listOf, recordOf, textOf, wholeOf } from "./sheet.js";

/**
 * @typedef {{ book: string, title: string, values: import("./data.js").Values, names: import("./data.js").Names }} Hero
 *
 * @typedef {object} Veteran A hero in this book's terms.
 * @property {string} title of the book that they come from
 * @property {import("./data.js").Values} values
 * @property {import("./data.js").Names} names
 * @property {string[]} left the names of the items that stay behind
 */

const heroFormat = 1;

/** @param {Hero} hero */
const checkOf = ({ book, title, values, names }) =>
  toBase64Url(sha256(toBytes(JSON.stringify([book, title, values, names]))).slice(0, 9));

/**
 * As a file holds it.
 * @param {import("./session.js").Session} session
 * @param {string} book its mark
 */
export function heroOf(session, book) {
  const sheet = session.departure();
  const values = Object.fromEntries(Object.entries(sheet.values).filter(([id]) => id[0] !== "@" || id.includes(":")));
  // The boxes that were ticked in a book stay ticked for a hero who comes back. Of the other ids with this sign, a noted
  // number has a name.
  for (const id of Object.keys(sheet.values))
    if (/^@[^:]+$/.test(id) && !(id in sheet.names)) values[`@${book}:${id.slice(1)}`] = 1;
  const names = Object.fromEntries(Object.entries(sheet.names).filter(([id]) => id in values));
  const hero = { book, title: session.game.title, values, names };
  return { format: heroFormat, ...hero, check: checkOf(hero) };
}

/** @type {(session: import("./session.js").Session, book: string) => string} */
export const heroCode = (session, book) => pack(heroOf(session, book));

/**
 * @param {string} text a file's, or a code, which may have been broken over lines
 * @returns {any}
 */
function parsedHero(text) {
  try {
    return JSON.parse(text);
  } catch {
    return unpack(text.replace(/\s/g, ""));
  }
}

/**
 * @param {Hero} hero
 * @param {import("./data.js").Predecessor} from
 * @param {import("./data.js").Game} game
 * @param {string} book its mark
 * @returns {Veteran}
 */
function carriedFrom(hero, { title, carried }, game, book) {
  const [had, called] = [recordOf(hero.values, wholeOf), recordOf(hero.names, (name) => listOf(name, textOf))];
  /** @type {Veteran} */
  const veteran = { title, values: {}, names: {}, left: [] };
  for (const [theirs, id] of Object.entries(carried)) {
    const isScore = game.variables.some((each) => each.id === id && each.kind === "score");
    if (!isScore) veteran.values[id] = had[theirs] ? 1 : 0;
    if (!isScore && had[theirs]) veteran.names[id] = called[theirs] ?? ["…"];
    if (isScore && theirs in had) veteran.values[id] = had[theirs];
    if (isScore && theirs in had) veteran.values[`${id}.start`] = had[`${theirs}.start`] ?? had[theirs];
  }
  for (const { id, kind } of game.variables) if (kind === "veteran") veteran.values[id] = 1;
  for (const id of Object.keys(had)) if (/^@.+:./.test(id)) veteran.values[id.replace(`@${book}:`, "@")] = 1;
  const left = Object.keys(had).filter((id) => id[0] === "+" && had[id] && !(id in carried));
  return { ...veteran, left: left.map((id) => called[id]?.[0] ?? "…") };
}

/**
 * The veteran that a text holds; or else the phrase that says why not, and the title that the text names.
 * @param {string} text
 * @param {import("./data.js").Game} game
 * @param {string} book its mark
 * @returns {Veteran | { refusal: string, title: string }}
 */
export function readHero(text, game, book) {
  const hero = parsedHero(text);
  const title = textOf(hero?.title).slice(0, 200);
  if (hero?.check && hero.format > heroFormat) return { refusal: "game-hero-newer", title };
  if (hero?.format !== heroFormat || hero.check !== checkOf(hero)) return { refusal: "game-hero-bad", title };
  const from = game.follows.find(({ mark }) => mark === hero.book);
  return from ? carriedFrom(hero, from, game, book) : { refusal: "game-hero-other", title };
}
