// The author's own tables and task lists, to write in.
import { make } from "../page.js";

/**
 * @param {string} id
 * @param {string[][]} rows
 * @param {{ session: { sheet: import("./sheet.js").Sheet }, move: (...move: string[]) => void }} table
 */
export function formView(id, rows, { session, move }) {
  const { writing } = session.sheet;
  const view = make("section", { className: "written" });
  /** @type {string[]} */
  let heads = [];
  rows.forEach(([kind, ...cells], position) => {
    // What is written stays with its row's name when a new edition adds a row.
    const unique = cells[0] && rows.filter((row) => row[1] === cells[0]).length === 1;
    const field = `${id} ${unique ? cells[0] : position}`;
    if (kind === "p") return view.append(make("p", {}, cells[0] ?? ""));
    if (kind === "x" || kind === "o") {
      const box = make("input", { type: "checkbox", checked: (writing[field] ?? kind) === "x" });
      box.dataset.field = field;
      box.oninput = () => move("write", field, box.checked ? "x" : "o");
      return view.append(make("label", {}, box, cells[0] ?? ""));
    }
    if (kind === "h") heads = cells;
    if (kind === "h" || !view.lastElementChild?.matches("table")) view.append(make("table"));
    const made = cells.map((text, column) => {
      if (kind === "h" || text) return make(kind === "h" && text ? "th" : "td", {}, text);
      const ariaLabel = [cells[0], heads[column]].filter(Boolean).join(", ") || String(position);
      const input = make("input", {
        type: "text",
        ariaLabel,
        maxLength: 200,
        value: writing[`${field} ${column}`] ?? "",
      });
      input.dataset.field = `${field} ${column}`;
      input.oninput = () => move("write", `${field} ${column}`, input.value);
      return make("td", {}, input);
    });
    view.lastElementChild?.append(make("tr", {}, ...made));
  });
  return view;
}

/**
 * Puts the section's own forms in the places of their printed twins.
 * @param {import("./parts.js").Table} table
 */
export function showForms(table) {
  const forms = Object.entries(table.session.visit.scene.forms ?? {});
  const places = [...document.querySelectorAll("main .sheet")].slice(-forms.length);
  forms.forEach(([id, rows], i) => places[i]?.replaceChildren(formView(id, rows, table)));
}

/**
 * Shows in each open field what has been written there since, so that typing on loses none of it.
 * @param {Record<string, string>} writing
 */
export function refillFields(writing) {
  for (const field of document.querySelectorAll("[data-field], .sheet textarea")) {
    const input = /** @type {HTMLInputElement} */ (field);
    const text = writing[input.dataset.field ?? "notes"];
    if (text === undefined) continue;
    if (input.type === "checkbox") input.checked = text === "x";
    else if (input.value !== text) input.value = text;
  }
}
