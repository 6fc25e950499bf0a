// Joins the game to the page: it keeps the session of this step, and saves what comes of each move.
import { book } from "../book.js";
import { toBytes } from "../bytes.js";
import { tellOfSection } from "../events.js";
import { labelHere } from "../label.js";
import { menuActions } from "../menu.js";
import { make, one, pageData, say } from "../page.js";
import { partsOf } from "../places.js";
import { actAt, amend, pathTo, stepOf } from "../playthrough.js";
import { onSeated } from "../section.js";
import { sha256 } from "../sha256.js";
import { saves, tab, update } from "../tab.js";
import { choices, takeUp } from "../travel.js";
import { optionFor } from "./choices.js";
import { game } from "./data.js";
import { refillFields } from "./forms.js";
import { heroView, needsMaking } from "./hero.js";
import { showFormsOfMatter, takeWrittenInMatter } from "./matter.js";
import { withFreshParcel } from "./recall.js";
import { arrivalAt, comeAgain, stayAt, withStay } from "./record.js";
import { bringView, offerToKeep, watchCrossings } from "./series.js";
import { Session } from "./session.js";
import { isSameData, sheetFrom } from "./sheet.js";
import { restoreStay, stayFromMoves, stayOf } from "./stay.js";
import { tellOfSheet } from "./summary.js";
import { layTable } from "./table.js";
import { readHero } from "./veteran.js";

/**
 * Says that the reader has done something at this step.
 * @param {import("../playthrough.js").Playthrough} play
 * @param {string} step
 * @param {string[]} moves
 */
const acted = (play, step, moves = []) =>
  actAt(play, step, Date.now(), { moves, revision: (stepOf(play, step)?.revision ?? 0) + 1 });

/** Another tab may have played on since this one last looked. */
const savedStay = () => tab.seat && stayAt(saves.read(tab.seat.play.id) ?? tab.seat.play, tab.seat.step);

/** @param {string} label by which the menu lists this step */
function nameStep(label) {
  if (tab.seat && stepOf(tab.seat.play, tab.seat.step)?.label !== label)
    update((play, step) => amend(play, step, { label }));
}

/**
 * Tells of what the reader brought here or gained here, and this edition does not have.
 * @param {Session} session
 * @param {import("./sheet.js").Sheet} arrival
 */
function tellOfLost({ sheet: { lost }, names }, arrival) {
  const ids = Object.keys(lost).filter((id) => lost[id] && !(id in arrival.lost) && !id.endsWith(".start"));
  const list = ids.map((id) => names[id]?.[0] ?? ("+#".includes(id[0]) ? "…" : id)).join(", ");
  if (list) one("#notice").append(make("p", {}, say("gone-from-sheet", { names: list })));
}

/**
 * @param {import("./data.js").Scene} scene
 * @param {import("./sheet.js").Sheet} arrival
 * @param {string[]} moves of the second release, which saved no stay
 */
function playSection(scene, arrival, moves) {
  /** @param {unknown} from a stay */
  function sessionAt(from) {
    const made = new Session(game, scene, arrival, {}, say("game-against"));
    restoreStay(made, arrival, from);
    return made;
  }
  let stay = savedStay() ?? (moves.length ? stayFromMoves(game, scene, arrival, moves) : undefined);
  const session = sessionAt(stay);
  const written = takeWrittenInMatter(tab.seat?.play);
  Object.assign(session.sheet.writing, Object.fromEntries(written));
  const view = layTable({ session, move });

  /** @param {boolean} moved or else the reader has only looked */
  function saveStay(moved) {
    stay = stayOf(session, arrival);
    update((play, step) => withStay(moved ? acted(play, step) : play, step, arrival, stay));
  }
  function tellOthers() {
    nameStep(labelHere());
    tellOfSheet(session);
    if (scene.code && pageData().won && tab.seat) offerToKeep(session, tab.seat.play.id);
    // For the author's bar.
    const detail = { values: session.visit.values, arrival: arrival.values, forced: session.forced };
    document.dispatchEvent(new CustomEvent("tabook-sheet", { detail }));
  }

  /** Takes in what another tab has done here. */
  function catchUp() {
    const saved = savedStay();
    if (!saved || isSameData(saved, stay)) return;
    restoreStay(session, arrival, (stay = saved));
    refillFields(session.sheet.writing);
    view.draw(session.visit.happenings.length);
    tellOfSheet(session);
  }

  /** @param {unknown[]} parts */
  function move(...parts) {
    const { at } = session.visit;
    catchUp();
    // An action means something else at another place.
    if (parts[0] === "act" && session.visit.at !== at) return;
    const told = parts[0] === "again" ? 0 : session.visit.happenings.length;
    if (!session.play(JSON.stringify(parts))) return;
    saveStay(true);
    if (parts[0] === "write") return refillFields(session.sheet.writing);
    view.draw(told, parts[0] === "cast");
    tellOthers();
  }

  // A choice is no move: the save keeps this section as it was, for Back.
  choices.take = (source, clicked) => {
    catchUp();
    const { visit } = session;
    if (visit.leaving || !source.hasAttribute("data-rule")) return { sheet: session.departure() };
    const { action } = optionFor(visit, source);
    const trial = sessionAt(stayOf(session, arrival));
    const told = trial.visit.happenings.length;
    trial.act(action);
    const page = trial.visit.leaving?.page;
    if (page) return { sheet: trial.departure(told), place: partsOf(page) };
    if (clicked) move("act", action);
    return null;
  };
  menuActions.sheet = () => ({ ...arrival, stay });
  document.addEventListener(
    "tabook-move",
    (event) => (move(.../** @type {CustomEvent} */ (event).detail), tellOthers()),
  );
  addEventListener("storage", catchUp);
  watchCrossings({ session, move });

  const told = stay ? session.visit.happenings.length : 0;
  saveStay(written.length > 0);
  view.draw(told);
  tellOfLost(session, arrival);
  tellOthers();
}

