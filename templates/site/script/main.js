// Where every page's script begins. It runs before the page is drawn, so that the reader's looks hold from the start.
import { openEntryPage } from "./entry.js";
import { setLooks } from "./looks.js";
import { setUpMenu } from "./menu.js";
import { prepareScrolling, reveal } from "./page.js";
import { answerPeek } from "./peek.js";
import { openSection } from "./section.js";
import { watchLinks } from "./travel.js";

const isEntry = document.documentElement.dataset.kind === "entry";

async function openPage() {
  setUpMenu();
  // A fragment in the bar would be taken for a permalink, so links within a page leave none.
  addEventListener("click", (event) => {
    const href = event.target instanceof Element && event.target.closest("a")?.getAttribute("href");
    if (!href || !href.startsWith("#")) return;
    event.preventDefault();
    reveal(href.slice(1));
  });
  watchLinks();
  // All pages share one address, so a browser may take the way to another for a move within this one.
  addEventListener("popstate", () => {
    history.scrollRestoration = "manual"; // or that page would be scrolled as this one is
    location.reload();
  });
  addEventListener("pageshow", () => setLooks());
  prepareScrolling();
  await (isEntry ? openEntryPage() : openSection());
}

if (!answerPeek() && document.documentElement.dataset.kind !== "relay") {
  setLooks();
  document.documentElement.classList.toggle("passing", isEntry);
  addEventListener("DOMContentLoaded", openPage);
}
