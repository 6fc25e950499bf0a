// The names of pages.
import { book } from "./book.js";

/**
 * The page that a hash names.
 * @param {Uint8Array} hash
 * @param {string} correction in base 36
 */
export function pageName(hash, correction) {
  const number = hash.slice(0, 12).reduce((sum, byte) => sum * 256n + BigInt(byte), 0n);
  const mask = [...correction].reduce((sum, digit) => sum * 36n + BigInt(parseInt(digit, 36)), 0n);
  return `${book.prefix}${(number ^ mask).toString(36)}.html`;
}

/**
 * Whether a name could be that of a page of this book. Nothing else is ever opened.
 * @param {unknown} name
 * @returns {name is string}
 */
export function isPageName(name) {
  return (
    typeof name === "string" &&
    name.startsWith(book.prefix) &&
    /^[0-9a-z]{1,19}\.html$/.test(name.slice(book.prefix.length))
  );
}

/** @typedef {{ page: string, key?: string }} Place A page, and the key to it if it is sealed. */

/** @param {Place} place */
export const addressOf = ({ page, key }) => (key ? `${page}#k=${key}` : page);

/**
 * The place that an address within the book names, and the anchor there. A sealed page's is `NAME#k=KEY&ANCHOR`.
 * @param {string} address
 */
export function placeAt(address) {
  const [, page, key, anchor = ""] = address.match(/^([^#]*)#?(?:k=([\w-]{43})&?)?(.*)/s) ?? [];
  return { page, key, anchor };
}
