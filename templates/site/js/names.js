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
