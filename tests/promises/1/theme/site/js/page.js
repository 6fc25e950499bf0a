// Small helpers for the page in hand.
import { book } from "./book.js";

/**
 * One of the book's phrases, with what stands for each `{name}`.
 * @param {string} key
 * @param {Record<string, string | number>} slots
 */
export function say(key, slots = {}) {
  return book.say[key].replace(/\{(\w+)\}/g, (all, name) => String(slots[name] ?? all));
}

/**
 * An element that a template is known to have.
 * @param {string} selector
 * @param {ParentNode} within
 */
export function one(selector, within = document) {
  return /** @type {HTMLInputElement} */ (within.querySelector(selector) ?? document.createElement("input"));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * Tells the reader something, above the text.
 * @param {string} key
 */
export function notify(key) {
  one("#notice").append(make("p", {}, say(key)));
}

/**
 * Moves to a place on this page without a new history entry.
 * @param {string} id
 */
export function reveal(id) {
  const target = document.getElementById(id);
  if (!target) return;
  if (!target.matches("a")) target.tabIndex = -1;
  target.scrollIntoView();
  target.focus({ preventScroll: true });
}
