// What the language server does in the text: completion, hover, problems with their fixes, and following links.
import { acceptCompletion, autocompletion } from "@codemirror/autocomplete";
import { forEachDiagnostic, nextDiagnostic, setDiagnostics } from "@codemirror/lint";
import { EditorView, hoverTooltip, keymap } from "@codemirror/view";
import { element, offer } from "./dom.js";
import { placeOf, positionOf, rangeOf } from "./language.js";
import { misspeltAt } from "./marks.js";
import { post } from "./server.js";

/**
 * @typedef {import("./file.js").BookFile} BookFile
 * @typedef {{ title: string, run: () => void }} Action
 */

export const severities = /** @type {const} */ (["error", "warning", "info"]);

export class Assistant {
  /**
   * @param {import("./book.js").Book} book
   * @param {import("./language.js").LanguageClient} client
   * @param {() => void} respell marks the unknown words anew
   */
  constructor(book, client, respell) {
    this.book = book;
    this.client = client;
    this.respell = respell;
    client.listeners.push(() => book.files.forEach((file) => this.#underline(file)));
  }

  /** @param {BookFile} file */
  extension = (file) => [
    autocompletion({ override: [(context) => this.#complete(file, context)], icons: false }),
    hoverTooltip((_view, at) => this.#hover(file, at), { hideOnChange: true }),
    hoverTooltip((_view, at) => this.#hoverOverWord(file, at), { hideOnChange: true }),
    keymap.of([
      { key: "Mod-Enter", run: () => Boolean(this.#follow(file, file.state.selection.main.head)) },
      { key: "Mod-.", run: () => Boolean(this.offerHelp(file, file.state.selection.main)) },
      { key: "Tab", run: acceptCompletion },
      { key: "F8", run: nextDiagnostic },
    ]),
    EditorView.domEventHandlers({
      mousedown: (event, view) => {
        const at = event.ctrlKey || event.metaKey ? view.posAtCoords(event) : null;
        return at !== null && Boolean(this.#follow(file, at));
      },
    }),
  ];

  /**
   * Tells of a place, with all that can be done there.
   * @param {BookFile} file
   * @param {{ from: number, to: number }} place
   */
  offerHelp = async (file, { from, to }) => {
    /** @type {string[]} */
    const told = [];
    const { version } = file;
    forEachDiagnostic(file.state, ({ message }, start, end) => start <= to && from <= end && told.push(message));
    const hover = await this.#ask("hover", file, from);
    if (hover) told.push(hover.contents.value);
    const actions = [...(await this.#fixes(file, from, to)), ...(await this.#spellings(file, from))];
    if (file.version !== version) return;
    await offer(told.join("\n\n") || (actions.length ? "" : "There is nothing to mend here."), actions);
    this.book.view.focus();
  };

  /** @type {(method: string, file: BookFile, at: number) => Promise<any>} */
  #ask = (method, file, at) =>
    this.client.request(`textDocument/${method}`, file, { position: positionOf(file.state.doc, at) });

  /** @type {(file: BookFile, from: number, to: number) => Promise<Action[]>} */
  #fixes = async (file, from, to) => {
    const { version } = file;
    /** @type {{ title: string, edit: any }[] | null} */
    const actions = await this.client.request("textDocument/codeAction", file, {
      range: rangeOf(file.state.doc, from, to),
    });
    return (actions ?? []).map(({ title, edit }) => ({
      title,
      run: () => {
        if (file.version !== version) return;
        this.client.applyEdit(edit);
        if (title.startsWith("Create")) this.#enterNewSection(edit);
      },
    }));
  };

  /** @param {{ changes: Record<string, { range: import("./language.js").Range, newText: string }[]> }} edit */
  #enterNewSection({ changes }) {
    const [[uri, [{ range, newText }]]] = Object.entries(changes);
    const file = this.book.fileAt(uri);
    if (file) this.book.goTo(file, { from: placeOf(file.state.doc, range).from + newText.length });
  }

  /** @type {(file: BookFile, at: number) => Promise<Action[]>} */
  #spellings = async (file, at) => {
    const place = misspeltAt(file.state, at);
    if (!place) return [];
    const { version } = file;
    const word = file.state.sliceDoc(place.from, place.to);
    /** @type {string[]} */
    const words = (await this.client.request("tabook/suggestions", file, { word })) ?? [];
    return [
      ...words.slice(0, 6).map((insert) => ({
        title: insert,
        run: () => void (file.version === version && file.dispatch({ changes: { ...place, insert } })),
      })),
      { title: `Add “${word}” to the book’s words`, run: () => post("word", { word }).then(this.respell) },
    ];
  };

  /** @type {(words: string, actions?: Promise<Action[]>) => HTMLElement} */
  #card = (words, actions) => {
    const buttons = element("div", {});
    /** @param {Action} action */
    const button = ({ title, run }) => element("button", { onclick: () => (run(), this.book.view.focus()) }, title);
    actions?.then((all) => buttons.append(...all.map(button)));
    return element("div", { className: "told" }, words, buttons);
  };

  /** @type {(file: BookFile, at: number) => Promise<import("@codemirror/view").Tooltip | null>} */
  #hover = async (file, at) => {
    const hover = await this.#ask("hover", file, at);
    const { from, to } = hover?.range ? placeOf(file.state.doc, hover.range) : { from: at, to: at };
    return hover && { pos: from, end: to, create: () => ({ dom: this.#card(hover.contents.value) }) };
  };

  /** @type {(file: BookFile, at: number) => import("@codemirror/view").Tooltip | null} */
  #hoverOverWord = (file, at) => {
    const word = misspeltAt(file.state, at);
    const create = () => ({ dom: this.#card("The dictionary lacks this word.", this.#spellings(file, at)) });
    return word ? { pos: word.from, end: word.to, create } : null;
  };

  /** @type {(file: BookFile, at: number) => Promise<void>} */
  #follow = async (file, at) => {
    const found = await this.#ask("definition", file, at);
    const target = found && this.book.fileAt(found.uri);
    if (target) this.book.goTo(target, { from: placeOf(target.state.doc, found.range).to }, { y: "start" });
  };

  /**
   * @param {BookFile} file
   * @param {import("@codemirror/autocomplete").CompletionContext} context
   */
  async #complete(file, context) {
    // A reply about an older text is dropped, so each keystroke must end this question and bring a new one.
    context.addEventListener("abort", () => {}, { onDocChange: true });
    const line = context.state.doc.lineAt(context.pos);
    // Prose is not worth a question.
    const isMarkup = /(\[|\]\(#?|-> ?|^::: |^\s*|: )[\p{L}\p{N}_-]*$|\{[^}]*$/u.test(
      line.text.slice(0, context.pos - line.from),
    );
    const list =
      context.explicit || (isMarkup && context.pos > line.from)
        ? await this.#ask("completion", file, context.pos)
        : null;
    /** @type {{ label: string, detail: string, textEdit: { range: any, newText: string } }[]} */
    const items = list?.items ?? [];
    if (!items.length) return null;
    return {
      from: placeOf(context.state.doc, items[0].textEdit.range).from,
      options: items.map(({ label, detail, textEdit }) => ({ label, detail, apply: textEdit.newText })),
      validFor: /^[\p{L}\p{N}_-]*$/u,
    };
  }

  /** @param {BookFile} file */
  #underline(file) {
    const { version } = file;
    const diagnostics = (this.client.problems.get(file.uri) ?? []).map(({ range, severity, message }) => {
      const { from, to } = placeOf(file.state.doc, range);
      const renderMessage = () =>
        this.#card(message, file.version === version ? this.#fixes(file, from, to) : undefined);
      return { from, to, severity: severities[severity - 1], message, renderMessage };
    });
    file.dispatch(setDiagnostics(file.state, diagnostics));
  }
}
