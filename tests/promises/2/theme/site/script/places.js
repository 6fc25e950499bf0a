// The names of pages, and the addresses that lead to them.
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

/**
 * A page's name and a fragment with these parts: `NAME#k=KEY&ANCHOR&s=SHEET&t=TICKET`.
 * @param {Place & { anchor?: string, sheet?: string, ticket?: string }} parts
 */
export function addressOf({ page, key, anchor, sheet, ticket }) {
  const fragment = [key && `k=${key}`, anchor, sheet && `s=${sheet}`, ticket && `t=${ticket}`]
    .filter(Boolean)
    .join("&");
  return fragment ? `${page}#${fragment}` : page;
}

/** @param {string} address */
export function partsOf(address) {
  const [page, fragment = ""] = address.split("#");
  const parts = fragment.split("&");
  /** @param {RegExp} pattern */
  const find = (pattern) => parts.map((part) => part.match(pattern)?.[1]).find(Boolean);
  return {
    page,
    key: find(/^k=([\w-]{43})$/),
    anchor: find(/^([^=]+)$/),
    sheet: find(/^s=(.+)/),
    ticket: find(/^t=(.+)/),
  };
}
