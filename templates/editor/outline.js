// The list of sections, with their numbers, words and problems; and which of them the cursor is in.
import { countOf, element, find } from "./dom.js";
import { offsetOf, positionOf } from "./language.js";

/**
 * @typedef {object} Passage
 * @property {string} name
 * @property {string} heading
 * @property {boolean} section
 * @property {string} number
 * @property {number} words
 * @property {string} uri
 * @property {number} line
 */

export class Outline {
  /** @type {Passage[]} */
  passages = [];
  /** @type {Passage | undefined} */
  current;
  language = "en";
  /** @type {((passage: Passage) => void)[]} called when the cursor has gone into another passage */
  listeners = [];
  /** Called when the passages have been read anew. */
  onRefresh = () => {};

  /** @type {HTMLElement} */
  #list = find("#outline ul");
  /** @type {string[]} what each row shows, so that only those that change are touched */
  #shown = [];
  /** @type {HTMLElement | undefined} */
  #marked;

  /**
   * @param {import("./book.js").Book} book
   * @param {import("./language.js").LanguageClient} client
   */
  constructor(book, client) {
    this.book = book;
    this.client = client;
    client.listeners.push(() => this.#refresh());
    book.on("transaction", (file, transaction) => {
      if (transaction.newDoc.lines !== transaction.startState.doc.lines) this.#shift(file.uri, transaction);
      if (transaction.selection && !transaction.docChanged) this.#follow();
    });
    /** @type {(event: Event) => number} */
    const rowOf = ({ target }) =>
      [...this.#list.children].findIndex((row) => row.contains(/** @type {Node} */ (target)));
    // The rows may have moved by the time that the mouse is let go.
    this.#list.onmousedown = (event) => {
      if (event.button !== 0 || rowOf(event) < 0) return;
      event.preventDefault(); // or the row would take the focus from the text
      this.open(this.passages[rowOf(event)]);
    };
    this.#list.onclick = (event) => {
      const isByKey = event.detail === 0;
      if (isByKey) this.open(this.passages[rowOf(event)]);
    };
    this.#list.onkeydown = (event) => {
      const step = event.key === "ArrowDown" ? 1 : event.key === "ArrowUp" ? -1 : 0;
      if (!step) return;
      event.preventDefault();
      this.#button(rowOf(event) + step)?.focus();
    };
  }

  /**
   * Puts the cursor at the start of its text.
   * @param {Passage | undefined} passage
   */
  open(passage, focus = true) {
    const file = passage && this.book.fileAt(passage.uri);
    if (!passage || !file) return;
    const { doc } = file.state;
    const [heading, blank, first] = [1, 2, 3].map((step) => doc.line(Math.min(passage.line + step, doc.lines)));
    const hasText = !blank.length && !first.text.startsWith("#");
    this.book.goTo(file, { from: hasText ? first.from : heading.to }, { focus, y: "start" });
  }

  /** @type {(uri: string, line: number) => Passage | undefined} */
  passageAt = (uri, line) => this.passages.findLast((each) => each.uri === uri && each.line <= line);

  /** @type {(at: number) => HTMLElement | undefined} */
  #button = (at) => /** @type {HTMLElement} */ (this.#list.children[at]?.firstElementChild);

  /**
   * Moves a file's passages with their headings, until the server has read it anew.
   * @param {string} uri
   * @param {import("@codemirror/state").Transaction} transaction
   */
  #shift(uri, { startState, changes, newDoc }) {
    for (const passage of this.passages.filter((each) => each.uri === uri)) {
      const before = offsetOf(startState.doc, { line: passage.line, character: 0 });
      passage.line = positionOf(newDoc, changes.mapPos(before, 1)).line;
    }
  }

  async #refresh() {
    const outline = await this.client.request("tabook/outline", this.book.shown);
    if (!outline) return;
    const isFirst = !this.passages.length;
    this.passages = outline.passages;
    this.language = outline.lang;
    find("#title").textContent = outline.title;
    document.title = `${outline.title} · tabook`;
    const sections = this.passages.filter((each) => each.section);
    const words = this.passages.reduce((sum, each) => sum + each.words, 0);
    find("#total").textContent = `${countOf(sections.length, "section")}, ${countOf(words, "word")}`;
    this.#draw();
    this.onRefresh();
    if (isFirst && this.book.shown.version === 0 && this.book.view.state.selection.main.head === 0)
      this.open(sections[0], !find("dialog[open]"));
    this.#follow();
  }

  #draw() {
    /** @type {Map<Passage | undefined, number>} */
    const worst = new Map();
    for (const [uri, problems] of this.client.problems)
      for (const { range, severity } of problems.slice(0, 1000)) {
        const passage = this.passageAt(uri, range.start.line);
        worst.set(passage, Math.min(severity, worst.get(passage) ?? severity));
      }
    for (const [at, passage] of this.passages.entries()) {
      const trouble = ["", "error", "warning", ""][worst.get(passage) ?? 0];
      const cells = [passage.number, passage.heading || "(before the first heading)", `${passage.words}`];
      const className = `${passage.section ? "" : "matter"} ${trouble}`;
      if (this.#shown[at] === cells + className) continue;
      this.#shown[at] = cells + className;
      if (!this.#button(at)) this.#list.append(element("li", {}, element("button", { tabIndex: at ? -1 : 0 })));
      const title = `${countOf(passage.words, "word")}${trouble && ", and a problem"}`;
      Object.assign(this.#button(at) ?? {}, { className, title });
      this.#button(at)?.replaceChildren(...cells.map((cell) => element("span", {}, cell)));
    }
    while (this.#list.children.length > this.passages.length) this.#list.lastChild?.remove();
    this.#shown.length = this.passages.length;
  }

  #follow() {
    const { doc, selection } = this.book.shown.state;
    const before = this.current;
    this.current = this.passageAt(this.book.shown.uri, doc.lineAt(selection.main.head).number - 1);
    const button = this.current && this.#button(this.passages.indexOf(this.current));
    if (button && button !== this.#marked) {
      Object.assign(this.#marked ?? this.#button(0) ?? {}, { ariaCurrent: null, tabIndex: -1 });
      this.#marked = Object.assign(button, { ariaCurrent: "true", tabIndex: 0 });
      button.scrollIntoView({ block: "nearest" });
    }
    if (this.current && this.current.name !== before?.name)
      for (const listener of this.listeners) listener(this.current);
  }
}
