// The sheet of the reader in pencil.mjs.
import assert from "node:assert/strict";
import { castDie } from "../../templates/site/script/game/sheet.js";

/** Does what the first of these patterns says that the words fit. */
function by(words, meanings) {
  const [pattern, meaning] = meanings.find(([each]) => each.test(words)) ?? assert.fail(`not understood: ${words}`);
  return meaning(...words.match(pattern).slice(1));
}

/** What a reader has written down, and what the words of a rule do to it. */
export class Sheet {
  scores = {};
  starts = {};
  held = [];
  visited = [];
  gear = {};
  limits = {};
  #pickDrop;

  /** `pickDrop` is given the names of several things, and returns one. */
  constructor(text, dice, pickDrop) {
    Object.assign(this, { text, dice });
    this.#pickDrop = pickDrop;
    for (const [, name, start] of text.matchAll(/^\| *(\w+) *\| *(\d[^|=]*?) *(?:\+ _+ )?(?:= _+ *)?\|/gm))
      this.scores[name] = this.starts[name] = this.amount(start);
    for (const [, kind, limit] of text.matchAll(/^(?:\| )?(\w+)(?: \(|: Places: )(\d.*?)(?:\) \||\.)$/gm)) {
      this.limits[kind] = limit;
      const box = text.match(new RegExp(`^\\| ${kind}\\b[^]*?\\n\\n`, "m"))[0];
      for (const [, thing] of box.matchAll(/^\| \d+ +(\w.*?) \|/gm))
        this.step(thing.startsWith("the ") ? `add ${thing}<${kind}>` : `gain 1 ${thing}<${kind}>`);
    }
    for (const [, thing, kind, bonus] of text.matchAll(/^(the \w+): (\w+), bonus \+(\d)/gm))
      this.gear[thing] = { kind, size: 1, bonus: Number(bonus) };
  }

  /** The things under a kind, each once. */
  under(kind) {
    const things = [...this.held, ...Object.keys(this.scores).filter((name) => this.scores[name] > 0)];
    return things.filter((thing) => this.gear[thing]?.kind === kind);
  }

  filled(kind) {
    return this.under(kind).reduce((sum, thing) => sum + this.gear[thing].size * (this.scores[thing] ?? 1), 0);
  }

  /** Returns whether there was any. */
  dropOne(kind) {
    const things = this.under(kind);
    const thing = things.length > 1 && !this.trying ? this.#pickDrop(things) : things[0];
    if (thing in this.scores) this.set(thing, this.scores[thing] - 1);
    this.held = this.held.filter((each) => each !== thing);
    return things.length > 0;
  }

  /** Does a whole rule, and then what the sheet says of a box that is too full. */
  obey(words) {
    this.follow(words);
    if (!this.text.includes("When a box is too full, cross off things of your choice") || !this.scores.HEALTH) return;
    for (const [kind, limit] of Object.entries(this.limits))
      while (this.filled(kind) > this.amount(limit)) this.dropOne(kind);
  }

  /** Gives a point, or chooses a talent. */
  pick(name) {
    if (
      this.text
        .match(/^Points to share out .*: (.*)\.$/m)[1]
        .split(", ")
        .includes(name)
    )
      return void (this.scores[name] = ++this.starts[name]);
    const gift = this.text.match(new RegExp(`^☐ ${name}: (.*)`, "m"))[1];
    const [, amount, score] = gift.match(/^Gain (\d+) (\w+)\./) ?? [];
    if (score && this.text.includes("What a talent adds to a score")) this.starts[score] += Number(amount);
    this.held.push(name);
    this.obey(gift);
  }

  amount(words) {
    const cast = (count, sides) => Array.from({ length: count }, () => castDie(this, Number(sides)));
    const bonuses = (kind) => this.under(kind).map((thing) => this.gear[thing].bonus);
    return by(words, [
      [/^(.*) \(at least (\d+)\)$/, (inner, least) => Math.max(this.amount(inner), least)],
      [/^(.*) ([+−]) (.*)$/, (inner, sign, more) => this.amount(inner) + (sign === "+" ? 1 : -1) * this.amount(more)],
      [/^(\d+) \(if (.*)\)$/, (more, condition) => (this.holds(condition) ? Number(more) : 0)],
      [/^your best bonus under (\w+)$/, (kind) => Math.max(0, ...bonuses(kind))],
      [/^your total bonus under (\w+)$/, (kind) => bonuses(kind).reduce((sum, bonus) => sum + bonus, 0)],
      [/^the number of places filled under (\w+)$/, (kind) => this.filled(kind)],
      [/^your (\w+)$/, (name) => this.scores[name] ?? 0],
      [/^its bite in$/, () => this.bite],
      [/^(\d+)d(\d+)$/, (count, sides) => cast(count, sides).reduce((sum, face) => sum + face)],
      [/^(\d+)$/, Number],
    ]);
  }

  score(name) {
    const own = /^(coin|pie)$/.test(name) ? `${name}s` : name;
    this.scores[own] ??= 0; // one that the sheet does not list
    return own;
  }

  notes(name) {
    return this.text.match(new RegExp(`^(\\w+, )*${name}(, \\w+)*: .*`, "m"))?.[0] ?? "";
  }

  set(name, value) {
    const notes = this.notes(name);
    const most = notes.includes("Never above the start")
      ? this.starts[name]
      : (notes.match(/Never above (\d+)/)?.[1] ?? Infinity);
    this.scores[name] = Math.max(0, Math.min(value, most));
    if (this.scores[name] === 0 && !this.trying) this.next ??= notes.match(/At 0, turn at once to (\d+)/)?.[1];
  }