/**
 * @param {import("./data.js").Scene} scene
 * @param {string} seed
 * @param {boolean} rolled
 * @param {import("./veteran.js").Veteran | string} [brought] from another book; or a code that was of no use
 */
function makeHero(scene, seed, rolled, brought) {
  const [veteran, refused] = typeof brought === "string" ? [undefined, brought] : [brought];
  const dice = new DataView(sha256(toBytes(seed)).buffer).getInt32(0);
  const session = new Session(game, {}, { dice, values: veteran?.values, names: veteran?.names }, {}, "");
  const setOut = () => {
    // Another tab may have made this hero meanwhile.
    const play = tab.seat && saves.read(tab.seat.play.id);
    playSection(scene, (play && arrivalAt(play, tab.seat?.step ?? "")) ?? sheetFrom(session.departure()), []);
  };
  /** @param {import("./veteran.js").Veteran} taken */
  const take = (taken) => {
    one(".hero").remove();
    makeHero(scene, seed, false, taken);
    Object.assign(one(".hero h1"), { tabIndex: -1 }).focus();
  };
  const first = veteran || !scene.code ? [] : bringView(game, take, refused);
  if (!needsMaking(session) && !veteran && !first.length) return setOut();
  const onDone = () => {
    document.querySelector(".hero")?.remove();
    one("main").hidden = false;
    setOut();
    update(acted);
    tellOfSection();
    Object.assign(one("main"), { tabIndex: -1 }).focus({ preventScroll: true });
    scrollTo(0, 0);
  };
  one("main").hidden = true;
  one("main").before(
    heroView(
      session,
      { rolled, veteran, first },
      { onRoll: () => update((play, step) => acted(play, step, ["rolled"])), onDone },
    ),
  );
  nameStep(say("game-hero"));
}

/**
 * The veteran whom a link from another book has brought, or else their code.
 * @param {any} sheet
 */
function broughtBy(sheet) {
  if (!sheet?.hero) return undefined;
  const read = readHero(String(sheet.hero), game, book.mark);
  return "refusal" in read ? String(sheet.hero) : read;
}

function openGame() {
  if (!tab.seat) return;
  const { play, step } = tab.seat;
  const scene = { ...JSON.parse(one("#page-rules").textContent || "{}"), ending: stepOf(play, step)?.ending };
  document.body.append(make("p", { id: "said", className: "unseen", ariaLive: "polite" }));
  document.documentElement.classList.add("playing");
  const arrival = arrivalAt(play, step);
  const moves = stepOf(play, step)?.moves ?? [];
  if (arrival) withFreshParcel(arrival, pathTo(play, step), (fresh) => playSection(scene, fresh, moves));
  else makeHero(scene, play.id, moves.length > 0, broughtBy(stepOf(play, step)?.sheet));
}

menuActions.goBack = (play, step = play.at) => {
  const again = comeAgain(saves.read(play.id) ?? play, step, tab.seat?.step ?? play.at, Date.now());
  return takeUp(saves.write(again), again.at);
};
onSeated.push(() => {
  try {
    openGame();
  } finally {
    document.documentElement.classList.remove("awaiting");
  }
});
addEventListener("aside", showFormsOfMatter);
// Until then the text is not drawn, so that none of it shows too soon.
if (["section", "ending"].includes(document.documentElement.dataset.kind ?? ""))
  document.documentElement.classList.add("awaiting");
// Another tab may have played on here.
addEventListener("pageshow", (event) => event.persisted && location.reload());
