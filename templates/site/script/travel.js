// Takes the reader to another page, once the host is known to have it. Nothing is saved here: a page saves an arrival.
import { latestPresent } from "./arrival.js";
import { book } from "./book.js";
import { notify, scroller } from "./page.js";
import { explainMiss, isolated, peek } from "./peek.js";
import { addressOf, isPageName, partsOf } from "./places.js";
import { canUnseal } from "./seal.js";
import { fromHere, issue, remember, saves, tab, thisPage, ticket } from "./tab.js";

/**
 * @typedef {import("./tab.js").Ticket} Ticket
 * @typedef {import("./places.js").Place & { anchor?: string }} Destination
 */

/**
 * @param {Destination} place
 * @param {Ticket} next
 */
function addressFor(place, next) {
  // To play on in a playthrough that another tab has deleted is to want it.
  if (tab.seat && next.intent === "choose") saves.write(tab.seat.play);
  return addressOf({ ...place, ticket: issue(next) });
}

/**
 * @param {Destination} place
 * @param {Ticket} next
 * @param {boolean} replace whether this history entry was only a way there
 */
export function go(place, next, replace = false) {
  if (!replace) remember(scroller().scrollTop);
  location[replace ? "replace" : "assign"](addressFor(place, next));
}

let journeys = 0;

/**
 * Runs a search for a page, and says when the host is slow or out of reach. A later search takes its place.
 * @param {() => Promise<() => void>} search gives what to do in the end
 */
export async function journey(search) {
  const own = ++journeys;
  /** @type {Element | undefined} */
  let waiting;
  const slow = setTimeout(
    () => (document.documentElement.classList.remove("passing"), (waiting = notify("waiting"))),
    1000,
  );
  const finish = await search().catch(() => null);
  clearTimeout(slow);
  waiting?.remove();
  if (own !== journeys) return;
  if (finish) return finish();
  document.documentElement.classList.remove("passing");
  notify("offline");
}

/**
 * For a page that was not found. If this one is of an older edition, the entry page finds the reader's place anew.
 * @param {Ticket} next
 * @returns {Promise<(() => void) | null>} nothing if the page is simply missing
 */
export async function renewal(next = fromHere()) {
  if (ticket?.refreshed || (await explainMiss(thisPage)) === "missing") return null;
  await fetch(book.entry, { cache: "reload" });
  return () => go({ page: book.entry }, { ...next, refreshed: true }, true);
}

/**
 * @param {Destination} place
 * @param {Ticket} next
 */
export const follow = (place, next, replace = false) =>
  journey(async () => {
    const unchecked = isolated || place.page === book.entry || (place.key && !canUnseal());
    if (unchecked || (await peek(place))) return () => go(place, next, replace);
    const anew = next.intent === "begin" ? next : fromHere({ intent: "view", notice: "choose-again" });
    return (await renewal(anew)) ?? Promise.reject(new Error("half uploaded"));
  });

export const beginAnew = (replace = false) => follow({ page: book.start }, { intent: "begin" }, replace);

/**
 * Goes to a seat, or to the latest page on the way to it that the host has. The seat is kept, for when it has the rest.
 * @param {import("./arrival.js").Seat} seat
 * @param {Ticket} how
 */
export const resume = (seat, how, replace = false) =>
  journey(async () => {
    const next = { ...how, play: seat.play.id, step: seat.step };
    const present = await latestPresent(seat, async (step) => {
      const found = step.key && !canUnseal() ? step : await peek(step);
      return found && !("reply" in found) ? found : null;
    });
    if (present?.step === seat.step) return () => go(present.found, next, replace);
    const renew = await renewal(next);
    if (renew) return renew;
    if (present)
      return () =>
        go(present.found, { ...next, intent: "view", step: present.step, scroll: 0, notice: "page-gone" }, replace);
    if (!(await peek({ page: book.start }))) throw new Error("half uploaded");
    return () => go({ page: book.start }, { intent: "begin", notice: "page-gone" }, replace);
  });

/** @param {import("./playthrough.js").Playthrough} play */
export const takeUp = (play, step = play.at) => resume({ play, step }, { intent: "resume" });

/**
 * What a choice does beyond leading on. A book with rules sets this: there a choice changes the sheet, and may lead
 * elsewhere, or nowhere yet. `clicked` says that it is taken in this tab.
 * @type {{ take: (source: Element, clicked: boolean) => { sheet?: unknown, place?: Destination } | null }}
 */
export const choices = { take: () => ({}) };

/** Gives each link within the book a ticket as it is used, so that it also has one in a new tab. */
export function watchLinks() {
  /** @param {MouseEvent} event */
  function use(event) {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    const place = partsOf(link?.getAttribute("href") ?? "");
    if (!link || event.defaultPrevented || (place.page !== book.entry && !isPageName(place.page))) return;
    const choice = String([...document.querySelectorAll("main a.choice")].indexOf(link));
    const clicked = event.type === "click" && !event.ctrlKey && !event.metaKey && !event.shiftKey;
    const taken = choices.take(link, clicked);
    if (clicked || !taken) event.preventDefault();
    if (!taken) return;
    /** @type {Ticket} */
    const next = link.matches(".begin, .again")
      ? { intent: "begin" }
      : place.page === book.entry
        ? fromHere({ intent: "view", aside: { page: book.entry } })
        : fromHere({ intent: "choose", choice, sheet: taken.sheet });
    if (clicked) follow(taken.place ?? place, next);
    else link.href = addressFor(taken.place ?? place, next);
  }
  // A long press on a phone has no event of its own.
  for (const type of /** @type {const} */ (["click", "auxclick", "contextmenu", "pointerdown"]))
    addEventListener(type, use);
}
