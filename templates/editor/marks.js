// Colours for names, and marks under unknown words, for as much of the text as is in sight.
import { Compartment, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { offsetOf, placeOf, rangeOf } from "./language.js";

/** @typedef {import("@codemirror/view").DecorationSet} DecorationSet */

/** A set of marks that moves with the text until the next set replaces it. */
function layer() {
  /** @type {import("@codemirror/state").StateEffectType<DecorationSet>} */
  const replace = StateEffect.define();
  const field = StateField.define({
    create: () => Decoration.none,
    update: (marks, { changes, effects }) => effects.find((each) => each.is(replace))?.value ?? marks.map(changes),
    provide: (own) => EditorView.decorations.from(own),
  });
  return { field, replace };
}

const colours = layer();
const spelling = layer();
const attributes = new Compartment();
const tokens = ["class", "variable", "function", "keyword"].map((name) => Decoration.mark({ class: `name-${name}` }));
const misspelt = Decoration.mark({ class: "misspelt" });

/**
 * The unknown word at a place, if any.
 * @param {import("@codemirror/state").EditorState} state
 * @param {number} at
 */
export function misspeltAt(state, at) {
  const word = state.field(spelling.field).iter(at);
  return word.value && word.from <= at ? { from: word.from, to: word.to } : undefined;
}

/**
 * Returns the extension, and a function that marks the text anew.
 * @param {import("./book.js").Book} book
 * @param {import("./language.js").LanguageClient} client
 * @param {() => string} language the book's
 */
export function marks(book, client, language) {
  async function refresh() {
    const file = book.shown;
    const { doc } = file.state;
    const range = rangeOf(doc, book.view.viewport.from, book.view.viewport.to);
    const names = await client.request("textDocument/semanticTokens/range", file, { range });
    if (!names) return;
    const coloured = [];
    for (let at = 0, line = 0, character = 0; at < names.data.length; at += 5) {
      const [down, across, size, token] = names.data.slice(at, at + 4);
      line += down;
      character = down ? across : character + across;
      const from = offsetOf(doc, { line, character });
      coloured.push(tokens[token].range(from, from + size));
    }
    file.dispatch({ effects: colours.replace.of(Decoration.set(coloured, true)) });

    /** @type {{ dictionary: boolean, ranges: import("./language.js").Range[] } | null} */
    const words = await client.request("tabook/spelling", file, { range });
    if (!words) return;
    // A word that is still being typed is no mistake yet.
    const unknown = words.ranges.map((each) => placeOf(doc, each)).filter(({ to }) => to !== typedAt);
    const own = EditorView.contentAttributes.of({ lang: language(), spellcheck: String(!words.dictionary) });
    file.dispatch({
      effects: [
        spelling.replace.of(
          Decoration.set(
            unknown.map(({ from, to }) => misspelt.range(from, to)),
            true,
          ),
        ),
        attributes.reconfigure(own),
      ],
    });
  }

  let typedAt = -1;
  let timer = 0;
  const watcher = EditorView.updateListener.of(({ docChanged, viewportChanged, selectionSet, state }) => {
    const hasLeftWord = !docChanged && selectionSet && typedAt >= 0;
    if (docChanged || hasLeftWord) typedAt = docChanged ? state.selection.main.head : -1;
    if (docChanged || !(viewportChanged || hasLeftWord)) return;
    clearTimeout(timer);
    timer = setTimeout(refresh, 40);
  });
  client.listeners.push(refresh);
  book.on("files", () => void setTimeout(refresh));
  return { extension: [colours.field, spelling.field, attributes.of([]), watcher], refresh };
}
