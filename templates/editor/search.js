// Finding and replacing in all the book's files, and listing the uses of a name.
import { SearchQuery } from "@codemirror/search";
import { countOf, element, find, showPanel } from "./dom.js";
import { placeOf, positionOf } from "./language.js";

/** @typedef {{ file: import("./file.js").BookFile, from: number, to: number }} Match */

const most = 200; // that are listed

/**
 * Returns the functions that open it.
 * @param {import("./book.js").Book} book
 * @param {import("./language.js").LanguageClient} client
 */
export function setUpSearch(book, client) {
  const form = find("#search form");
  const fields = form.elements;

  /** @returns {Match[]} */
  function matches() {
    const search = fields.find.value;
    const query = new SearchQuery({
      search,
      literal: true,
      caseSensitive: fields.exact.checked,
      wholeWord: fields.whole.checked,
    });
    if (!query.valid) return [];
    return book.files.flatMap((file) =>
      [...{ [Symbol.iterator]: () => query.getCursor(file.state) }].map(({ from, to }) => ({ file, from, to })),
    );
  }

  /** @type {(found: Match[], words: string) => void} */
  function list(found, words) {
    const rows = found.slice(0, most).map((match) => {
      const { file, from, to } = match;
      const line = file.state.doc.lineAt(from);
      const part = (/** @type {number[]} */ ...ends) => file.state.sliceDoc(...ends);
      const place = element("small", {}, `${book.files.length > 1 ? `${file.name}, ` : ""}line ${line.number}`);
      const text = [
        part(Math.max(line.from, from - 30), from),
        element("mark", {}, part(from, to)),
        part(to, Math.min(line.to, to + 40)),
      ];
      return element("li", {}, element("button", { onclick: () => book.goTo(file, match) }, place, ...text));
    });
    find("#search ul").replaceChildren(...rows);
    form.querySelector("output").textContent = words;
  }

  function search() {
    const found = matches();
    list(found, fields.find.value ? `${found.length.toLocaleString("en")} found` : "");
    return found;
  }

  function next() {
    const found = search();
    const order = book.files.indexOf(book.shown);
    const { to } = book.shown.state.selection.main;
    const match =
      found.find(({ file, from }) => (file === book.shown ? from >= to : book.files.indexOf(file) > order)) ?? found[0];
    if (match) book.goTo(match.file, match, { focus: false });
  }

  /** @param {Match[]} found */
  function replace(found) {
    for (const file of book.files) {
      const changes = found
        .filter((each) => each.file === file)
        .map(({ from, to }) => ({ from, to, insert: fields.replace.value }));
      if (changes.length) file.dispatch({ changes, userEvent: "input.replace.all" });
    }
  }

  let timer = 0;
  const later = () => {
    clearTimeout(timer);
    timer = setTimeout(search, 150);
  };
  form.oninput = later;
  book.on(
    "transaction",
    (_file, { docChanged }) => void (docChanged && fields.find.value && !find("#search").hidden && later()),
  );
  form.onsubmit = (/** @type {Event} */ event) => (event.preventDefault(), next());
  fields.one.onclick = () => {
    const { from, to } = book.shown.state.selection.main;
    replace(matches().filter((each) => each.file === book.shown && each.from === from && each.to === to));
    next();
  };
  fields.all.onclick = () => {
    const found = matches();
    replace(found);
    clearTimeout(timer);
    list([], `${found.length.toLocaleString("en")} replaced`);
    book.view.focus();
  };

  return {
    open() {
      const { from, to } = book.shown.state.selection.main;
      if (from < to && to - from < 100) fields.find.value = book.shown.state.sliceDoc(from, to);
      showPanel("search");
      fields.find.select();
      search();
    },

    async listUses() {
      const { state } = book.shown;
      const position = positionOf(state.doc, state.selection.main.head);
      /** @type {{ uri: string, range: import("./language.js").Range }[]} */
      const uses = (await client.request("textDocument/references", book.shown, { position })) ?? [];
      const found = uses.flatMap(({ uri, range }) => {
        const file = book.fileAt(uri);
        return file ? [{ file, ...placeOf(file.state.doc, range) }] : [];
      });
      fields.find.value = "";
      showPanel("search");
      list(
        found,
        found.length ? `This name stands in ${countOf(found.length, "place")}.` : "The cursor is on no name.",
      );
      find("#search ul button")?.focus();
    },
  };
}
