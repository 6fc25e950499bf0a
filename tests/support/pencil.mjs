// A reader with a pencil, who knows English and the manual's "How a section is played", and has only the printed words.
import assert from "node:assert/strict";
import { castDie } from "../../templates/site/script/game/sheet.js";

/** Does what the first of these patterns says that the words fit. */
function by(words, meanings) {
  const [pattern, meaning] = meanings.find(([each]) => each.test(words)) ?? assert.fail(`not understood: ${words}`);
  return meaning(...words.match(pattern).slice(1));
}

/** The paragraphs of a section in the Markdown edition, and those that are set off. `index` counts them all. */
function blocksIn(text) {
  const open = [{ blocks: [] }];
  let index = 0;
  for (const line of text.split("\n").filter(Boolean)) {
    const div = open.at(-1);
    if (/^:+$/.test(line)) open.pop();
    else if (/rule-lead/.test(line)) open.push({ leads: div });
    else if (line.startsWith(":::"))
      open.push(div.blocks[div.blocks.push({ blocks: [], foes: [], index: index++ }) - 1]);
    else if (div.leads) div.leads.lead = line.slice(0, -1);
    else if (line.startsWith("|")) div.foes.push(...(line.match(/\| *(\d+) *\|$/)?.slice(1) ?? []).map(Number));
    else div.blocks.push({ words: line, index: index++ });
  }
  return open[0].blocks;
}

const choiceIn = (words) => words.match(/^Go on \((.*)\)$/)?.[1];
const offerIn = (words) => words.match(/^(.*?)(as often as you wish, )?you may (.*?)\.?$/i);
const isOptional = ({ words, blocks, lead }) =>
  blocks
    ? Boolean(lead) && blocks.every(isOptional)
    : choiceIn(words)
      ? !words.includes("at once")
      : /^(if [^,]*, )*(as often as you wish, )?you may /i.test(words);

/** What a reader has written down, and what the words of a rule do to it. */
class Sheet {
  scores = {};
  starts = {};
  held = [];
  visited = [];

  constructor(text, dice) {
    Object.assign(this, { text, dice });
    for (const [, name, start] of text.matchAll(/^\| *(\w+) *\| *(\d[^|=]*?) *(?:= _+ *)?\|/gm))
      this.scores[name] = this.starts[name] = this.amount(start);
  }

  amount(words) {
    const cast = (count, sides) => Array.from({ length: count }, () => castDie(this, Number(sides)));
    return by(words, [
      [/^(.*) \(at least (\d+)\)$/, (inner, least) => Math.max(this.amount(inner), least)],
      [/^(.*) ([+−]) (\d+)$/, (inner, sign, more) => this.amount(inner) + (sign === "+" ? 1 : -1) * more],
      [/^(\d+)d(\d+)$/, (count, sides) => cast(count, sides).reduce((sum, face) => sum + face)],
      [/^(\d+)$/, Number],
    ]);
  }

  score(name) {
    return name in this.scores ? name : `${name}s`;
  }

  notes(name) {
    return this.text.match(new RegExp(`^${name}: .*`, "m"))[0];
  }

