// The whole sheet: to read, to use things from, to write notes in, to correct by hand, and to print.
import { make, one, openDialog, say } from "../page.js";
import { adder, markBox, scoreBoxes } from "./correct.js";
import { formView } from "./forms.js";
import { withMinus } from "./outcome.js";
import { particularsView, roomView } from "./pack.js";
import { gameButton, offerRow, redraw, setPressable, spokenNews } from "./parts.js";
import { reasonFor, reasonView } from "./reason.js";
import { happeningView } from "./working.js";

/**
 * @typedef {import("./parts.js").Table} Table
 * @typedef {import("./session.js").Session} Session
 */

/**
 * What using a thing does, and its button, with what came of it or why it is closed.
 * @param {Table} table
 * @param {string} id
 * @param {HTMLElement[]} outcomes
 */
function useOf({ session, move }, id, outcomes) {
  const { visit, game, names } = session;
  const use = game.uses.find((each) => each.id === id);
  if (!use) return [];
  const open = visit.actions().includes(`use ${id}`);
  const button = gameButton(say("game-use"), () => move("act", `use ${id}`), `use ${id}`, "quiet");
  setPressable(button, open);
  const why = () =>
    visit.holds(use.open) ? say(visit.fight ? "game-not-in-fight" : "game-not-now") : reasonFor(session, use.open);
  const remarks = [...outcomes, ...(open ? [] : [reasonView(why())])];
  return [make("small", { className: "use" }, names[id][1] ?? ""), offerRow(button, names[id][0], remarks)];
}

/**
 * @param {Session} session
 * @param {import("./data.js").Game["variables"][number]} score
 * @param {HTMLElement[]} more
 */
function scoreRow({ names, visit }, { id, max }, more) {
  const { values } = visit;
  const start = typeof max === "string" ? [make("small", {}, ` / ${withMinus(values[max])}`)] : [];
  return make(
    "li",
    {},
    make("span", {}, names[id][0], ...particularsView(visit, id)),
    " ",
    make("b", {}, withMinus(values[id]), ...start),
    ...more,
  );
}

/** @type {(session: Session, id: string, more: HTMLElement[]) => HTMLElement} */
const markRow = ({ names, visit }, id, more) =>
  make("li", {}, make(visit.values[id] ? "span" : "s", {}, names[id][0], ...particularsView(visit, id)), ...more);

/**
 * The scores; and under their headings the things of each kind, the talents, the other items, the codewords and the
 * noted number.
 * @param {Session} session
 * @param {(score: import("./data.js").Game["variables"][number]) => HTMLElement} rowOfScore
 * @param {(id: string) => HTMLElement | undefined} rowOfMark none for what is not to be listed
 * @param {(id: string) => unknown} isListed for a score that has a kind
 */
function sheetLists({ game, names, visit, sheet }, rowOfScore, rowOfMark, isListed) {
  if (!visit.scene.code) return [];
  const known = Object.keys({ ...game.names, ...sheet.names, ...visit.values }).filter((id) => names[id]);
  const kindOf = (/** @type {string} */ id) => visit.gear[id]?.[2];
  const markRows = (/** @type {string[]} */ ids) => ids.flatMap((id) => rowOfMark(id) ?? []);
  const itemsOf = (/** @type {number | undefined} */ kind) =>
    known.filter((id) => id[0] === "+" && kindOf(id) === kind);
  const listOf = (/** @type {HTMLElement[]} */ rows) => make("ul", { className: "scores" }, ...rows);
  const kinds = game.kinds.flatMap(({ name, limit }, kind) => {
    const counted = visit.scores.filter(({ id }) => kindOf(id) === kind && isListed(id));
    const rows = [...counted.map(rowOfScore), ...markRows(itemsOf(kind))];
    const heading = make("h3", { className: "kind" }, name, " ", ...roomView(visit, kind));
    return rows.length || limit !== undefined ? [heading, listOf(rows)] : [];
  });
  const talents = game.talents.map(({ name, from }) => ({
    title: name || say("game-talents"),
    rows: markRows(from.map(({ id }) => id)),
  }));
  const groups = {
    items: markRows(itemsOf(undefined)),
    codewords: markRows(known.filter((id) => id[0] === "#")),
    noted: known.filter((id) => id[0] === "@" && visit.values[id]).map((id) => make("li", {}, names[id][0])),
  };
  return [
    listOf(visit.scores.filter(({ id }) => kindOf(id) === undefined).map(rowOfScore)),
    ...kinds,
    ...[...talents, ...Object.entries(groups).map(([key, rows]) => ({ title: say(`game-${key}`), rows }))].flatMap(
      ({ title, rows }) => (rows.length ? [make("h3", {}, title), listOf(rows)] : []),
    ),
  ];
}

