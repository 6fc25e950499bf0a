// One of the book's files: its text in the editor, and how that is kept in step with the disk.
import { ChangeSet, EditorState, Text, Transaction } from "@codemirror/state";
import { settleClash } from "./clash.js";
import { keepBase, keepDraft, takeOrphans } from "./drafts.js";
import { changesBetween, merge } from "./merge.js";
import { get, post, Refusal } from "./server.js";

/** @type {(text: string) => Text} */
export const textOf = (text) => Text.of(text.split("\n"));

export class BookFile {
  /** Whether the browser holds all that the disk does not. */
  isKept = true;
  /** How many times the text has changed. */
  version = 0;
  /** @type {(spec: import("@codemirror/state").TransactionSpec) => void} */
  dispatch = (spec) => this.apply(this.state.update(spec));

  /** @type {{ text: Text, changes: ChangeSet, since: ChangeSet } | undefined} a save that has had no answer */
  #sent;
  #queue = Promise.resolve();

  /**
   * @param {{ name: string, uri: string }} listed
   * @param {{ text: string, digest: string }} disk
   * @param {(file: BookFile) => import("@codemirror/state").Extension} extensions
   * @param {(file: BookFile, transaction: Transaction) => void} onTransaction
   */
  constructor({ name, uri }, disk, extensions, onTransaction) {
    this.name = name;
    this.uri = uri;
    this.onTransaction = onTransaction;
    this.state = EditorState.create({ doc: textOf(disk.text), extensions: extensions(this) });
    /** What the disk held when it was last seen. */
    this.base = this.state.doc;
    this.digest = disk.digest;
    /** From the base to the text. */
    this.unsaved = ChangeSet.empty(this.base.length);
    this.#rebase(disk, this.base, this.unsaved);
  }

  /** @param {Transaction} transaction */
  apply(transaction) {
    this.state = transaction.state;
    if (transaction.docChanged) {
      this.version++;
      this.unsaved = this.unsaved.compose(transaction.changes);
      if (this.#sent) this.#sent.since = this.#sent.since.compose(transaction.changes);
      this.#keep();
    }
    this.onTransaction(this, transaction);
  }

  /**
   * Takes in what others have changed, and saves. It rejects if that cannot be done now.
   * @param {boolean} [mayHaveChanged] on the disk
   */
  settle(mayHaveChanged = false) {
    const done = this.#queue.then(async () => {
      if (mayHaveChanged || this.#sent) await this.#takeDisk();
      await takeOrphans(this.uri, (draft, base) => this.#adopt(draft, base));
      while (!this.unsaved.empty && !(await this.#save())) await this.#takeDisk();
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  #keep() {
    const draft = { file: this.uri, digest: this.digest, changes: this.unsaved, sent: this.#sent?.changes };
    this.isKept = keepDraft(this.uri, this.unsaved.empty ? undefined : draft);
  }

  /**
   * @param {{ text: string, digest: string }} disk
   * @param {Text} base the same text
   * @param {ChangeSet} unsaved
   */
  #rebase({ text, digest }, base, unsaved) {
    Object.assign(this, { base, digest, unsaved });
    this.#sent = undefined;
    this.#keep();
    keepBase(this.uri, digest, text).catch(() => (this.isKept = false));
  }

  /** Returns false if the file has changed meanwhile. */
  async #save() {
    const { doc } = this.state;
    const text = doc.toString();
    const sent = (this.#sent = { text: doc, changes: this.unsaved, since: ChangeSet.empty(doc.length) });
    this.#keep();
    try {
      const { digest } = await post("save", { file: this.name, base: this.digest }, text);
      this.#rebase({ text, digest }, doc, sent.since);
      return true;
    } catch (error) {
      if (error instanceof Refusal && error.status === 409) return false;
      throw error;
    }
  }

  async #takeDisk() {
    const disk = await get("text", { file: this.name });
    if (disk.digest === this.digest) return;
    // A file that is gone is written again once the author types in it.
    if (!disk.digest) return this.#rebase({ text: this.base.toString(), digest: "" }, this.base, this.unsaved);
    const theirs = textOf(disk.text);
    if (this.#sent?.text.eq(theirs)) return this.#rebase(disk, theirs, this.#sent.since);
    await this.#takeIn(this.base, theirs, "In another program or tab");
    this.#rebase(disk, theirs, changesBetween(theirs, this.state.doc));
  }

  /**
   * @param {import("./drafts.js").Draft} draft
   * @param {string | undefined} kept the text that it began from
   */
  async #adopt({ digest, changes, sent }, kept) {
    const typed = ChangeSet.fromJSON(changes);
    const base = kept !== undefined ? textOf(kept) : digest === this.digest ? this.base : undefined;
    if (base?.length === typed.length) {
      const wasSaved = sent && ChangeSet.fromJSON(sent).apply(base).eq(this.base);
      return this.#takeIn(wasSaved ? this.base : base, typed.apply(base), "In a tab that was closed before it saved");
    }
    // Their places are not known, but the words are.
    let words = "";
    typed.iterChanges((_from, _to, _fromNow, _toNow, inserted) => (words += `${inserted}\n`));
    const insert = `\n<!-- Typed in a tab that was closed before it saved:\n${words.replaceAll("-->", "-- >")}-->\n`;
    if (words.trim()) this.dispatch({ changes: { from: this.state.doc.length, insert } });
  }

  /**
   * @param {Text} base
   * @param {Text} theirs
   * @param {string} where
   */
  async #takeIn(base, theirs, where) {
    let mine = this.state.doc;
    let plan = merge(base, mine, theirs);
    if (plan.clashes.length) {
      for (const text of [theirs, mine]) await post("keep", { file: this.name }, text.toString());
      plan = merge(base, (mine = this.state.doc), theirs);
    }
    for (const clash of plan.clashes) plan.changes.push({ ...clash, insert: await settleClash(clash, where) });
    // The text has moved on while the question waited.
    if (this.state.doc !== mine) return void (await this.#takeIn(base, theirs, where));
    this.dispatch({ changes: plan.changes, annotations: Transaction.addToHistory.of(false) });
  }
}