  holds(words) {
    const compared = (value, measure) =>
      by(measure, [
        [/^at least (\d+)$/, (least) => value >= least],
        [/^more than (\d+)$/, (least) => value > least],
        [/^less than (\d+)$/, (most) => value < most],
        [/^(\d+)–(\d+)$/, (least, most) => value >= least && value <= most],
      ]);
    return by(words, [
      [/^(.*) or (.*)$/, (one, other) => this.holds(one) || this.holds(other)],
      [/^(.*) and (.*)$/, (one, other) => this.holds(one) && this.holds(other)],
      [/^you did so$/, () => this.did],
      [/^this is your first visit here$/, () => !this.visited.includes(this.number)],
      [/^you rolled (.*)$/, (measure) => compared(this.roll, measure)],
      [/^the round is (.*)$/, (measure) => compared(this.round, measure)],
      [/^this foe is your target$/, () => this.isTarget],
      [/^(the number of .*) is (.*)$/, (sum, measure) => compared(this.amount(sum), measure)],
      [
        /^you have (anything|nothing) under (\w+)$/,
        (some, kind) => this.under(kind).length > 0 === (some === "anything"),
      ],
      [/^you have no (\w+)$/, (name) => this.scores[this.score(name)] === 0],
      [/^you have (.*\d) (\w+)$/, (measure, name) => compared(this.scores[this.score(name)], measure)],
      [/^you do not have (.*)$/, (thing) => !this.held.includes(thing)],
      [/^you have (.*)$/, (thing) => this.held.includes(thing)],
    ]);
  }

  step(words) {
    const add = (name, amount) => {
      const before = this.scores[this.score(name)];
      this.set(this.score(name), before + amount);
      this.gained ||= this.scores[this.score(name)] > before;
    };
    const drop = (thing) => (this.held = this.held.filter((each) => each !== thing));
    const dropSome = (count, kind) => Array.from({ length: count }, () => this.dropOne(kind)).every(Boolean);
    // A thing's particulars follow its name, where it is gained.
    const [whole = "", thing, kind, size = 1, bonus = 0] =
      words.match(/(the \w+|\w+)<(\w+)(?:\|(\d) places)?(?:\|bonus \+(\d))?>/) ?? [];
    if (whole)
      this.gear[thing.startsWith("the ") ? thing : this.score(thing)] = {
        kind,
        size: Number(size),
        bonus: Number(bonus),
      };
    by(words.replace(/<.*>/, ""), [
      [/^cross off (\d) of your choice from (\w+)$/i, dropSome],
      [
        /^give up (\d) of your choice from (\w+)$/i,
        (count, from) => (this.short = !dropSome(count, from) || this.short),
      ],
      [
        /^cross off everything under (\w+)$/i,
        (from) => this.under(from).forEach((each) => (each in this.scores ? this.set(each, 0) : drop(each))),
      ],
      [/^note the number (\d+)$/i, (number) => (this.gained = this.noted = number)],
      [/^turn to the number that you noted$/i, () => (this.gained = [(this.next = this.noted)])],
      [/^your foe loses (\d+) \w+$/, (harm) => (this.gained = [(this.foe = Math.max(0, this.foe - harm))])],
      [/^lose all your (\w+)$/i, (name) => this.set(name, 0)],
      [/^gain (.*) (\w+)$/i, (amount, name) => add(name, this.amount(amount))],
      [/^lose (.*) (\w+)$/i, (amount, name) => add(name, -this.amount(amount))],
      [
        /^pay (\d+) (\w+)$/i,
        (price, name) => [(this.short ||= this.scores[this.score(name)] < price), add(name, -price)],
      ],
      [/^give up (.*)$/i, (thing) => [(this.short ||= !this.held.includes(thing)), drop(thing)]],
      [/^cross (.*) off your sheet$/i, drop],
      [
        /^(?:add|note) (.*?)(?: to your sheet)?$/i,
        (thing) => this.held.includes(thing) || (this.gained = this.held.push(thing)),
      ],
      [/^restore your (\w+) to the starting value$/i, (name) => add(name, this.starts[name] - this.scores[name])],
      [/^roll (.*)$/i, (dice) => (this.gained = this.roll = this.amount(dice))],
      [/^turn (?:at once )?to (\d+)$/i, (number) => (this.gained = this.next = number)],
    ]);
  }

  /** An "if" reaches as far as the next semicolon, and no further. Returns whether the last one held. */
  follow(words) {
    let held = false;
    let skips = false; // what is left of an "otherwise"
    for (const part of words
      .replace(/^do the following: /, "")
      .replace(/\.$/, "")
      .split(/[.;] /)) {
      const [, otherwise, conditions, steps] = part.match(/^(otherwise, )?((?:if [^,]*, )*)(.*)$/i);
      if (otherwise) skips = held;
      const applies = !(otherwise && skips) && this.meets(conditions);
      if (conditions || otherwise) held = skips || applies;
      for (const step of applies ? steps.split(/, | and /) : []) if (step && !this.next) this.step(step);
      this.did = applies;
    }
    return held;
  }

  meets(conditions) {
    return [...conditions.matchAll(/if ([^,]*)/gi)].every(([, condition]) => this.holds(condition));
  }

  /** What would come of these words, with other dice. */
  trial(words) {
    const copy = Object.assign(new Sheet(""), structuredClone({ ...this }), {
      trying: true,
      short: false,
      gained: false,
    });
    copy.follow(words);
    return copy;
  }
}
