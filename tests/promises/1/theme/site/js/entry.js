// The entry page: the way to wherever the reader was, or else the title page.
import { book } from "./book.js";
import { addressOf, isPageName } from "./names.js";
import { make, notify, say } from "./page.js";
import { openPermalink } from "./permalink.js";
import { listSaves } from "./saves.js";
import { currentSitting, remember, sittingInHistory, takeUp } from "./seat.js";
import { updateTab } from "./tab.js";
import { beginAnew, resume } from "./travel.js";

/** Offers to go on, where there is something to go on with. */
function offerToContinue() {
  const latest = listSaves()[0];
  const own = currentSitting();
  for (const old of document.querySelectorAll(".continue")) old.remove();
  for (const begin of document.querySelectorAll("a.begin")) {
    begin.classList.toggle("quiet", Boolean(own || latest));
    const onclick = () => resume(own ?? takeUp(latest), false);
    if (own || latest) begin.before(make("button", { className: "continue", onclick }, say("continue")));
  }
}

/** Says whether it has sent the reader on. */
async function sendOn() {
  const fragment = location.hash.slice(1);
  if (document.getElementById(fragment)) return false; // the rules
  if (fragment) {
    remember({ title: true });
    const problem = await openPermalink(fragment);
    if (problem) notify(problem);
    return !problem;
  }
  const { title, aside } = history.state ?? {};
  if (isPageName(aside?.page)) return (location.replace(addressOf(aside)), true);
  const latest = title ? undefined : listSaves()[0];
  const sitting = sittingInHistory() ?? (latest && takeUp(latest));
  if (sitting) await resume(sitting, true);
  else remember({ title: true }); // Back must not bounce off the title page
  return Boolean(sitting);
}

export async function openEntryPage() {
  const { classList } = document.documentElement;
  if (location.pathname.endsWith("/") && book.entry === "index.html") updateTab({ address: "./" });
  else if (location.pathname.endsWith(`/${book.entry}`) && !location.hash && !history.state)
    updateTab({ address: book.entry });
  for (const begin of document.querySelectorAll("a.begin"))
    begin.addEventListener("click", (event) => (event.preventDefault(), beginAnew()));

  const arrive = async () => {
    classList.add("passing");
    if (await sendOn()) return;
    classList.remove("passing");
    offerToContinue();
  };
  addEventListener("hashchange", arrive);
  addEventListener("pageshow", (event) => event.persisted && arrive());
  await arrive();
}
