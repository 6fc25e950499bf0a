// A stay in one section: the sheet as it now is, how far the reader has come, and the moves that they can make. It knows
// no browser, and stay.js saves it.
import { evaluate } from "./amount.js";
import { outcomeOf } from "./outcome.js";
import { openParcels } from "./parcel.js";
import { castDie, sheetFrom, wholeOf } from "./sheet.js";
import { Visit } from "./visit.js";

/** @typedef {Partial<Pick<Visit, "at" | "leaving" | "fight" | "happenings" | "shown" | "passed" | "detours">>} Progress */

const mostRounds = 1000;

/** @param {string} id */
export const isPassing = (id) => "~^".includes(id[0]);

/**
 * The values that a reader takes on to the next section.
 * @param {import("./data.js").Values} values
 */
export const lastingIn = (values) =>
  Object.fromEntries(
    Object.entries(values).filter(([id, value]) => !isPassing(id) && (value || !"+#@".includes(id[0]))),
  );

export class Session {
  /** @type {number[]} faces that the author wants next */
  forced = [];
  /** @type {import("./visit.js").Happening[]} how the scores were rolled */
  beginnings = [];
  /** @type {import("./visit.js").Happening | undefined} the last roll of the book's free dice */
  freeRoll;
  /** @type {import("./visit.js").Fight | undefined} the round that the reader has called for */
  called;
  /** @type {import("./data.js").Names} */
  names = Object.create(null);

  /**
   * @param {import("./data.js").Game} game
   * @param {import("./data.js").Scene} scene
   * @param {unknown} sheet
   * @param {Progress} progress none at the top of the section
   * @param {string} against the book's word
   */
  constructor(game, scene, sheet, progress, against) {
    this.game = game;
    this.published = { game, scene }; // without what a sheet's parcel adds
    this.against = against;
    this.sheet = sheetFrom(undefined);
    this.visit = new Visit(game, scene, {}, () => 1);
    this.enter(sheet, progress);
  }

  /**
   * Takes the section up with this sheet, in the place of all that has gone before.
   * @param {unknown} sheet
   * @param {Progress} progress
   */
  enter(sheet, progress) {
    this.sheet = sheetFrom(sheet);
    const { game, scene, parcel } = openParcels(this.published.game, this.published.scene, this.sheet.parcel);
    this.game = game;
    this.sheet.parcel = parcel;
    Object.assign(this.sheet.forms, scene.forms);
    Object.assign(this.names, this.sheet.names, scene.names, game.names);
    this.visit = new Visit(game, scene, this.sheet.values, (sides) => {
      const face = castDie(this.sheet, sides);
      return Math.min(this.forced.shift() ?? face, sides);
    });
    Object.assign(this.visit, progress);
    this.sortOutLost();
    this.completeHero();
    this.settle();
  }

  /** Sets aside what this edition has no place for, and gives back what it has a place for again. */
  sortOutLost() {
    const { values, lost } = this.sheet;
    const known = new Set([...this.game.variables.map(({ id }) => id), ...this.game.findable]);
    for (const id of Object.keys({ ...lost, ...values })) {
      if (isPassing(id) || id[0] === "@") continue;
      const [from, to] = known.has(id) ? [lost, values] : [values, lost];
      if (id in from) to[id] = from[id];
      delete from[id];
    }
  }

  /** Gives the hero the scores that the sheet lacks: all at first, and later those that a new edition adds. */
  completeHero() {
    const { visit } = this;
    const { values } = visit;
    const fresh = !values["@"];
    values["@"] = 1; // the hero has been made
    for (const [id, amount] of this.game.beginnings) {
      if (visit.isUnlisted(id)) {
        values[`${id}.start`] ??= 0;
        continue;
      }
      const isScore = id[0] !== "+";
      /** @type {import("./amount.js").Part[]} */
      const working = [];
      if (!(id in values) && (isScore || fresh)) values[id] = evaluate(amount, visit, working);
      if (isScore) visit.assign(`${id}.start`, values[`${id}.start`] ?? values[id]);
      if (isScore && working.length) this.beginnings.push({ id, value: values[id], change: 0, working });
    }
  }

  /** Each round of each fight is an object of its own. */
  isRoundCalled() {
    return this.called === this.visit.fight;
  }

  /** Goes on to where the reader is wanted: to decide, to roll, or to call for the next round. */
  settle() {
    const { visit } = this;
    visit.advance((step) =>
      step.do === "pause"
        ? !visit.fight
        : Boolean(visit.fight) && step.do === "stand" && step.rule === visit.fight?.rule && !this.isRoundCalled(),
    );
  }

