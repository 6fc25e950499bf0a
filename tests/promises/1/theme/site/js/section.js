// A page of the story: its place in a playthrough, its riddle, and the offers at an ending.
import { book } from "./book.js";
import { endingsFound } from "./menu.js";
import { placeAt } from "./names.js";
import { make, notify, one, reveal, say } from "./page.js";
import { openPermalink } from "./permalink.js";
import { setUpRiddle } from "./riddle.js";
import { addEnding, checked, listSaves, placeOf, progressOf, readSave } from "./saves.js";
import { canUnseal, unseal } from "./seal.js";
import { currentSitting, remember, sit, sittingInHistory, takeUp } from "./seat.js";
import { readTab, updateTab } from "./tab.js";
import { beginAnew, playthroughAt, resume } from "./travel.js";

/** @typedef {import("./seat.js").Sitting} Sitting */

const longestPath = 1000;

/**
 * The playthrough that has come to this page: back through history, by the menu, by a choice, or from outside.
 * @param {import("./saves.js").Step} step
 * @returns {Sitting}
 */
function arrival(step) {
  const { coming } = readTab();
  const expected = [sittingInHistory(), checked(coming?.play) && coming].find(
    (each) => each && placeOf(each.play).page === step.page,
  );
  const sitting = expected || currentSitting() || takeUp(playthroughAt(step));
  const { path } = sitting.play;
  const before = placeOf(sitting.play).page === step.page ? path.slice(0, -1) : path;
  return { ...sitting, play: { ...sitting.play, path: [...before, step].slice(-longestPath) } };
}

/** @param {Sitting} sitting */
function offerMore({ play }) {
  addEnding(placeOf(play).page);
  one(".the-end .endings").textContent = endingsFound();
  const again = one(".the-end .again");
  again.onclick = (event) => (event.preventDefault(), beginAnew());
  document.querySelector(".the-end .next")?.remove();
  const next = listSaves().find((each) => !placeOf(each).ending);
  if (next)
    again.before(
      make(
        "button",
        { className: "next", onclick: () => resume(takeUp(next), false) },
        say("next-playthrough", { place: placeOf(next).label }),
      ),
    );
}

/** @param {import("./saves.js").Step} step */
function play(step) {
  let sitting = arrival(step);
  const save = () => (sit(sitting), remember(sitting));
  save();
  if (sitting.scroll) scrollTo(0, sitting.scroll);
  if (step.ending) offerMore(sitting);

  const form = document.querySelector("form.riddle");
  const showAttempts =
    form instanceof HTMLElement &&
    setUpRiddle(form, {
      read: () => ({ guesses: sitting.play.guesses[step.page] ?? [], hints: sitting.play.hints[step.page] ?? 0 }),
      write(guesses, hints) {
        sitting.play.guesses[step.page] = guesses;
        sitting.play.hints[step.page] = hints;
        save();
      },
    });
  let scrolling = 0;
  addEventListener("scroll", () => {
    clearTimeout(scrolling);
    scrolling = setTimeout(() => remember(Object.assign(sitting, { scroll: scrollY })), 300);
  });
  // When another tab moves this save on, ours is kept as a copy.
  addEventListener("storage", (event) => {
    const saved = event.key?.endsWith(sitting.play.id) && readSave(sitting.play.id);
    if (saved && progressOf(saved) !== progressOf(sitting.play)) save();
  });
  addEventListener("pageshow", (event) => {
    if (!event.persisted) return;
    sitting = arrival(step);
    save();
    if (showAttempts) showAttempts();
    if (step.ending) offerMore(sitting);
  });
  return () => remember(sitting);
}

/** The section's number and title, or else its first words, by which a reader will know it again. */
function sectionLabel() {
  const text = (/** @type {string} */ part) => one(`.chapter:last-of-type ${part}`).textContent?.trim() ?? "";
  const opening = text("> p")
    .replace(/\s+/g, " ")
    .match(/^.{1,24}(?= |$)|^.{0,12}/u)?.[0];
  return [text(".number"), text(".section-title") || (opening && `${opening}…`)].filter(Boolean).join(" · ");
}

/** A folder's address is the nicer, but only a host that serves one may be given it. */
async function findAddress() {
  if (readTab().address || book.entry !== "index.html" || location.protocol === "file:") return;
  const text = await fetch("./").then(
    (response) => response.text(),
    () => "",
  );
  updateTab({ address: text.includes(book.mark) && text.includes('data-kind="entry"') ? "./" : book.entry });
  remember(history.state);
}

export async function openSection() {
  const { dataset } = document.documentElement;
  const page = dataset.page ?? "";
  const { key: given, anchor } = placeAt(location.hash);
  const held = () =>
    [sittingInHistory()?.play, ...listSaves()].flatMap((each) => each?.path ?? []).find((step) => step.page === page)
      ?.key;
  const key = dataset.kind === "sealed" ? (given ?? history.state?.aside?.key ?? held() ?? "") : undefined;
  if (key !== undefined && !(await unseal(document, key))) return notify(canUnseal() ? "sealed" : "insecure");

  const inStory = dataset.kind === "section" || dataset.kind === "ending";
  const keepPlace = inStory
    ? play({ page, key, label: sectionLabel(), ending: dataset.kind === "ending" })
    : () => remember({ aside: { page, key } });
  keepPlace();
  reveal(anchor);
  // A permalink that is pasted over the site's own address changes only the fragment.
  addEventListener("hashchange", async () => {
    const fragment = location.hash.slice(1);
    if (fragment) keepPlace();
    const problem = fragment && (await openPermalink(fragment));
    if (problem) notify(problem);
  });
  await findAddress();
}
