// How a reader's progress is put into words.
import { book } from "./book.js";
import { followRenamedEndings } from "./endings.js";
import { say } from "./page.js";
import { exists } from "./peek.js";
import { stepOf } from "./playthrough.js";
import { saves } from "./tab.js";

/**
 * A number from another edition would mislead.
 * @param {import("./playthrough.js").Step | undefined} step
 */
export const labelOf = (step) =>
  [step?.numbering === book.numbering && step.number, step?.label].filter(Boolean).join(" · ") || "…";

/** @param {import("./playthrough.js").Playthrough} play */
export const isFinished = (play) => Boolean(stepOf(play)?.ending);

/** Only this edition's endings count. One from format 1 has no mark, and counts while its page is there. */
export async function endingsFound() {
  const all = book.endingMarks.split(" ").filter(Boolean);
  followRenamedEndings(saves, all);
  const found = new Set();
  for (const [page, mark] of Object.entries(saves.endings()))
    if (mark === "1" ? await exists(page).catch(() => true) : all.includes(mark)) found.add(mark === "1" ? page : mark);
  return all.length > 0 ? say("endings", { found: Math.min(found.size, all.length), all: all.length }) : "";
}
