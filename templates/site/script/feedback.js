// What a draft keeps for its author: the sections that a playtester has seen, their comments and their name. Each has a
// key of its own, so that two tabs never write over each other. It knows no browser; docs/data.md has the format.

/**
 * @typedef {object} Sighting
 * @property {string} section a mark that outlasts the page's name
 * @property {string} label
 *
 * @typedef {Sighting & { id: string, text: string, draft: string, time: number, tester?: string }} TesterComment
 *   It has a `tester` only if it was imported.
 */

/**
 * Half of a character would make the exported file unreadable.
 * @param {unknown} value
 */
const wholeText = (value) => (typeof value === "string" ? value.replace(/\p{Cs}/gu, "\ufffd") : "");

/** @type {(saved: any) => Sighting} */
const soundSighting = (saved) => ({ section: wholeText(saved?.section), label: wholeText(saved?.label) });

/** @type {(saved: any) => TesterComment} */
const soundComment = (saved) => ({
  id: wholeText(saved?.id),
  ...soundSighting(saved),
  text: wholeText(saved?.text).trim(),
  draft: wholeText(saved?.draft),
  time: Number(saved?.time) || 0,
  tester: wholeText(saved?.tester) || undefined,
});

export class Feedback {
  /** @param {import("./saves.js").Saves} saves */
  constructor(saves) {
    this.saves = saves;
    this.prefix = `tabook:${saves.book}:draft:`;
  }

  /**
   * @param {string} kind
   * @returns {[string, unknown][]}
   */
  stored(kind) {
    return this.saves.keysAfter(`${this.prefix}${kind}:`).flatMap((name) => {
      try {
        return [[name, JSON.parse(this.saves.get(`${this.prefix}${kind}:${name}`) ?? "")]];
      } catch {
        return [];
      }
    });
  }

  get tester() {
    return wholeText(this.saves.get(`${this.prefix}tester`)).trim();
  }

  set tester(name) {
    this.saves.set(`${this.prefix}tester`, name);
  }

  /**
   * @param {string} page
   * @param {Sighting} sighting
   */
  see(page, sighting) {
    this.saves.set(`${this.prefix}page:${page}`, JSON.stringify(sighting));
  }

  /** The oldest first. */
  comments() {
    return this.stored("comment")
      .map(([, saved]) => soundComment(saved))
      .filter(({ text }) => text)
      .sort((a, b) => a.time - b.time);
  }

  /**
   * One without text is deleted, and an import does not bring it back.
   * @param {TesterComment} comment
   */
  keep(comment) {
    this.saves.set(`${this.prefix}comment:${comment.id}`, JSON.stringify(comment));
  }

  /** What an exported save gains. */
  whole() {
    const pages = Object.fromEntries(this.stored("page").map(([page, saved]) => [page, soundSighting(saved)]));
    return { tester: this.tester, pages, comments: this.comments() };
  }

  /**
   * Adds that part of an imported save. Returns whether it had a new comment.
   * @param {any} whole
   */
  add(whole) {
    for (const [page, saved] of Object.entries(whole?.pages ?? {})) this.see(page, soundSighting(saved));
    const known = new Set(this.stored("comment").map(([id]) => id));
    const added = Object.values(whole?.comments ?? {})
      .map((saved) => soundComment({ tester: whole.tester, ...saved }))
      .filter(({ id, text }) => text && !known.has(id));
    for (const comment of added) this.keep(comment);
    return added.length > 0;
  }
}
