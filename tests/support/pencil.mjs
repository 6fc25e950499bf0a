// A reader with a pencil, who knows English and the manual's "How a section is played", and has only the printed words.
import assert from "node:assert/strict";
import { Sheet } from "./pencil-sheet.mjs";

/** A foe's name says what its bite is, if that is not 1. */
function foesIn(row) {
  const [, bite = 1, health] = row.match(/(?:that bites for (\d))? *\| *(\d+) *\|$/) ?? [];
  return health ? [{ bite: Number(bite), health: Number(health) }] : [];
}

/** A row of a market, as the sheet explains it. The thing's own cell does nothing. */
function tradesIn(row) {
  const [thing, buy, sell] = row
    .split(/(?:^| )\|/)
    .slice(1)
    .map((cell) => cell.trim());
  if (!/\d/.test(`${buy}${sell}`)) return [];
  const [gain, give] = thing.startsWith("the ") ? ["add", "give up"] : ["gain 1", "pay 1"];
  return [
    "",
    ...(buy ? [`As often as you wish, you may pay ${buy} and ${gain} ${thing}.`] : []),
    ...(sell ? [`As often as you wish, you may ${give} ${thing.replace(/<.*>/, "")} and gain ${sell}.`] : []),
  ];
}

/** The paragraphs of a section in the Markdown edition, and those that are set off. `index` counts them all. */
function blocksIn(text) {
  const open = [{ blocks: [] }];
  let index = 0;
  for (const line of text.split("\n").filter(Boolean)) {
    const div = open.at(-1);
    if (/^:+$/.test(line)) open.pop();
    else if (/rule-lead/.test(line)) open.push({ leads: div });
    else if (line.includes("{.market}")) open.push({ sells: div });
    else if (div.sells) for (const words of tradesIn(line)) div.sells.blocks.push({ words, index: index++ });
    else if (line.startsWith("These foes fight you all at once")) div.together = true;
    else if (line.startsWith(":::"))
      open.push(div.blocks[div.blocks.push({ blocks: [], foes: [], index: index++ }) - 1]);
    else if (div.leads) div.leads.lead = line.slice(0, -1);
    else if (line.startsWith("|")) div.foes.push(...foesIn(line));
    else div.blocks.push({ words: line, index: index++ });
  }
  return open[0].blocks;
}

const choiceIn = (words) => words.match(/^Go on \((.*)\)$/)?.[1];
const offerIn = (words) => words.match(/^(.*?)(as often as you wish, )?you may (.*?)\.?$/i);
const isOptional = ({ words, blocks, lead }) =>
  blocks
    ? Boolean(lead) && blocks.every(isOptional)
    : !words || choiceIn(words)
      ? !words.includes("at once")
      : /^(if [^,]*, )*(as often as you wish, )?you may /i.test(words);

export class Pencil {
  /** `text` is the book's Markdown edition. */
  constructor(text, dice, { pickDrop, pickFoe }) {
    const plain = text
      .replace(/\[((?:[^[\]]|\[[^\]]*\]\{[^}]*\})*)\]\(#[^)]*\)/g, "$1")
      .replace(/\[([^\]]*)\]\{[^}]*\}/g, "$1")
      .replace(/^::: \{\.marks\}[^:]*:::$/gm, "")
      .replace(/[*\\]|<\/?small>/g, "")
      .replaceAll("\u00a0", " ")
      .replace(/ \(((?:Weapons|Pack)[^)]*)\)/g, (_, particulars) => `<${particulars.replaceAll(", ", "|")}>`);
    const [front, ...sections] = plain.split(/^# (\d+).*$/m);
    this.sections = new Map(sections.flatMap((part, i) => (i % 2 ? [] : [[part, blocksIn(sections[i + 1])]])));
    this.round = front.match(/^In each round: (.*)/m)[1];
    this.flight = front.match(/^When you take a choice in a fight: (.*)/m)?.[1];
    this.sheet = new Sheet(front, dice, pickDrop);
    this.pickFoe = pickFoe;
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
    return this.sheet.next || (this.sheet.foe === 0 && !this.faceFirst?.());
  }

  goDown(blocks, isRead) {
    const { sheet } = this;
    let held;
    for (const block of blocks) {
      const optional = isOptional(block);
      if (!optional) this.stand();
      if (this.isAway) return;
      const most = block.lead?.match(/^Take at most (\d) of these$/)?.[1];
      if (most) {
        const chosen = () => block.blocks.filter(({ index }) => this.taken.has(index)).length;
        for (const offer of block.blocks) this.meetRule(offer, () => isRead() && chosen() < most);
      } else if (block.lead) {
        const before = held;
        const holds = () => (block.lead === "Otherwise" ? !before() : sheet.meets(block.lead));
        const onEntering = holds();
        const own = (held = optional ? holds : () => onEntering);
        if (optional || onEntering) this.goDown(block.blocks, () => isRead() && own());
      } else if (block.blocks) this.fight(block);
      else if (!block.words) continue;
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
      this.inView.push({
        index,
        steps,
        isOpen,
        div,
        flees: this.sheet.foe !== undefined,
        hasTerms: /if |pay |give up /.test(words),
      });
    else if (isOpen()) this.sheet.obey(steps);
  }

  meetRule({ words, index }, isRead) {
    const { sheet } = this;
    const offer = offerIn(words);
    if (!offer) return sheet.obey(words);
    const [, before, often, steps] = offer;
    const [, done, conditions] = before.match(/^(?:(.*); )?(.*)$/);
    if (done) sheet.obey(done);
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

  fight({ foes, blocks, together }) {
    const { sheet } = this;
    const all = structuredClone(foes);
    sheet.round = 0;
    for (const group of together ? [all] : all.map((foe) => [foe])) this.fightAtOnce(group, blocks);
    sheet.foe = this.faceFirst = undefined;
  }

  fightAtOnce(foes, blocks) {
    const { sheet } = this;
    let faced;
    const face = (foe) => {
      if (faced) faced.health = sheet.foe;
      [faced, sheet.foe, sheet.bite] = [foe, foe?.health ?? 0, foe?.bite];
      return foe;
    };
    const standing = () => (face(faced), foes.filter(({ health }) => health > 0));
    this.faceFirst = () => face(standing()[0]);
    for (; this.faceFirst() && !sheet.next; this.inView = []) {
      sheet.round++;
      this.goDown(blocks, () => true);
      this.stand();
      if (this.isAway) continue;
      const stood = standing();
      const target = stood.length > 1 ? foes[this.pickFoe() ?? foes.indexOf(stood[0])] : stood[0];
      assert.ok(stood.includes(target));
      for (const foe of stood)
        if (!sheet.next) (face(foe), (sheet.isTarget = foe === target), sheet.follow(this.round));
    }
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
      const { steps, flees } = open.find(({ index }) => index === chosen);
      if (flees && this.flight) sheet.obey(this.flight);
      sheet.obey(steps);
    }
    this.inView = [];
  }
}
