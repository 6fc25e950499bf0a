// Draws a session on the page, and after each move draws it anew, keeps the focus and tells a screen reader.
import { make, one, say } from "../page.js";
import { barParts } from "./bar.js";
import { openSheet } from "./dialog.js";
import { showForms } from "./forms.js";
import { redraw } from "./parts.js";
import { showSection } from "./text.js";

/** @param {string[]} words */
function announce(words) {
  one("#said").textContent = words.join(" ");
}

/** What has only just happened, for a screen reader. */
const freshWords = () =>
  [...document.querySelectorAll("main .fresh > *, .sheet-bar .fresh > *")].flatMap((part) =>
    part.matches(".cast")
      ? [...part.children].map((die) => `${die.getAttribute("aria-label")},`)
      : `${part.textContent}.`,
  );

/**
 * `table.session` stays the same, but its `visit` and `sheet` are new when another tab has played, or the author begins again.
 * @param {import("./parts.js").Table} table
 */
export function layTable(table) {
  const bar = document.body.appendChild(make("aside", { className: "sheet-bar", ariaLabel: say("game-sheet") }));

  /**
   * Returns whether the control that had the focus is still there.
   * @param {number} told how many happenings are old
   */
  function draw(told, justCast = false) {
    const kept = redraw(document.body, () => {
      if (table.session.visit.scene.code) showSection(table, told);
      one("details.turn").classList.toggle("covered", Boolean(table.session.visit.leaving));
      bar.replaceChildren(...barParts(table, () => openSheet(table).addEventListener("close", closed), justCast));
    });
    announce(freshWords());
    return kept;
  }
  function closed() {
    showForms(table);
    one(".glance", bar).focus();
  }

  /**
   * @param {number} told how many happenings there were before the move
   * @param {unknown[]} move
   */
  function drawMove(told, move) {
    const from = document.activeElement?.closest("main p, main li, main div");
    const above = from?.closest(".made")?.previousElementSibling ?? from;
    if (draw(told, move[0] === "cast") || !above) return;
    // The control has gone: reading goes on from where it stood, or at the next control of a fight.
    const next = /** @type {HTMLElement} */ (above.closest(".rule-fight")?.querySelector(".actions > *") ?? above);
    if (!next.matches("a, button")) next.tabIndex = -1;
    next.focus({ preventScroll: true });
  }

  showForms(table);
  return { draw, drawMove };
}
