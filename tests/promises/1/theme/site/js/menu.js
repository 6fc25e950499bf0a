// The menu: the permalink, the path so far, the playthroughs, and the text's looks.
import { book } from "./book.js";
import { setLooks } from "./looks.js";
import { make, one, say } from "./page.js";
import { permalinkTo } from "./permalink.js";
import { deleteSave, exportSaves, foundEndings, importSaves, listSaves, placeOf } from "./saves.js";
import { currentSitting, takeUp } from "./seat.js";
import { updateTab } from "./tab.js";
import { beginAnew, resume } from "./travel.js";

const largestImport = 10_000_000;

export const endingsFound = () =>
  say("endings", { found: Math.min(foundEndings().length, Number(book.endings)), all: book.endings });

/**
 * @param {import("./saves.js").Playthrough} play
 * @param {() => void} refresh
 */
function saveRow(play, refresh) {
  const place = placeOf(play);
  const current = play.id === currentSitting()?.play.id;
  const when = new Date(play.updated).toLocaleString(document.documentElement.lang, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const details = [when, place.ending && say("finished"), current && say("current")].filter(Boolean).join(" · ");
  const open = make(
    "button",
    { className: "row", onclick: () => resume(takeUp(play), false) },
    make("bdi", {}, place.label),
    make("small", {}, details),
  );
  const remove = make("button", { className: "quiet" }, say("delete"));
  remove.onclick = () => {
    if (remove.textContent !== say("really-delete")) return void (remove.textContent = say("really-delete"));
    deleteSave(play.id);
    if (current) updateTab({ seat: undefined });
    if (current && document.documentElement.dataset.kind !== "entry") location.replace(`${book.entry}?#title`);
    refresh();
  };
  return make("li", {}, open, remove);
}

/** @param {HTMLElement} menu */
function fillMenu(menu) {
  const sitting = currentSitting();
  const saves = listSaves();
  const refresh = () => (fillMenu(menu), one(".new", menu).focus());
  one(".saves", menu).replaceChildren(...saves.map((play) => saveRow(play, refresh)));
  one(".endings", menu).textContent = book.endings === "0" ? "" : endingsFound();
  one(".export", menu).hidden = saves.length === 0;
  one(".share", menu).hidden = !sitting || document.documentElement.dataset.kind === "entry";
  one(".way", menu).hidden = !sitting || sitting.play.path.length < 2;
  if (!sitting) return;
  const { seat, play } = sitting;
  const steps = play.path.slice(0, -1).map((step, i) => {
    const goBack = () => resume({ seat, play: { ...play, path: play.path.slice(0, i + 1) } }, false);
    return make("li", {}, make("button", { className: "quiet", onclick: goBack }, step.label));
  });
  one(".path", menu).replaceChildren(...steps.reverse());
}

/** @param {HTMLElement} menu */
function wireMenu(menu) {
  /** @param {string} key */
  const tell = (key) => (one(".status", menu).textContent = say(key));
  one(".copy", menu).onclick = async () => {
    const sitting = currentSitting();
    if (!sitting) return;
    const field = Object.assign(one(".permalink", menu), {
      hidden: false,
      value: await permalinkTo(placeOf(sitting.play)),
    });
    field.select();
    // Browsers offer the clipboard only to secure pages, and frames may lack the right.
    const copied = await navigator.clipboard?.writeText(field.value).then(
      () => true,
      () => false,
    );
    tell(copied || document.execCommand("copy") ? "copied" : "copy-yourself");
  };
  one(".new", menu).onclick = beginAnew;
  one(".export", menu).onclick = () => {
    const href = URL.createObjectURL(new Blob([exportSaves()], { type: "application/json" }));
    make("a", { href, download: `${document.title}.json` }).click();
  };
  const chooser = one("input[type=file]", menu);
  one(".import", menu).onclick = () => chooser.click();
  chooser.onchange = async () => {
    const file = chooser.files?.[0];
    if (file) tell(importSaves(file.size > largestImport ? "" : await file.text().catch(() => "")));
    chooser.value = "";
    fillMenu(menu);
  };
  one(".smaller", menu).onclick = () => setLooks({ size: setLooks().size - 10 });
  one(".larger", menu).onclick = () => setLooks({ size: setLooks().size + 10 });
  const theme = one("select", menu);
  theme.value = setLooks().theme;
  theme.onchange = () => setLooks({ theme: theme.value });
}

export function setUpMenu() {
  const button = one("#menu-button");
  button.hidden = false;
  button.onclick = () => {
    const menu = document.body.appendChild(
      make("dialog", { className: "menu", ariaLabel: button.textContent, innerHTML: book.menu }),
    );
    wireMenu(menu);
    fillMenu(menu);
    menu.onclose = () => menu.remove();
    menu.onclick = (event) => event.target === menu && menu.close(); // its backdrop
    one(".close", menu).onclick = () => menu.close();
    addEventListener("pagehide", () => menu.close(), { once: true });
    menu.showModal();
  };
}