  set(name, value) {
    const notes = this.notes(name);
    const most = notes.includes("Never above the start") ? this.starts[name] : notes.match(/Never above (\d+)/)[1];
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
      [/^you have no (\w+)$/, (name) => this.scores[name] === 0],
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
    by(words, [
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

export class Pencil {
  /** `text` is the book's Markdown edition. */
  constructor(text, dice) {
    const plain = text
      .replace(/\[((?:[^[\]]|\[[^\]]*\]\{[^}]*\})*)\]\(#[^)]*\)/g, "$1")
      .replace(/\[([^\]]*)\]\{[^}]*\}/g, "$1")
      .replace(/^::: \{\.marks\}[^:]*:::$/gm, "")
      .replace(/[*\\]|<\/?small>/g, "")
      .replaceAll("\u00a0", " ");
    const [front, ...sections] = plain.split(/^# (\d+).*$/m);
    this.sections = new Map(sections.flatMap((part, i) => (i % 2 ? [] : [[part, blocksIn(sections[i + 1])]])));
    this.round = front.match(/^In each round: (.*)/m)[1];
    this.sheet = new Sheet(front, dice);
  }

  /**
   * Reads a section, and returns the number that it leads to. `decide` is given what is open wherever something is,
   * and returns one of those, or nothing to read on.
   */
  read(number, decide) {
    const { sheet } = this;
    Object.assign(sheet, { number, next: undefined, roll: 0, round: 0, foe: undefined });
    Object.assign(this, { decide, inView: [], taken: new Set() });
    this.goDown(this.sections.get(number), () => true);
    this.stand(true);
    sheet.visited.push(number);
    return sheet.next;
  }

  get isAway() {
    return this.sheet.next || this.sheet.foe === 0;
  }

  goDown(blocks, isRead) {
    const { sheet } = this;
    let held;
    for (const block of blocks) {
      const optional = isOptional(block);
      if (!optional) this.stand();
      if (this.isAway) return;
      if (block.lead) {
        const before = held;
        const holds = () => (block.lead === "Otherwise" ? !before() : sheet.meets(block.lead));
        const onEntering = holds();
        const own = (held = optional ? holds : () => onEntering);
        if (optional || onEntering) this.goDown(block.blocks, () => isRead() && own());
      } else if (block.blocks) this.fight(block);
      else if (choiceIn(block.words)) this.meetChoice(block, blocks, isRead);
      else this.meetRule(block, isRead);
    }
  }

  meetChoice({ words, index }, div, isRead) {
    const [, otherwise, conditions, steps] = choiceIn(words).match(/^(otherwise, )?((?:if [^,]*, )*)(.*)$/);
    // "Otherwise" answers the choices of its own text, from the first that has terms.
    const first = this.inView.findIndex((each) => each.div === div && each.hasTerms);
    const others = this.inView.slice(first).filter((each) => each.div && (each.hasTerms || each.div !== div));
    const isOpen = () =>
      isRead() &&
      this.sheet.meets(conditions) &&
      !this.sheet.trial(steps).short &&
      !(otherwise && others.some((each) => each.isOpen()));
    if (!steps.includes("at once"))
      this.inView.push({ index, steps, isOpen, div, hasTerms: /if |pay |give up /.test(words) });
    else if (isOpen()) this.sheet.follow(steps);
  }

  meetRule({ words, index }, isRead) {
    const { sheet } = this;
    const offer = offerIn(words);
    if (!offer) return sheet.follow(words);
    const [, before, often, steps] = offer;
    const [, done, conditions] = before.match(/^(?:(.*); )?(.*)$/);
    if (done) sheet.follow(done);
    const reached = done && sheet.meets(conditions);
    const [, always] = (often && steps.match(/^do the following: (if [^,]*, )(?!.*otherwise)/)) ?? [];
    const isOpen = () =>
      isRead() &&
      (done ? reached : sheet.meets(conditions)) &&
      sheet.meets(always ?? "") &&
      (often || !this.taken.has(index)) &&
      !sheet.trial(steps).short;
    this.inView.push({ index, steps, isOpen });
  }

  fight({ foes, blocks }) {
    const { sheet } = this;
    sheet.round = 0;
    for (const health of foes)
      for (sheet.foe = health; !this.isAway; this.inView = []) {
        sheet.round++;
        this.goDown(blocks, () => true);
        this.stand();
        if (!this.isAway) sheet.follow(this.round);
      }
    sheet.foe = undefined;
  }

  /** Before something compulsory, or at the foot, where it also thinks of what it can use. */
  stand(isFoot = false) {
    const { sheet } = this;
    for (const name of isFoot ? Object.keys(sheet.scores) : []) {
      const steps = sheet.notes(name).match(/To use, at any choice outside a fight: (.*)/)?.[1];
      if (steps) this.inView.push({ index: name, steps, isOpen: () => sheet.scores[name] > 0 });
    }
    while (!this.isAway) {
      const open = this.inView.filter((each) => each.isOpen());
      const chosen = this.decide(
        open.map(({ index, steps }) => ({ index, gains: Boolean(sheet.trial(steps).gained) })),
        isFoot,
      );
      if (chosen === undefined) break;
      this.taken.add(chosen);
      sheet.follow(open.find(({ index }) => index === chosen).steps);
    }
    this.inView = [];
  }
}
