// Where every page's script begins.
import { openEntryPage } from "./entry.js";
import { setLooks } from "./looks.js";
import { setUpMenu } from "./menu.js";
import { notify, reveal } from "./page.js";
import { answerPeek } from "./peek.js";
import { openSection } from "./section.js";
import { readTab, updateTab } from "./tab.js";

function openPage() {
  setLooks();
  setUpMenu();
  // A fragment in the bar would be taken for a permalink, so links within a page leave none.
  addEventListener("click", (event) => {
    const href = event.target instanceof Element && event.target.closest("a")?.getAttribute("href");
    if (!href || !href.startsWith("#")) return;
    event.preventDefault();
    reveal(href.slice(1));
  });
  if (document.documentElement.dataset.kind === "entry") return openEntryPage();
  const { notice } = readTab();
  if (notice) notify(notice);
  updateTab({ notice: undefined });
  return openSection();
}

if (!answerPeek() && document.documentElement.dataset.kind !== "relay") openPage();
document.documentElement.dataset.theme1 = "ran";
