// The open book: its files, the one that is shown, and saving them by itself.
import { EditorView } from "@codemirror/view";
import { BookFile } from "./file.js";
import { get } from "./server.js";

/**
 * @typedef {{ path: string, preview: string, files: { name: string, uri: string, digest: string }[] }} Listing
 * @typedef {import("@codemirror/state").Transaction} Transaction
 * @typedef {object} Events
 * @property {[BookFile, Transaction]} transaction
 * @property {[]} files some have come or gone, or another is shown
 * @property {[Listing]} listing the server has answered
 * @property {[]} saving more or less is saved
 */

const rest = 1000; // ms between looks at the disk

export class Book {
  /** @type {BookFile[]} */
  files = [];
  /** @type {string | undefined} */
  path;
  /** @type {Error | undefined} why the last attempt to save has failed */
  trouble;
  /** @type {(file: BookFile) => import("@codemirror/state").Extension} */
  extensions = () => [];

  /** @type {Record<string, Function[]>} */
  #listeners = {};
  /** @type {BookFile | undefined} */
  #shown;
  #timer = 0;

  /** @param {HTMLElement} parent */
  constructor(parent) {
    this.view = new EditorView({
      parent,
      dispatchTransactions: (transactions) => {
        this.view.update(transactions);
        for (const transaction of transactions) this.#shown?.apply(transaction);
      },
    });
  }

  get shown() {
    return this.#shown ?? this.files[0];
  }

  /**
   * How long after a keystroke to begin some work. The work grows with the book, and must not get in the way of typing.
   * @param {number} least in ms, for a book of the usual length
   */
  pauseOf(least) {
    const usual = 500_000;
    return least * Math.max(1, this.files.reduce((sum, file) => sum + file.state.doc.length, 0) / usual);
  }

  /** Another one after each change to any of its files. */
  get version() {
    return this.files.map((file) => file.version).join();
  }

  get isSaved() {
    return this.files.every((file) => file.unsaved.empty);
  }

  /** @type {<Name extends keyof Events>(name: Name, listener: (...facts: Events[Name]) => void) => void} */
  on = (name, listener) => void (this.#listeners[name] ??= []).push(listener);

  /** @type {<Name extends keyof Events>(name: Name, ...facts: Events[Name]) => void} */
  #tell = (name, ...facts) => this.#listeners[name]?.forEach((listener) => listener(...facts));

  /** @param {string} uri */
  fileAt = (uri) => this.files.find((file) => file.uri === uri);

  /** @param {BookFile} file */
  show(file) {
    const before = this.#shown;
    if (file === before) return;
    if (before) before.dispatch = (spec) => before.apply(before.state.update(spec));
    this.#shown = file;
    this.view.setState(file.state);
    file.dispatch = (spec) => this.view.dispatch(spec);
    this.#tell("files");
  }

  /**
   * @param {BookFile} file
   * @param {{ from: number, to?: number }} place
   * @param {{ focus?: boolean, y?: "start" | "center" }} [manner]
   */
  goTo(file, { from, to = from }, { focus = true, y = "center" } = {}) {
    this.show(file);
    file.dispatch({
      selection: { anchor: from, head: to },
      effects: EditorView.scrollIntoView(from, { y, yMargin: y === "start" ? 100 : 0 }),
    });
    if (focus) this.view.focus();
  }

  /**
   * Brings the page and the disk into step. It rejects if that cannot be done now.
   * @param {boolean} [withDisk] whether to look for changes there too
   */
  async settle(withDisk = true) {
    try {
      /** @type {Listing | undefined} */
      const listing = withDisk ? (await get("state")).book : undefined;
      if (listing) await this.#list(listing);
      const digests = new Map(listing?.files.map(({ uri, digest }) => [uri, digest]));
      const files = withDisk ? this.files : this.files.filter((file) => !file.unsaved.empty);
      await Promise.all(files.map((file) => file.settle(withDisk && digests.get(file.uri) !== file.digest)));
      this.trouble = undefined;
    } catch (error) {
      this.trouble = /** @type {Error} */ (error);
      throw error;
    } finally {
      this.#tell("saving");
    }
  }

  /** For as long as the page lives. */
  async watch() {
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, rest));
      await this.settle().catch(() => {});
    }
  }

  /** @param {Listing} listing */
  async #list(listing) {
    this.path ??= listing.path;
    if (listing.path !== this.path) throw new Error("tabook has another book open now.");
    const listed = new Set(listing.files.map(({ uri }) => uri));
    const before = this.files;
    for (const each of listing.files.filter(({ uri }) => !this.fileAt(uri))) {
      const disk = await get("text", { file: each.name });
      if (this.fileAt(each.uri)) continue;
      this.files = [...this.files, new BookFile(each, disk, this.extensions, (...facts) => this.#changed(...facts))];
    }
    const staying = this.files.filter((file) => listed.has(file.uri) || !file.unsaved.empty || file === this.#shown);
    if (staying.length < this.files.length) this.files = staying;
    if (this.files !== before) this.#tell("files");
    this.#tell("listing", listing);
  }

  /**
   * @param {BookFile} file
   * @param {Transaction} transaction
   */
  #changed(file, transaction) {
    this.#tell("transaction", file, transaction);
    if (!transaction.docChanged) return;
    this.#tell("saving");
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.settle(false).catch(() => {}), this.pauseOf(120));
  }
}
