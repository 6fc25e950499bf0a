// A page of the story, or of matter: its place in a playthrough, its riddle, and the offers at an ending.
import { arrive } from "./arrival.js";
import { offerToContinue, standAside } from "./aside.js";
import { book } from "./book.js";
import { tellOfSection } from "./events.js";
import { labelHere } from "./label.js";
import { make, notify, one, pageData, reveal, say, scroller } from "./page.js";
import { stepOf } from "./playthrough.js";
import { endingsFound, isFinished, labelOf } from "./progress.js";
import { recoverKey } from "./retrace.js";
import { setUpRiddle } from "./riddle.js";
import { canUnseal, unseal } from "./seal.js";
import { given, lastSeat, remember, saves, storageTrouble, tab, tellOnce, thisPage, ticket } from "./tab.js";
import { go, takeUp } from "./travel.js";

/** What is to be done once a section has its seat. A book with rules adds to it. */
export const onSeated = /** @type {(() => void)[]} */ ([]);

/**
 * By this a reader will know the section again.
 * @param {string | undefined} key
 */
function visitHere(key) {
  const number = one(".chapter:last-of-type .number").textContent?.trim() ?? "";
  const ending = document.documentElement.dataset.kind === "ending";
  return { page: thisPage, key, label: labelHere(), number, numbering: book.numbering, ending };
}

/**
 * A page that is reached by its bare address follows the one that this tab last stood on.
 * @returns {import("./tab.js").Ticket}
 */
function ownTicket() {
  if (ticket) return ticket;
  const last = lastSeat();
  const play = last && saves.read(last.play);
  const step = play && stepOf(play, last.step);
  return step ? { ...last, intent: step.page === thisPage ? "view" : "choose", sheet: step.sheet } : { intent: "open" };
}

function offerMore() {
  saves.addEnding(thisPage, pageData().ending ?? "1");
  endingsFound().then((words) => (one(".the-end .endings").textContent = words));
  document.querySelector(".the-end .next")?.remove();
  const next = saves.list().find((each) => each.id !== tab.seat?.play.id && !isFinished(each));
  if (!next) return;
  const words = say("next-playthrough", { place: labelOf(stepOf(next)) });
  one(".the-end .again").before(make("button", { className: "next", onclick: () => takeUp(next) }, words));
}

/** Leads to the menu's list of the steps so far. */
function offerToGoBack() {
  const onclick = () => {
    one("#menu-button").click();
    one(".menu .path button").focus({ preventScroll: true });
    one(".menu .way").scrollIntoView();
  };
  one(".the-end .again").before(make("button", { className: "go-back", onclick }, say("go-back")));
}

const leaveDeleted = () => go({ page: book.entry }, { intent: "view", play: tab.seat?.play.id ?? ticket?.play }, true);

/** @param {string | undefined} key */
function play(key) {
  const visit = visitHere(key);
  tab.seat = arrive(saves, ownTicket(), visit, crypto.getRandomValues(new Uint32Array(2)).join("-"), Date.now());
  if (!tab.seat) return leaveDeleted();
  const form = document.querySelector("form.riddle");
  const showAttempts = form instanceof HTMLElement ? setUpRiddle(form) : () => {};
  if (visit.ending && !pageData().won && stepOf(tab.seat.play, tab.seat.step)?.parent) offerToGoBack();
  if (visit.ending) offerMore();
  for (const action of onSeated) action();
  tellOfSection();

  addEventListener("pageshow", (event) => {
    if (!event.persisted || !tab.seat) return;
    const saved = saves.read(tab.seat.play.id);
    if (!saved) return leaveDeleted();
    tab.seat.play = saved;
    showAttempts();
    if (visit.ending) offerMore();
    remember(scroller().scrollTop);
  });
}

/** The key to this page, from its address or from any step that has been here. */
const heldKey = () =>
  given.key ??
  ticket?.aside?.key ??
  saves
    .list()
    .flatMap((each) => each.steps)
    .find((step) => step.page === thisPage && step.key)?.key;

export async function openSection() {
  const { dataset } = document.documentElement;
  const key = dataset.kind === "sealed" ? (heldKey() ?? (await recoverKey(thisPage).catch(() => "")) ?? "") : undefined;
  if (key !== undefined && !(await unseal(document, key))) return notify(canUnseal() ? "sealed" : "insecure");

  if (dataset.kind === "section" || dataset.kind === "ending") {
    play(key);
    if (!tab.seat) return;
  } else {
    standAside({ page: thisPage, key });
    offerToContinue([one("main").appendChild(make("p", { className: "actions" }))]);
  }
  scroller().scrollTop = ticket?.scroll ?? 0;
  reveal(given.anchor ?? "");
  if (storageTrouble) tellOnce(storageTrouble);
  if (ticket?.notice && ticket.notice in book.say) notify(ticket.notice);
  remember(scroller().scrollTop);

  let scrolling = 0;
  const note = () => (clearTimeout(scrolling), (scrolling = setTimeout(() => remember(scroller().scrollTop), 300)));
  addEventListener("scroll", note, { capture: true });
}
