// The entry page: the way to wherever the reader was, or else the title page.
import { offerToContinue, seatOfTicket, standAside } from "./aside.js";
import { book } from "./book.js";
import { latestSeat } from "./bookmark.js";
import { crossOver, isCrossing } from "./crossing.js";
import { notify, reveal } from "./page.js";
import { openPermalink } from "./permalink.js";
import { isPageName } from "./places.js";
import { fromHere, given, luggage, saves, storageTrouble, tab, tellOnce, ticket } from "./tab.js";
import { beginAnew, follow, resume } from "./travel.js";

/** @param {string} [notice] */
function showTitlePage(notice) {
  document.documentElement.classList.remove("passing");
  reveal(given.anchor ?? "");
  if (storageTrouble) tellOnce(storageTrouble);
  if (notice) notify(notice);
  standAside({ page: book.entry }); // so that Back does not bounce off it
}

export function openEntryPage() {
  // A host may serve this page for its folder, without `.html`, or for any address that it does not have.
  const name = location.pathname.split("/").pop();
  if (!ticket && name === "" && book.entry === "index.html") luggage.address = "./";
  if (!ticket && `${name}.html` === book.entry) luggage.address = name;
  const rows = [...document.querySelectorAll("a.begin, a.to-rules")].flatMap((link) => link.parentElement ?? []);
  offerToContinue(rows);

  const fragment = location.hash.slice(1);
  if (
    document.getElementById(given.anchor ?? "") ||
    (ticket?.aside?.page === book.entry && (given.ticket || !fragment))
  )
    return showTitlePage();
  if (isCrossing(location.hash)) return crossOver(fragment, showTitlePage);
  if (fragment && !given.ticket) return openPermalink(fragment, showTitlePage);
  if (ticket?.intent === "begin") return beginAnew(true);

  const seat = seatOfTicket();
  if (ticket?.aside && isPageName(ticket.aside.page)) {
    tab.seat = seat;
    return follow(ticket.aside, fromHere({ intent: "view", scroll: ticket.scroll, notice: ticket.notice }), true);
  }
  if (seat && ticket)
    return resume(seat, { intent: ticket.intent, scroll: ticket.scroll, notice: ticket.notice }, true);
  const latest = !ticket && latestSeat(saves.list());
  if (latest) return resume(latest, { intent: "view" }, true);
  showTitlePage(ticket?.play && "deleted");
}
