// Draws a session on the page, and after each move draws it anew and tells a screen reader.
import { make, one, say } from "../page.js";
import { barParts } from "./bar.js";
import { openSheet, printWithSheet } from "./dialog.js";
import { showForms } from "./forms.js";
import { redraw, spokenNews } from "./parts.js";
import { showSection } from "./text.js";

/**
 * `table.session` stays the same, but its `visit` and `sheet` are new when another tab has played, or the author begins again.
 * @param {import("./parts.js").Table} table
 */
export function layTable(table) {
  const bar = document.body.appendChild(make("aside", { className: "sheet-bar", ariaLabel: say("game-sheet") }));

  /** @param {number} told how many happenings are old */
  function draw(told, justCast = false) {
    redraw(document.body, () => {
      if (table.session.visit.scene.code) showSection(table, told);
      one("details.turn").classList.toggle("covered", Boolean(table.session.visit.leaving));
      bar.replaceChildren(...barParts(table, () => openSheet(table).addEventListener("close", closed), justCast));
    });
    one("#said").textContent = spokenNews(document);
  }
  function closed() {
    showForms(table);
    one(".glance", bar).focus();
  }

  showForms(table);
  printWithSheet(table);
  return { draw };
}
