// Where in which playthrough a reader stands, once a page of the story has opened. This alone decides it, and it knows
// no browser.
import { actAt, advance, amend, pathTo, stepOf, unplayed } from "./playthrough.js";

/**
 * @typedef {import("./playthrough.js").Playthrough} Playthrough
 * @typedef {{ play: Playthrough, step: string }} Seat
 *
 * @typedef {object} Ticket What the last page, or this history entry, says that the reader is doing.
 * @property {"begin" | "choose" | "resume" | "view" | "open"} intent `view` changes nothing; `open` is for a permalink
 * @property {string} [play]
 * @property {string} [step]
 * @property {string} [choice]
 * @property {unknown} [sheet]
 */

/**
 * Saves the arrival. Returns null if it is only a look back at a playthrough that has been deleted.
 * @param {import("./saves.js").Saves} saves
 * @param {Ticket} ticket
 * @param {import("./playthrough.js").Visit} visit
 * @param {string} freshId for a new playthrough
 * @param {number} now
 * @returns {Seat | null}
 */
export function arrive(saves, ticket, visit, freshId, now) {
  const { intent, choice = "", sheet } = ticket;
  /** @param {Playthrough} play */
  const seated = (play, step = play.at) => ({ play: saves.write(play), step });
  const play = ticket.play ? saves.read(ticket.play) : null;
  const step = play && stepOf(play, ticket.step);
  if (play && step && intent !== "begin" && intent !== "open") {
    if (intent === "choose") return seated(advance(play, { parent: step.id, choice, sheet }, visit, now));
    return seated(intent === "resume" ? actAt(play, step.id, now, visit) : amend(play, step.id, visit), step.id);
  }
  if (intent === "view" && ticket.play) return null;

  // To begin, one that has not left the start is as good as new. A permalink resumes one that stands at its page.
  const fitting = saves.list().find((each) => {
    const there = stepOf(each);
    return there?.page === visit.page && (intent === "begin" ? each.steps.length === 1 && !there.moves : !sheet);
  });
  if (fitting) return seated(actAt(fitting, fitting.at, now, visit));
  return seated(advance(unplayed(saves.book, freshId), { parent: "", choice, sheet }, visit, now));
}

/**
 * The latest step on the way to a seat whose page the host has, with where that page is now.
 * @template Found
 * @param {Seat} seat
 * @param {(step: import("./playthrough.js").Step) => Promise<Found | null>} look
 */
export async function latestPresent({ play, step }, look) {
  const missing = new Set();
  for (const each of pathTo(play, step).reverse()) {
    const found = missing.has(each.page) ? null : await look(each);
    if (found) return { step: each.id, found };
    missing.add(each.page);
  }
  return null;
}
