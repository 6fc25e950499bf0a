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
 * @returns {HTMLElementTagNameMap[NoInfer<Tag>]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * Tells the reader something, above the text and in view. Returns the element, which is the same for the same phrase.
 * @param {string} key
 */
export function notify(key) {
  const notice = one("#notice");
  const line = [...notice.children].find((each) => each.textContent === say(key)) ?? make("p", {}, say(key));
  notice.append(line);
  notice.scrollIntoView({ block: "nearest" });
  return line;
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

const framed = parent !== window;

export const scroller = () => (framed ? document.body : document.documentElement);

/** A host may forbid its frame to scroll, as itch.io does; so in a frame the body scrolls. */
export function prepareScrolling() {
  for (const table of document.querySelectorAll(".table"))
    if (table.scrollWidth > table.clientWidth) table.setAttribute("tabindex", "0");
  if (!framed) return;
  const { body, documentElement } = document;
  const { maxWidth, paddingLeft } = getComputedStyle(body);
  Object.assign(documentElement.style, { height: "100%", overflow: "hidden" });
  Object.assign(body.style, { height: "100%", overflowY: "auto", maxWidth: "none", outline: "none" });
  if (maxWidth !== "none") {
    const measure = parseFloat(maxWidth) / parseFloat(getComputedStyle(documentElement).fontSize);
    body.style.paddingInline = `calc(max(0px, 50% - ${measure / 2}rem) + ${paddingLeft})`;
  }
  body.tabIndex = -1;
  // Keys scroll only what has the focus.
  const takeFocus = () => document.activeElement === body && body.focus({ preventScroll: true });
  addEventListener("focus", takeFocus);
  if (document.hasFocus()) takeFocus();
}

/** What the build says of this page, beyond its text. */
export const pageData = () => JSON.parse(document.getElementById("page-data")?.textContent ?? "{}");

/**
 * Shows a dialog that its `.close` button, its backdrop and Escape all close.
 * @param {string} className
 * @param {string} ariaLabel
 * @param {string} innerHTML
 */
export function openDialog(className, ariaLabel, innerHTML) {
  const dialog = document.body.appendChild(make("dialog", { className, ariaLabel, innerHTML }));
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("click", (event) => {
    if (event.target === dialog) dialog.close();
  });
  one(".close", dialog).addEventListener("click", () => dialog.close());
  addEventListener("pagehide", () => dialog.remove(), { once: true });
  dialog.showModal();
  return dialog;
}
