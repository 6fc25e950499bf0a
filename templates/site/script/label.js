// What a section is called in the menu: its title, or else the first words of it that the reader has been shown.

/**
 * Without the marks of notes, and what the game has added or not uncovered yet.
 * @param {Node} node
 * @returns {string}
 */
function shownText(node) {
  if (node instanceof Text) return node.data;
  const isShown =
    node instanceof Element &&
    !node.closest("sup, .made, .covered, .rule-lead, [hidden]:not(main), details:not([open])");
  return isShown ? [...node.childNodes].map(shownText).join("") : "";
}

export function labelHere() {
  const firstOf = (/** @type {string} */ parts) =>
    [...document.querySelectorAll(`.chapter:last-of-type ${parts}`)]
      .map((part) => shownText(part).trim())
      .find(Boolean);
  const opening = firstOf(":is(p, li, td):not(.notes *, form *)")
    ?.replace(/\s+/g, " ")
    .match(/^.{1,24}(?= |$)|^.{0,12}/u)?.[0];
  return firstOf(".section-title") ?? (opening ? `${opening.replace(/[.,;:…]+$/, "")}…` : "");
}
