// Joins the game to the page: it keeps the session of this step, saves each move, and draws.
import { toBytes } from "../bytes.js";
import { tellOfSection } from "../events.js";
import { menuActions } from "../menu.js";
import { make, one, say } from "../page.js";
import { partsOf } from "../places.js";
import { actAt, amend, pathTo, stepOf } from "../playthrough.js";
import { onSeated } from "../section.js";
import { sha256 } from "../sha256.js";
import { saves, tab, update } from "../tab.js";
import { choices, takeUp } from "../travel.js";
import { barParts } from "./bar.js";
import { optionFor } from "./choices.js";
import { game } from "./data.js";
import { openSheet } from "./dialog.js";
import { formView } from "./forms.js";
import { heroView, needsMaking } from "./hero.js";
import { redraw } from "./parts.js";
import { withFreshParcel } from "./recall.js";
import { Session } from "./session.js";
import { tellOfSheet } from "./summary.js";
import { showSection } from "./text.js";

/** @param {Partial<import("../playthrough.js").Step>} change */
const saveStep = (change) => update((play, step) => actAt(play, step, Date.now(), change));

/** @param {string[]} words */
function announce(words) {
  one("#said").textContent = words.join(" ");
}

/** What has only just happened, for a screen reader. */
const freshWords = () =>
  [...document.querySelectorAll("main .fresh > *, .sheet-bar .fresh > *")].flatMap((part) =>
    part.matches(".cast")
      ? [...part.children].map((die) => `${die.getAttribute("aria-label")},`)
      : `${part.textContent}.`,
  );

/**
 * @param {import("./data.js").Scene} scene
 * @param {unknown} sheet
 * @param {string[]} moves
 */
function playSection(scene, sheet, moves) {
  /** @param {string[]} made */
  const replay = (made) => new Session(game, scene, sheet, made, say("game-against"));
  const session = replay(moves);
  const { visit } = session;
  const table = { session, move };
  const bar = document.body.appendChild(make("aside", { className: "sheet-bar", ariaLabel: say("game-sheet") }));
  const inPlace = [...document.querySelectorAll("main .sheet")].slice(
    -Object.keys(scene.forms ?? {}).length || Infinity,
  );
  const showForms = () =>
    Object.entries(scene.forms ?? {}).forEach(([id, rows], i) =>
      inPlace[i]?.replaceChildren(formView(id, rows, table)),
    );

  /** @param {number} told */
  function draw(told, justCast = false) {
    const kept = redraw(document.body, () => {
      if (scene.code) showSection(table, told);
      bar.replaceChildren(...barParts(table, () => openSheet(table).addEventListener("close", closed), justCast));
    });
    announce(freshWords());
    tellDesk();
    tellOfSheet(session);
    return kept;
  }
  function closed() {
    showForms();
    one(".glance", bar).focus();
  }

  /** @param {unknown[]} parts */
  function move(...parts) {
    const made = JSON.stringify(parts);
    const told = visit.happenings.length;
    const from = document.activeElement?.closest("main p, main li, main div");
    const above = from?.closest(".made")?.previousElementSibling ?? from;
    if (!session.play(made)) return;
    // Only the last thing written in a field counts.
    const field = parts[0] === "write" ? `${JSON.stringify(parts.slice(0, 2)).slice(0, -1)},` : null;
    session.moves = [...session.moves.filter((each) => !field || !each.startsWith(field)), made];
    saveStep({ moves: session.moves });
    if (field || draw(told, parts[0] === "cast") || !above) return;
    // The control has gone: reading goes on from where it stood, or at the next control of a fight.
    const next = /** @type {HTMLElement} */ (above.closest(".rule-fight")?.querySelector(".actions > *") ?? above);
    if (!next.matches("a, button")) next.tabIndex = -1;
    next.focus({ preventScroll: true });
  }

  // A choice is no move: the save keeps this section as it was, for Back.
  choices.take = (source, clicked) => {
    if (visit.leaving || !source.hasAttribute("data-rule")) return { sheet: session.departure() };
    const made = JSON.stringify(["act", optionFor(visit, source).action]);
    const trial = replay([...session.moves, made]);
    const page = trial.visit.leaving?.page;
    if (page) return { sheet: trial.departure(visit.happenings.length), place: partsOf(page) };
    if (clicked) move(...JSON.parse(made));
    return null;
  };
  // A permalink holds the sheet as it was on arriving, as the section's rules will happen again.
  menuActions.sheet = () => sheet;
  // For the author's bar.
  const tellDesk = () =>
    document.dispatchEvent(
      new CustomEvent("tabook-sheet", { detail: { values: visit.values, forced: session.forced } }),
    );
  document.addEventListener("tabook-move", (event) => (move(.../** @type {CustomEvent} */ (event).detail), tellDesk()));
  showForms();
  draw(moves.length ? visit.happenings.length : 0);
}

/**
 * @param {import("./data.js").Scene} scene
 * @param {string} seed
 * @param {boolean} rolled
 */
function makeHero(scene, seed, rolled) {
  const dice = new DataView(sha256(toBytes(seed)).buffer).getInt32(0);
  const session = new Session(game, {}, { dice }, [], "");
  const onDone = () => {
    const sheet = session.departure();
    saveStep({ sheet, moves: [] });
    document.querySelector(".hero")?.remove();
    one("main").hidden = false;
    playSection(scene, sheet, []);
    tellOfSection();
    Object.assign(one("main"), { tabIndex: -1 }).focus({ preventScroll: true });
    scrollTo(0, 0);
  };
  if (!needsMaking(session)) {
    update((play, step) => amend(play, step, { sheet: session.departure() }));
    return playSection(scene, session.departure(), []);
  }
  one("main").hidden = true;
  one("main").before(heroView(session, rolled, { onRoll: () => saveStep({ moves: ["rolled"] }), onDone }));
}

function openGame() {
  if (!tab.seat) return;
  const { play, step } = tab.seat;
  const scene = { ...JSON.parse(one("#page-rules").textContent || "{}"), ending: stepOf(play, step)?.ending };
  document.body.append(make("p", { id: "said", className: "unseen", ariaLive: "polite" }));
  document.documentElement.classList.add("playing");
  // A step that was reached from matter has no sheet of its own.
  const sheet = pathTo(play, step)
    .filter((each) => each.sheet)
    .pop()?.sheet;
  const moves = stepOf(play, step)?.moves ?? [];
  if (sheet) withFreshParcel(sheet, pathTo(play, step), (fresh) => playSection(scene, fresh, moves));
  else makeHero(scene, play.id, moves.length > 0);
}

// To go back to a section is to come to it anew.
menuActions.goBack = (play, step = play.at) => takeUp(saves.write(actAt(play, step, Date.now(), { moves: [] })), step);
onSeated.push(() => {
  try {
    openGame();
  } finally {
    document.documentElement.classList.remove("awaiting");
  }
});
// Until then the text is not drawn, so that none of it shows too soon.
if (["section", "ending"].includes(document.documentElement.dataset.kind ?? ""))
  document.documentElement.classList.add("awaiting");
// Another tab, or "go back to", may have changed this step.
addEventListener("pageshow", (event) => event.persisted && location.reload());
