// What the entry page and pages of matter share: they are no step of the story, and offer the way back to it.
import { make, say } from "./page.js";
import { stepOf } from "./playthrough.js";
import { remember, saves, tab, ticket } from "./tab.js";
import { resume, takeUp } from "./travel.js";

/** The seat that the ticket names, while its playthrough is there. */
export function seatOfTicket() {
  const play = ticket?.play ? saves.read(ticket.play) : null;
  const step = play && stepOf(play, ticket?.step);
  return play && step ? { play, step: step.id } : null;
}

/**
 * Keeps a Continue button in each of these rows, as long as there is something to go on with.
 * @param {Element[]} rows
 */
export function offerToContinue(rows) {
  const own = () => tab.seat && saves.read(tab.seat.play.id) && tab.seat;
  const onclick = () => {
    const [seat, latest] = [own(), saves.list()[0]];
    if (seat) resume(seat, { intent: "view" });
    else if (latest) takeUp(latest);
    else offer();
  };
  function offer() {
    const possible = saves.list().length > 0;
    for (const old of document.querySelectorAll(".continue")) old.remove();
    for (const row of rows) {
      for (const other of row.children) other.classList.toggle("quiet", possible);
      if (possible) row.prepend(make("button", { className: "continue", onclick }, say("continue")));
    }
  }
  for (const type of ["saves", "storage", "pageshow"]) addEventListener(type, offer);
  offer();
}

/** @param {NonNullable<import("./tab.js").Ticket["aside"]>} place */
export function standAside(place) {
  Object.assign(tab, { seat: seatOfTicket(), aside: place });
  remember();
  addEventListener("pageshow", (event) => event.persisted && remember());
  dispatchEvent(new Event("aside"));
}
