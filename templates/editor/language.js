// The client of tabook's language server. Messages go in batches, one batch at a time.
import { ChangeSet } from "@codemirror/state";
import { post, Refusal } from "./server.js";

/**
 * @typedef {import("./file.js").BookFile} BookFile
 * @typedef {import("@codemirror/state").Text} Text
 * @typedef {{ line: number, character: number }} Position
 * @typedef {{ start: Position, end: Position }} Range
 * @typedef {{ range: Range, severity: number, message: string, code?: string, data?: { fix: string } }} Problem
 */

/** @type {(doc: Text, offset: number) => Position} */
export function positionOf(doc, offset) {
  const line = doc.lineAt(offset);
  return { line: line.number - 1, character: offset - line.from };
}

/** @type {(doc: Text, from: number, to: number) => Range} */
export const rangeOf = (doc, from, to) => ({ start: positionOf(doc, from), end: positionOf(doc, to) });

/** @type {(doc: Text, position: Position) => number} */
export function offsetOf(doc, { line, character }) {
  if (line >= doc.lines) return doc.length;
  return Math.min(doc.line(line + 1).from + character, doc.line(line + 1).to);
}

/** @type {(doc: Text, range: Range) => { from: number, to: number }} */
export const placeOf = (doc, { start, end }) => ({ from: offsetOf(doc, start), to: offsetOf(doc, end) });

export class LanguageClient {
  /** @type {Map<string, Problem[]>} by URI */
  problems = new Map();
  /** @type {(() => void)[]} called when the server has read the text as it stands */
  listeners = [];

  #session = crypto.randomUUID();
  /** @type {Map<BookFile, { doc: Text, changes: ChangeSet }>} what the server has, and what has changed since */
  #told = new Map();
  #isBegun = false;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #timer = 0;

  /** @param {import("./book.js").Book} book */
  constructor(book) {
    this.book = book;
    const later = () => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#exchange(() => []).catch(() => {}), book.pauseOf(50));
    };
    book.on("transaction", (file, { docChanged, changes }) => {
      if (!docChanged) return;
      const told = this.#told.get(file);
      if (told) told.changes = told.changes.compose(changes);
      later();
    });
    book.on("files", later);
    book.on("listing", () => void (this.#isBegun || later()));
  }

  /**
   * Gives null if the text has changed meanwhile, or the server is away. It rejects if the server refuses.
   * @param {string} method
   * @param {BookFile} file
   * @param {object} [params]
   * @returns {Promise<any>}
   */
  async request(method, file, params = {}) {
    const { version } = file;
    const message = { id: 1, method, params: { textDocument: { uri: file.uri }, ...params } };
    const replies = await this.#exchange(() => (file.version === version ? [message] : [])).catch(() => []);
    const reply = replies.find(({ id }) => id === 1);
    if (reply?.error) throw new Error(reply.error.message);
    return file.version === version ? (reply?.result ?? null) : null;
  }

  /** Has the book read anew, as its lock or its pictures have changed. */
  reread() {
    return this.#exchange(() => [{ method: "workspace/didChangeWatchedFiles", params: { changes: [] } }]).catch(
      () => {},
    );
  }

  /** @param {{ changes: Record<string, { range: Range, newText: string }[]> }} edit */
  applyEdit({ changes }) {
    for (const [uri, edits] of Object.entries(changes)) {
      const file = this.book.fileAt(uri);
      file?.dispatch({
        changes: edits.map(({ range, newText }) => ({ ...placeOf(file.state.doc, range), insert: newText })),
      });
    }
  }

  /** The notifications that bring the server up to date. */
  #updates() {
    const messages = [];
    for (const file of this.#told.keys()) {
      if (this.book.files.includes(file)) continue;
      this.#told.delete(file);
      messages.push({ method: "textDocument/didClose", params: { textDocument: { uri: file.uri } } });
    }
    for (const file of this.book.files) {
      const { uri, version, state } = file;
      const told = this.#told.get(file);
      /** @type {object[]} */
      const contentChanges = [];
      told?.changes.iterChanges((from, to, _from, _to, text) =>
        contentChanges.unshift({ range: rangeOf(told.doc, from, to), text: text.toString() }),
      );
      if (!told)
        messages.push({
          method: "textDocument/didOpen",
          params: { textDocument: { uri, version, text: state.doc.toString() } },
        });
      else if (contentChanges.length)
        messages.push({ method: "textDocument/didChange", params: { textDocument: { uri, version }, contentChanges } });
      this.#told.set(file, { doc: state.doc, changes: ChangeSet.empty(state.doc.length) });
    }
    return messages;
  }

  /**
   * @param {() => object[]} more to send, once it is this batch's turn
   * @returns {Promise<any[]>}
   */
  #exchange(more) {
    const send = async () => {
      const messages = [...this.#updates(), ...more()];
      if (!messages.length) return [];
      const { version } = this.book;
      const parameters = { session: this.#session, first: this.#isBegun ? "" : "true" };
      /** @type {any[]} */
      const replies = await post("lsp", parameters, JSON.stringify(messages)).catch((error) => {
        this.#isBegun = false;
        this.#told.clear();
        throw error;
      });
      this.#isBegun = true;
      const news = replies.filter(({ method }) => method === "textDocument/publishDiagnostics");
      for (const { params } of news) this.problems.set(params.uri, params.diagnostics);
      if (news.length && version === this.book.version) for (const listener of this.listeners) listener();
      return replies;
    };
    const hasEnded = (/** @type {unknown} */ error) => error instanceof Refusal && error.status === 410;
    const done = this.#queue.then(() => send().catch((error) => (hasEnded(error) ? send() : Promise.reject(error))));
    this.#queue = done.catch(() => {});
    return done;
  }
}