  /** @param {string} action */
  act(action) {
    const { visit } = this;
    if (!visit.actions().includes(action)) return false;
    if (action === "on") this.called = visit.fight;
    visit.act(action);
    this.settle();
    if (!visit.fight) this.called = undefined;
    return true;
  }

  fightOut() {
    const { visit } = this;
    const rule = visit.fight?.rule;
    if (!visit.fight) return false;
    for (let i = 0; i < mostRounds && visit.fight?.rule === rule && (this.act("on") || this.act("no")); i++);
    return true;
  }

  /**
   * A correction by hand. A score that runs out by it leads where it always does, and it can take that back.
   * @param {string} id
   * @param {number} value
   * @param {string} name
   */
  correct(id, value, name) {
    const { visit } = this;
    const before = { ...visit.values };
    if (name) this.names[id] ??= [name];
    const spent = visit.assign(id, value);
    if (spent && !visit.scene.ending) {
      // Refused for a reader who is on their way already, which could not be given back to them.
      if (visit.leaving) Object.assign(visit.values, before);
      else visit.leaving = { page: spent.zero, zero: spent.id };
    } else if (visit.leaving?.zero && visit.values[visit.leaving.zero] > 0) visit.leaving = undefined;
    else if (!visit.leaving) visit.at = visit.step.again ?? visit.at;
    this.settle();
  }

  /**
   * Begins the section anew, for the author. A score that has run out is given back its start, and one above its
   * start raises that.
   * @param {Record<string, number>} given
   * @param {import("./data.js").Names} [names] of what no page has given yet
   */
  beginAgain(given, names) {
    const values = Object.fromEntries(Object.entries(given).filter(([id]) => !isPassing(id)));
    for (const { id, zero, max } of this.game.variables) {
      if (typeof max === "string" && values[id] > values[max]) values[max] = values[id];
      if (!zero || !(values[id] <= 0)) continue;
      if (values[`${id}.start`] > 0) values[id] = values[`${id}.start`];
      else for (const each of [id, `${id}.start`]) delete values[each];
    }
    this.enter(
      { ...this.sheet, values: { ...values, "@": 1 }, lost: {}, names: { ...names, ...this.names }, news: [] },
      {},
    );
  }

  /** @param {number} index among the book's free dice */
  cast(index) {
    const [count, sides] = this.game.dice[index];
    /** @type {import("./amount.js").Part[]} */
    const working = [];
    const value = evaluate(["dice", sides, count], this.visit, working);
    this.freeRoll = { id: "~", value, change: 0, working };
  }

  get lastCast() {
    return this.freeRoll && this.outcome(this.freeRoll);
  }

  /**
   * Returns whether the move could be made.
   * @param {string} move a list, as JSON
   */
  play(move) {
    try {
      const [kind, first, second, third] = JSON.parse(move);
      if (kind === "act") return this.act(first);
      if (kind === "fight") return this.fightOut();
      if (kind === "set" && typeof second === "number")
        this.correct(String(first), wholeOf(second), String(third ?? ""));
      else if (kind === "write") this.sheet.writing[first] = String(second);
      else if (kind === "cast") this.cast(first);
      else if (kind === "force") this.forced = [...first].map((face) => Math.max(1, wholeOf(face)));
      else if (kind === "again") this.beginAgain(first, second);
      else return false;
      return true;
    } catch {
      return false;
    }
  }

  /** @param {import("./visit.js").Happening} happening */
  outcome(happening, name = this.names[happening.id]?.[0]) {
    return outcomeOf(happening, name, this.against);
  }

  /**
   * The sheet with these values, and with their names, which another page or edition may not know.
   * @param {import("./data.js").Values} values
   * @returns {import("./sheet.js").Sheet}
   */
  sheetWith(values) {
    const ids = new Set(Object.keys({ ...values, ...this.sheet.lost }));
    // Using a thing may give another, on a page that knows neither.
    for (const held of ids)
      for (const { id } of this.game.uses.find((use) => use.id === held)?.code ?? []) if (id) ids.add(id);
    const named = [...ids].filter((id) => id in this.names && !isPassing(id));
    return { ...this.sheet, values, names: Object.fromEntries(named.map((id) => [id, this.names[id]])) };
  }

  /**
   * The sheet for the next section.
   * @param {number} told how many happenings the reader has seen
   * @returns {import("./sheet.js").Sheet}
   */
  departure(told = this.visit.happenings.length) {
    const news = this.visit.happenings.slice(told).map((each) => this.outcome(each));
    return { ...this.sheetWith(lastingIn(this.sheet.values)), news };
  }
}
