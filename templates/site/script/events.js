// What a theme's custom.js is told. The manual promises these events and their details, and nothing else of the script.
// A detail is plain data that the page shows anyway.
import { book } from "./book.js";
import { peekFrame } from "./frame.js";

/** Settles once custom.js has run, or has failed to. Events wait for that, and the book does not. */
const customRan = new Promise((resolve) => {
  if (!book.custom || window.name === peekFrame || document.documentElement.dataset.kind === "relay") return;
  const script = Object.assign(document.createElement("script"), {
    src: book.custom,
    onload: resolve,
    onerror: resolve,
  });
  addEventListener("DOMContentLoaded", () => document.head.append(script));
});

/**
 * @param {"section" | "ending" | "answer" | "sheet"} name
 * @param {object} detail
 */
export function tellTheme(name, detail) {
  customRan.then(() => document.dispatchEvent(new CustomEvent(`tabook:${name}`, { detail })));
}

/** Tells of the section on this page, unless it is still hidden behind the making of the hero. */
export function tellOfSection() {
  if (document.querySelector("main")?.hidden) return;
  const shown = (/** @type {string} */ part) =>
    document.querySelector(`.chapter:last-of-type ${part}`)?.textContent?.trim() ?? "";
  const section = { number: shown(".number"), title: shown(".section-title") };
  tellTheme("section", section);
  if (document.documentElement.dataset.kind === "ending") tellTheme("ending", { ...section });
}
