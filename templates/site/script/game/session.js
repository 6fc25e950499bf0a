// A stay in one section. All of it follows from the sheet on arriving and the reader's moves, so only those are saved,
// and a reload plays them again with the same dice. It knows no browser.
import { evaluate } from "./amount.js";
import { outcomeOf } from "./outcome.js";
import { openParcels } from "./parcel.js";
import { castDie, sheetFrom, wholeOf } from "./sheet.js";
import { Visit } from "./visit.js";

const mostRounds = 1000;

export class Session {
  /** @type {number[]} faces that the author wants next */
  forced = [];
  /** @type {import("./visit.js").Happening[]} how the scores were rolled */
  beginnings = [];
  /** @type {import("./sheet.js").Outcome | undefined} of the book's free dice */
  lastCast;
  /** The round of a fight that the reader has called for. */
  called = 0;

  /**
   * @param {import("./data.js").Game} game
   * @param {import("./data.js").Scene} scene
   * @param {unknown} sheet
   * @param {string[]} moves
   * @param {string} against the book's word
   */
  constructor(game, scene, sheet, moves, against) {
    this.against = against;
    this.sheet = sheetFrom(sheet);
    ({ game, scene, parcel: this.sheet.parcel } = openParcels(game, scene, this.sheet.parcel));
    this.game = game;
    Object.assign(this.sheet.forms, scene.forms);
    /** @type {import("./data.js").Names} */
    this.names = Object.assign(Object.create(null), this.sheet.names, scene.names, game.names);
    this.visit = new Visit(game, scene, this.sheet.values, (sides) => {
      const face = castDie(this.sheet, sides);
      return Math.min(this.forced.shift() ?? face, sides);
    });
    this.completeHero();
    this.settle();
    // After a new edition, a move may no longer fit.
    this.moves = moves.filter((move) => this.play(move));
  }

  /** Gives the hero the scores that the sheet lacks: all at first, and later those that a new edition adds. */
  completeHero() {
    const { visit } = this;
    const { values } = visit;
    const fresh = !values["@"];
    values["@"] = 1; // the hero has been made
    for (const id of Object.keys(values))
      if (!"+#@".includes(id[0]) && !this.game.variables.some((each) => each.id === id && each.kind !== "foe"))
        delete values[id];
    for (const [id, amount] of this.game.beginnings) {
      const isScore = id[0] !== "+";
      /** @type {import("./amount.js").Part[]} */
      const working = [];
      if (isScore ? !(id in values) : fresh) values[id] = evaluate(amount, visit, working);
      if (isScore) visit.assign(`${id}.start`, values[`${id}.start`] ?? values[id]);
      if (isScore && working.length) this.beginnings.push({ id, value: values[id], change: 0, working });
    }
  }

  /** Goes on to where the reader is wanted: to decide, to roll, or to call for the next round. */
  settle() {
    const { visit } = this;
    visit.advance((step) =>
      step.do === "pause"
        ? !visit.fight
        : Boolean(visit.fight) &&
          step.do === "stand" &&
          step.rule === visit.fight?.rule &&
          this.called !== visit.fight?.round,
    );
  }

  /** @param {string} action */
  act(action) {
    const { visit } = this;
    if (!visit.actions().includes(action)) return false;
    if (action === "on") this.called = visit.fight?.round ?? 0;
    visit.act(action);
    this.settle();
    if (!visit.fight) this.called = 0;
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
   * A correction by hand. It sends no one anywhere, and can take back a death.
   * @param {string} id
   * @param {number} value
   * @param {string} name
   */
  correct(id, value, name) {
    const { visit } = this;
    if (name) this.names[id] ??= [name];
    visit.assign(id, value);
    if (visit.leaving?.zero && visit.values[visit.leaving.zero] > 0) visit.leaving = undefined;
    else visit.at = visit.step.again ?? visit.at;
    this.settle();
  }

  /** @param {number} index among the book's free dice */
  cast(index) {
    const [count, sides] = this.game.dice[index];
    /** @type {import("./amount.js").Part[]} */
    const working = [];
    const value = evaluate(["dice", sides, count], this.visit, working);
    this.lastCast = outcomeOf({ id: "~", value, change: 0, working }, undefined, this.against);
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
      if (kind === "set") this.correct(String(first), wholeOf(second), String(third ?? ""));
      else if (kind === "write") this.sheet.writing[first] = String(second);
      else if (kind === "cast") this.cast(first);
      else if (kind === "force") this.forced = [...first].map((face) => Math.max(1, wholeOf(face)));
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
   * The sheet for the next section.
   * @param {number} told how many happenings the reader has seen
   * @returns {import("./sheet.js").Sheet}
   */
  departure(told = this.visit.happenings.length) {
    const lasting = Object.entries(this.sheet.values).filter(
      ([id, value]) => !"~^".includes(id[0]) && (value || !"+#@".includes(id[0])),
    );
    const found = lasting.flatMap(([id]) =>
      id in this.names && !(id in this.game.names) ? [[id, this.names[id]]] : [],
    );
    return {
      ...this.sheet,
      values: Object.fromEntries(lasting),
      names: Object.fromEntries(found),
      news: this.visit.happenings.slice(told).map((each) => this.outcome(each)),
    };
  }
}
