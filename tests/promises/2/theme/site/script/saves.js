// All that a reader has saved of one book. It knows no browser: it is given a storage, or none, and carries in memory
// whatever that cannot hold.
import { checked, merge, progressOf, saveFormat } from "./playthrough.js";

/**
 * @typedef {import("./playthrough.js").Playthrough} Playthrough
 * @typedef {{ getItem(key: string): string | null, setItem(key: string, value: string): void, removeItem(key: string): void }} Shelf
 */

export class Saves {
  /**
   * @param {string} book its mark
   * @param {Shelf | null} storage whose own keys are those of its items, as with localStorage
   * @param {Record<string, string>} carried what the storage lacks, by key; it is changed in place
   * @param {(phrase: string) => void} tell
   */
  constructor(book, storage, carried, tell) {
    this.book = book;
    this.storage = storage;
    this.carried = carried;
    this.tell = tell;
    this.playKey = `tabook:${book}:play:`;
    this.endingKey = `tabook:${book}:ending:`;
  }

  /** @param {string} key */
  get(key) {
    return this.carried[key] ?? this.storage?.getItem(key) ?? null;
  }

  /**
   * @param {string} key
   * @param {string} value
   */
  set(key, value) {
    this.carried[key] = value;
    try {
      this.storage?.setItem(key, value);
      if (this.storage) delete this.carried[key];
    } catch {
      this.tell("cannot-save");
    }
  }

  /** @param {string} prefix */
  keysAfter(prefix) {
    const keys = new Set([...Object.keys(this.storage ?? {}), ...Object.keys(this.carried)]);
    return [...keys].filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
  }

  /**
   * A save that cannot be read, such as one of a later format, is left as it is.
   * @param {string} id
   */
  read(id) {
    const texts = [this.storage?.getItem(this.playKey + id), this.carried[this.playKey + id]];
    const copies = texts.flatMap((text) => {
      try {
        if (!text) return [];
        const play = checked(JSON.parse(text), this.book, Date.now());
        if (play) return [{ ...play, id }];
      } catch {
        // said below
      }
      this.tell("damaged-save");
      return [];
    });
    return copies.length > 0 ? copies.reduce(merge) : null;
  }

  /** The most recent first. */
  list() {
    return this.keysAfter(this.playKey)
      .flatMap((id) => this.read(id) ?? [])
      .sort((a, b) => b.updated - a.updated);
  }

  /**
   * Adds to what is saved, and returns all of that.
   * @param {Playthrough} play
   */
  write(play) {
    const whole = merge(this.read(play.id) ?? play, play);
    this.set(this.playKey + play.id, JSON.stringify(whole));
    return whole;
  }

  /**
   * Deletes a playthrough as the reader saw it. One that has been played on since is kept.
   * @param {Playthrough} seen
   */
  delete(seen) {
    if (progressOf(this.read(seen.id) ?? seen) !== progressOf(seen)) return false;
    delete this.carried[this.playKey + seen.id];
    this.storage?.removeItem(this.playKey + seen.id);
    return true;
  }

  /** Each found ending's page, with its mark. Format 1 has "1" for that. */
  endings() {
    return Object.fromEntries(
      this.keysAfter(this.endingKey).map((page) => [page, this.get(this.endingKey + page) ?? "1"]),
    );
  }

  /**
   * @param {string} page
   * @param {string} mark
   */
  addEnding(page, mark) {
    this.set(this.endingKey + page, mark);
  }

  export() {
    const marks = this.endings();
    return JSON.stringify(
      { format: saveFormat, book: this.book, playthroughs: this.list(), endings: Object.keys(marks), marks },
      null,
      1,
    );
  }

  /**
   * Adds what an exported file holds. Returns the phrase that says how it went.
   * @param {string} text
   */
  import(text) {
    const progress = () => JSON.stringify([this.list().map(progressOf).sort(), Object.keys(this.endings()).sort()]);
    const before = progress();
    try {
      const file = JSON.parse(text);
      if (typeof file.book === "string" && file.book !== this.book) return "import-other";
      /** @type {(Playthrough | null)[]} */
      const plays = file.playthroughs.map((/** @type {unknown} */ each) => checked(each, this.book, Date.now()));
      /** @type {string[]} */
      const endings = file.endings.filter((/** @type {string} */ page) => /^[\w.-]+\.html$/.test(page));
      if (![1, saveFormat].includes(file.format) || plays.includes(null)) return "import-bad";
      for (const play of plays) if (play) this.write(play);
      for (const page of endings) if (!this.endings()[page]) this.addEnding(page, String(file.marks?.[page] ?? 1));
    } catch {
      return "import-bad";
    }
    return progress() === before ? "import-known" : "imported";
  }
}
