// Takes a hero from one book to the next: by a link, by the storage that the two share, by a file or by a code.

import { book } from "../book.js";
import { isCrossing } from "../crossing.js";
import { make, one, say } from "../page.js";
import { saves } from "../tab.js";
import { optionFor } from "./choices.js";
import { withMinus } from "./outcome.js";
import { gameButton } from "./parts.js";
import { heroCode, heroOf, readHero } from "./veteran.js";

/**
 * @typedef {import("./session.js").Session} Session
 * @typedef {import("./veteran.js").Veteran} Veteran
 */

const mostKept = 4;
const largestHero = 1_000_000;

/** @param {string} mark */
const heroKey = (mark) => `tabook:${mark}:hero:`;

/**
 * Where a reader who is leaving goes. Into another book, the hero goes along.
 * @param {Session} session
 */
export function onwardAddress(session) {
  const page = session.visit.leaving?.page ?? "";
  return isCrossing(page) ? `${page}&h=${heroCode(session, book.mark)}` : page;
}

/**
 * A choice that leads into another book is a move here, as that book saves nothing of this one.
 * @param {import("./parts.js").Table} table
 */
export function watchCrossings({ session, move }) {
  addEventListener("click", (event) => {
    const link = event.target instanceof Element ? event.target.closest("a.choice[data-rule]") : null;
    if (!link || !isCrossing(link.getAttribute("href") ?? "")) return;
    event.preventDefault();
    if (!session.visit.leaving) move("act", optionFor(session.visit, link).action);
    if (isCrossing(onwardAddress(session))) location.assign(onwardAddress(session));
  });
}

/** @param {Session} session */
function downloadHero(session) {
  const file = new Blob([JSON.stringify(heroOf(session, book.mark), null, 1)], { type: "application/json" });
  const name = session.game.title.replace(/[^\p{L}\p{N}]+/gu, "-").toLowerCase();
  make("a", { href: URL.createObjectURL(file), download: `${name}-hero.json` }).click();
}

/**
 * At a victory: stores the hero, and offers them as a file and as a code. It may be called again as the sheet changes.
 * @param {Session} session
 * @param {string} play its id
 */
export function offerToKeep(session, play) {
  const code = heroCode(session, book.mark);
  saves.set(heroKey(book.mark) + play, `${Date.now()} ${code}`);
  if (!document.querySelector(".keep")) {
    const said = make("p", { className: "verdict", ariaLive: "polite" });
    const box = make("textarea", { readOnly: true, rows: 3, ariaLabel: say("game-hero-code") });
    const copy = async () => {
      box.select();
      const copied = await navigator.clipboard?.writeText(box.value).then(
        () => true,
        () => false,
      );
      said.textContent = copied ? say("game-hero-copied") : "";
    };
    const buttons = [
      make("button", { className: "quiet", onclick: () => downloadHero(session) }, say("game-keep-file")),
      make("button", { className: "quiet", onclick: copy }, say("game-keep-copy")),
    ];
    const actions = make("p", { className: "actions" }, ...buttons);
    const parts = [make("summary", {}, say("game-keep")), make("p", {}, say("game-keep-how")), actions, box, said];
    one(".the-end").append(make("details", { className: "keep" }, ...parts));
  }
  one(".keep textarea").value = code;
}

/**
 * Those who have won an earlier book in this browser, the latest first.
 * @param {import("./data.js").Game} game
 */
const keptVeterans = (game) =>
  game.follows
    .flatMap(({ mark }) => saves.keysAfter(heroKey(mark)).map((play) => saves.get(heroKey(mark) + play) ?? ""))
    .sort()
    .reverse()
    .map((kept) => readHero(kept.split(" ")[1] ?? "", game, book.mark))
    .flatMap((each) => ("refusal" in each ? [] : [each]))
    .slice(0, mostKept);

/**
 * @param {import("./data.js").Game} game
 * @param {Veteran} veteran
 */
function veteranInBrief(game, { title, values }) {
  const scores = game.variables.filter(({ id, kind }) => kind === "score" && id in values).slice(0, 4);
  return [title, ...scores.map(({ id }) => `${game.names[id][0]} ${withMinus(values[id])}`)].join(" · ");
}

/**
 * The ways to bring a hero along.
 * @param {import("./data.js").Game} game
 * @param {(veteran: Veteran) => void} take
 * @param {string} [refused] a code that has come by a link, and is of no use
 */
export function bringView(game, take, refused) {
  const verdict = make("p", { className: "verdict", ariaLive: "polite" });
  /** @param {string} text */
  function tryHero(text) {
    const read = readHero(text, game, book.mark);
    if ("refusal" in read) verdict.textContent = say(read.refusal, read);
    else take(read);
  }
  if (refused) tryHero(refused);
  if (!game.follows.length) return refused ? [verdict] : [];
  const kept = keptVeterans(game).map((veteran, i) =>
    make(
      "p",
      { className: "kept" },
      gameButton(say("game-continue"), () => take(veteran), `continue ${i}`, i ? "quiet" : ""),
      make("small", {}, veteranInBrief(game, veteran)),
    ),
  );
  const file = make("input", { type: "file", accept: ".json,application/json,text/plain", hidden: true });
  file.onchange = async () => {
    const text = await file.files?.[0]?.slice(0, largestHero).text();
    file.value = "";
    // A file may be slow to read, and the reader may have set out meanwhile.
    if (text !== undefined && file.isConnected) tryHero(text);
  };
  const code = make("input", { type: "text", placeholder: say("game-hero-code"), ariaLabel: say("game-hero-code") });
  code.onkeydown = (event) => void (event.key === "Enter" && tryHero(code.value));
  const titles = game.follows.map(({ title }) => title).join(", ");
  const byHand = make(
    "details",
    { open: Boolean(refused) },
    make("summary", {}, say("game-bring", { title: titles })),
    make(
      "p",
      { className: "actions" },
      make("button", { className: "quiet", onclick: () => file.click() }, say("game-bring-file")),
      file,
    ),
    make(
      "div",
      { className: "field" },
      code,
      make("button", { className: "quiet", onclick: () => tryHero(code.value) }, say("game-bring-code")),
    ),
    verdict,
  );
  return [make("div", { className: "bring" }, ...kept, byHand), make("h2", {}, say("game-new-hero"))];
}
