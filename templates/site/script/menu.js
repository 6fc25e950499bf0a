// The menu: the text's looks, the permalink, the way so far, and the playthroughs.
import { book } from "./book.js";
import { setLooks } from "./looks.js";
import { make, one, openDialog, say } from "./page.js";
import { permalinkTo } from "./permalink.js";
import { pathTo, stepOf, tipsOf } from "./playthrough.js";
import { endingsFound, labelOf } from "./progress.js";
import { remember, saves, tab } from "./tab.js";
import { beginAnew, go, takeUp } from "./travel.js";

const largestImport = 10_000_000;
const stepsAtFirst = 8;

/** How a step is taken up again, and what a permalink holds. A book with rules adds its sheet to both. */
export const menuActions = { goBack: takeUp, sheet: () => /** @type {unknown} */ (undefined) };

/**
 * @param {HTMLDialogElement} menu
 * @param {string} key
 */
function changed(menu, key = "") {
  one(".status", menu).textContent = key && say(key);
  remember(history.state?.scroll);
  fillMenu(menu);
  dispatchEvent(new Event("saves"));
}

/**
 * @param {import("./playthrough.js").Playthrough} play
 * @param {HTMLDialogElement} menu
 */
function saveRow(play, menu) {
  const current = play.id === tab.seat?.play.id;
  const place = (current && stepOf(play, tab.seat?.step)) || stepOf(play);
  const otherWays = tipsOf(play).filter((step) => step !== place);
  const when = new Date(play.updated).toLocaleString(document.documentElement.lang, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const details = [
    when,
    place?.ending && say("finished"),
    current && say("current"),
    tipsOf(play).length > 1 && say("ways", { count: tipsOf(play).length }),
  ];
  const open = make(
    "button",
    {
      className: "row",
      onclick: () => (menu.close(), takeUp(saves.read(play.id) ?? play, current ? place?.id : undefined)),
    },
    make("bdi", {}, labelOf(place)),
    make("small", {}, details.filter(Boolean).join(" · ")),
  );
  const remove = make("button", { className: "quiet" }, say("delete"));
  remove.onclick = (event) => {
    if (event.detail > 1) return; // a double click confirms nothing
    if (remove.textContent !== say("really-delete")) {
      remove.textContent = say("really-delete");
      const places = otherWays.map(labelOf).join("; ");
      if (!places) return;
      const warning = make("p", { className: "warning" }, say("deletes-ways", { places }));
      warning.setAttribute("role", "alert");
      remove.after(warning);
      return warning.scrollIntoView({ block: "nearest" });
    }
    if (!saves.delete(play)) return changed(menu, "played-on");
    if (current) tab.seat = null;
    if (current && !tab.aside) return go({ page: book.entry }, { intent: "view", aside: { page: book.entry } }, true);
    changed(menu);
    one(".new", menu).focus();
  };
  return make("li", {}, open, remove);
}

/** @param {HTMLDialogElement} menu */
function fillMenu(menu) {
  const plays = saves.list();
  one(".saves", menu).replaceChildren(...plays.map((play) => saveRow(play, menu)));
  endingsFound().then((words) => (one(".endings", menu).textContent = words));
  one(".export", menu).hidden = plays.length + Object.keys(saves.endings()).length === 0;
  one(".share", menu).hidden = tab.aside ? tab.aside.page === book.entry : !tab.seat;

  const play = plays.find(({ id }) => id === tab.seat?.play.id);
  const here = tab.seat?.step ?? "";
  /**
   * @param {string} selector of a list
   * @param {import("./playthrough.js").Step[]} steps
   * @param {typeof takeUp} open
   */
  const list = (selector, steps, open) => {
    const onclick = (/** @type {string} */ id) => () => play && (menu.close(), open(play, id));
    const items = steps.map((step) =>
      make("li", {}, make("button", { className: "quiet", onclick: onclick(step.id) }, labelOf(step))),
    );
    const showAll = () => {
      one(selector, menu).replaceChildren(...items);
      one("button", items[stepsAtFirst]).focus();
    };
    const more = make("button", { className: "all", onclick: showAll }, say("show-all", { count: items.length }));
    const shown = items.length > stepsAtFirst + 1 ? [...items.slice(0, stepsAtFirst), make("li", {}, more)] : items;
    one(selector, menu).replaceChildren(...shown);
    return items.length === 0;
  };
  one(".way", menu).hidden = list(".path", play ? pathTo(play, here).slice(0, -1).reverse() : [], menuActions.goBack);
  one(".other-ways", menu).hidden = list(
    ".branches",
    play ? tipsOf(play).filter((step) => step.id !== here) : [],
    takeUp,
  );
}

/** @param {HTMLDialogElement} menu */
async function copyPermalink(menu) {
  const place = tab.aside ?? (tab.seat && stepOf(tab.seat.play, tab.seat.step));
  if (!place) return;
  const value = await permalinkTo({ ...place, sheet: menuActions.sheet() });
  Object.assign(one(".permalink", menu), { hidden: false, value }).select();
  // Browsers offer the clipboard only to secure pages, and frames may lack the right.
  const copied = await navigator.clipboard?.writeText(value).then(
    () => true,
    () => false,
  );
  one(".status", menu).textContent = say(copied || document.execCommand("copy") ? "copied" : "copy-yourself");
}

/** @param {HTMLDialogElement} menu */
function wireMenu(menu) {
  one(".copy", menu).onclick = () => copyPermalink(menu);
  one(".new", menu).onclick = () => (menu.close(), beginAnew());
  one(".export", menu).onclick = () => {
    const href = URL.createObjectURL(new Blob([saves.export()], { type: "application/json" }));
    make("a", { href, download: `${document.title}.json` }).click();
  };
  const chooser = one("input[type=file]", menu);
  one(".import", menu).onclick = () => chooser.click();
  chooser.onchange = async () => {
    const file = chooser.files?.[0];
    if (file) changed(menu, saves.import(file.size > largestImport ? "" : await file.text().catch(() => "")));
    chooser.value = "";
  };

  /** @param {Parameters<typeof setLooks>[0]} change */
  const restyle = (change) => (setLooks(change), remember(history.state?.scroll));
  one(".smaller", menu).onclick = () => restyle({ size: setLooks().size - 10 });
  one(".larger", menu).onclick = () => restyle({ size: setLooks().size + 10 });
  const theme = one("select", menu);
  theme.value = setLooks().theme;
  theme.onchange = () => restyle({ theme: theme.value });
}

export function setUpMenu() {
  const button = one("#menu-button");
  button.hidden = false;
  button.onclick = () => {
    const menu = openDialog("menu", button.textContent ?? "", book.menu);
    wireMenu(menu);
    fillMenu(menu);
  };
}