/** @param {Table} table */
const formsOfSheet = (table) =>
  Object.entries({ ...table.session.game.forms, ...table.session.sheet.forms }).map(([id, rows]) =>
    formView(id, rows, table),
  );

/**
 * Puts the sheet under the text, for as long as the page is being printed.
 * @param {Table} table
 */
export function printWithSheet(table) {
  const { session } = table;
  const printed = make("section", { className: "printed-sheet" });
  addEventListener("afterprint", () => printed.remove());
  addEventListener("beforeprint", () => {
    const { notes } = session.sheet.writing;
    printed.replaceChildren(
      make("h2", {}, say("game-sheet")),
      ...sheetLists(
        session,
        (score) => scoreRow(session, score, []),
        (id) => (session.visit.values[id] ? markRow(session, id, []) : undefined),
        (id) => session.visit.values[id],
      ),
      ...formsOfSheet(table),
      ...(notes ? [make("h3", {}, say("game-notes")), make("p", { className: "jotted" }, notes)] : []),
    );
    one("main").after(printed);
  });
}

/** @param {Table} table */
export function openSheet(table) {
  const { session } = table;
  const dialog = openDialog(
    "menu sheet",
    say("game-sheet"),
    '<div><header><h2></h2><button class="close quiet"></button></header></div>',
  );
  one("h2", dialog).textContent = say("game-sheet");
  one(".close", dialog).textContent = say("close");
  const lists = make("div");
  const said = make("p", { className: "unseen", ariaLive: "polite" });
  let correcting = false;
  /** @type {Map<string, import("./visit.js").Happening[]>} what came of each use. What is used up keeps its row. */
  const used = new Map();

  /** @type {Table["move"]} */
  function use(...made) {
    const told = session.visit.happenings.length;
    table.move(...made);
    if (session.visit.leaving || session.visit.step.do === "drop") return dialog.close();
    const id = String(made[1]).slice("use ".length);
    used.set(id, session.visit.happenings.slice(told));
    draw(id);
    said.textContent = spokenNews(dialog);
  }
  /** @param {string} [justUsed] */
  function draw(justUsed) {
    const { values } = session.visit;
    const usable = (/** @type {string} */ id) =>
      useOf(
        { session, move: use },
        id,
        (used.get(id) ?? []).flatMap((each) => happeningView(session, each, id === justUsed)),
      );
    const views = correcting
      ? sheetLists(
          session,
          (score) => scoreBoxes(table, score),
          (id) => (id in values || !"+#".includes(id[0]) ? markBox(table, id) : undefined),
          () => true,
        )
      : sheetLists(
          session,
          (score) => scoreRow(session, score, usable(score.id)),
          (id) => (values[id] || used.has(id) ? markRow(session, id, usable(id)) : undefined),
          (id) => values[id] || used.has(id),
        );
    const adding = correcting && Object.keys(session.game.byName).length ? adder(table, draw) : [];
    redraw(dialog, () => lists.replaceChildren(...views, ...adding));
  }
  function switchCorrecting() {
    correcting = !correcting;
    toggle.setAttribute("aria-pressed", String(correcting));
    toggle.classList.toggle("quiet", !correcting);
    used.clear();
    draw();
  }
  // Above the lists, whose length it changes.
  const toggle = gameButton(say("game-correct"), switchCorrecting, "correct", "correct quiet");
  toggle.setAttribute("aria-pressed", "false");
  draw();

  const notes = make("textarea", {
    value: session.sheet.writing.notes ?? "",
    maxLength: 4000,
    rows: 4,
    ariaLabel: say("game-notes"),
  });
  notes.oninput = () => table.move("write", "notes", notes.value);
  const ruled = session.visit.scene.code ? [toggle, lists, said] : [];
  one("div", dialog).append(...ruled, ...formsOfSheet(table), make("h3", {}, say("game-notes")), notes);
  return dialog;
}
