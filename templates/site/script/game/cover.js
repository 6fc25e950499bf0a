// Hides the text that the reader has not come to yet.

/**
 * Hides all that follows an element in the page's text.
 * @param {Element} element
 * @param {boolean} itself too
 */
export function coverFrom(element, itself) {
  element.classList.toggle("covered", itself);
  for (let at = element; at.parentElement && !at.matches("main"); at = at.parentElement)
    for (let next = at.nextSibling; next; next = next.nextSibling) {
      if (next instanceof Text && next.data.trim()) {
        const wrapper = document.createElement("span");
        next.replaceWith(wrapper);
        wrapper.append(next);
        next = wrapper;
      }
      // The marks of notes lead there, and any sentence so far may have told the reader to turn to a number.
      // What the script has added goes with the text that it follows.
      if (next instanceof Element && !next.matches(".notes, details.turn, :not(.covered) + .made"))
        next.classList.add("covered");
    }
}

export function uncover() {
  for (const element of document.querySelectorAll(".covered")) element.classList.remove("covered");
}

/**
 * The paragraph or item that an element stands in, or itself if it is a block.
 * @param {Element} element
 */
export const blockOf = (element) => element.closest("p, li, td:not(.market *), div") ?? element;
