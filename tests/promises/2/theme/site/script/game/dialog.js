// The whole sheet: to read, to use things from, to write notes in, and to correct by hand.
import { normaliseAnswer } from "../answer.js";
import { book } from "../book.js";
import { toBytes } from "../bytes.js";
import { make, one, openDialog, say } from "../page.js";
import { sha256 } from "../sha256.js";
import { formView } from "./forms.js";
import { withMinus } from "./outcome.js";
import { gameButton, outcomeView, redraw } from "./parts.js";

/** @typedef {import("./parts.js").Table} Table */

/** @param {string} typed */
const hashOfName = (typed) =>
  Array.from(sha256(toBytes(book.mark + normaliseAnswer(typed, false))).slice(0, 4), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");

/**
 * @param {string} id
 * @param {Table} table
 */
function useOf(id, { session, move }) {
  if (!session.game.uses.some((use) => use.id === id)) return [];
  const button = gameButton(say("game-use"), () => move("act", `use ${id}`), `use ${id}`, "quiet");
  button.disabled = !session.visit.actions().includes(`use ${id}`);
  button.ariaLabel = `${say("game-use")}: ${session.names[id]?.[0]}`;
  return [make("span", { className: "use" }, make("small", {}, session.names[id]?.[1] ?? ""), button)];
}

/**
 * @param {Table} table
 * @param {boolean} correcting
 */
function scoreList(table, correcting) {
  const { game, names, visit } = table.session;
  /** @type {(id: string, ariaLabel: string) => HTMLElement | string} */
  const valueView = (id, ariaLabel) => {
    if (!correcting) return withMinus(visit.values[id]);
    const input = make("input", { type: "number", value: String(visit.values[id]), ariaLabel });
    input.onchange = () => {
      table.move("set", id, Math.trunc(input.valueAsNumber) || 0);
      input.value = String(table.session.visit.values[id]);
    };
    return input;
  };
  const rows = game.variables
    .filter(({ kind }) => kind === "score")
    .map(({ id, max }) => {
      const [name] = names[id];
      const start =
        typeof max === "string" ? [make("small", {}, " / ", valueView(max, `${name}, ${say("sheet-start")}`))] : [];
      return make(
        "li",
        {},
        make("span", {}, name),
        " ",
        make("b", {}, valueView(id, name), ...start),
        ...(correcting ? [] : useOf(id, table)),
      );
    });
  return make("ul", { className: "scores" }, ...rows);
}

/**
 * @param {Table} table
 * @param {boolean} correcting
 */
function markLists(table, correcting) {
  const { game, names, visit } = table.session;
  const talents = game.variables.filter(({ kind }) => kind === "talent").map(({ id }) => id);
  const known = Object.keys({ ...game.names, ...table.session.sheet.names, ...visit.values });
  const groups = {
    talents,
    items: known.filter((id) => id[0] === "+"),
    codewords: known.filter((id) => id[0] === "#"),
  };
  return Object.entries(groups).flatMap(([title, ids]) => {
    const rows = ids
      .filter((id) => names[id] && (visit.values[id] || (correcting && (id in visit.values || talents.includes(id)))))
      .map((id) => {
        const box = make("input", { type: "checkbox", checked: Boolean(visit.values[id]) });
        box.onchange = () => table.move("set", id, Number(box.checked));
        return make(
          "li",
          {},
          ...(correcting
            ? [make("label", {}, box, names[id][0])]
            : [make("span", {}, names[id][0]), ...useOf(id, table)]),
        );
      });
    return rows.length ? [make("h3", {}, say(`game-${title}`)), make("ul", { className: "scores" }, ...rows)] : [];
  });
}

/**
 * @param {Table} table
 * @param {() => void} onAdded
 */
function adder({ session, move }, onAdded) {
  const input = make("input", { type: "text", placeholder: say("game-add-what"), ariaLabel: say("game-add-what") });
  const verdict = make("p", { className: "verdict", ariaLive: "polite" });
  const add = () => {
    const id = session.game.byName[hashOfName(input.value)];
    if (!id) return void (verdict.textContent = say("game-unknown"));
    move("set", id, 1, input.value.trim());
    onAdded();
  };
  input.onkeydown = (event) => void (event.key === "Enter" && !event.isComposing && add());
  input.dataset.key = "name";
  return [make("div", { className: "field" }, input, gameButton(say("game-add"), add, "add", "quiet")), verdict];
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
  const result = make("p", { className: "news", ariaLive: "polite" });
  let correcting = false;

  /** @type {Table["move"]} */
  function move(...made) {
    const told = session.visit.happenings.length;
    table.move(...made);
    if (made[0] !== "act") return;
    if (session.visit.leaving) return dialog.close();
    result.replaceChildren(
      ...session.visit.happenings.slice(told).flatMap((each) => outcomeView(session.outcome(each), true)),
    );
    draw();
  }
  function draw() {
    const own = { session, move };
    const toggle = gameButton(
      say("game-correct"),
      () => ((correcting = !correcting), draw()),
      "correct",
      correcting ? "" : "quiet",
    );
    toggle.setAttribute("aria-pressed", String(correcting));
    const adding = correcting && Object.keys(session.game.byName).length ? adder(own, draw) : [];
    const ruled = session.visit.scene.code
      ? [
          scoreList(own, correcting),
          result,
          ...markLists(own, correcting),
          ...adding,
          make("p", { className: "correct" }, toggle),
        ]
      : [];
    redraw(dialog, () => lists.replaceChildren(...ruled));
  }
  draw();

  const notes = make("textarea", {
    value: session.sheet.writing.notes ?? "",
    maxLength: 4000,
    rows: 4,
    ariaLabel: say("game-notes"),
  });
  notes.oninput = () => move("write", "notes", notes.value);
  const forms = Object.entries({ ...session.game.forms, ...session.sheet.forms }).map(([id, rows]) =>
    formView(id, rows, table),
  );
  one("div", dialog).append(lists, ...forms, make("h3", {}, say("game-notes")), notes);
  return dialog;
}
