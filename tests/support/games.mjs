// Small games with every kind of rule, made from a seed; and a built site's game, as its script sees it.
import fs from "node:fs";
import path from "node:path";
import { pick } from "../../templates/site/script/game/making.js";
import { Session } from "../../templates/site/script/game/session.js";
import { seeded } from "./books.mjs";
import { Folder, root } from "./tabook.mjs";

export const diceSample = path.join(root, "samples/mornings/mornings.md");
/** Its source alone, without what needs other files. */
export const diceText = fs.readFileSync(diceSample, "utf8").replace(/^(cover: |fillers: |!\[).*\n/gm, "");

const sheet = (pick) => `---
title: Game
secret: a-secret-that-is-long-enough
sheet:
  scores:
    life: {start: ${pick(["4", "1d2 + 3", "1d3 + 2"])}, max: start, zero: dead}
    gold: {start: ${pick(["1", "1d2", "life / 2"])}, max: 3${pick(["", "", ", min: -1", ", zero: s1"])}}
    herbs: {start: 1, max: 2, use: lose herbs; gain ${pick(["2", "1d2"])} life}
  items:
    key: {start: ${pick(["true", "false", "false"])}}
    charm: {use: "lose charm; if gold; gain key; else; go s2", say: Words.}
  codewords: [ash]
  talents: {choose: 1, from: [swift, wise]}
  rules:
    test: {say: Test., do: [let lucky = 1d4 <= life, "if lucky; may; lose life; gain gold"]}
  ${pick(["", "", "each-section: if wise and life < 3; gain life"])}
  tables: {harm: [[0, 1], [1, 2]]}
  fight:
    foe: [might, life]
    round:
      - let lead = 1d3 + swift + key - foe.might - ${pick(["0", "1d2 + 1", "(round > 2)"])}
      - ${pick(["if lead > 0; lose foe.life", "if lead > 0; lose lead foe.life", "if lead > 0; may; pay gold; lose 2 foe.life"])}
      - ${pick(["if lead < 1; lose life", "if lead < 2; lose harm[1d2, 1 - lead] life", "roll 1d2; lose roll - 1 life"])}
      - if 1 = 1; lose 1d3 / 3 foe.life
---
`;

/** The same, with kinds, classes, points, arguments and the terms of a fight. */
const kitted = (front, pick) =>
  front
    .replace(
      "  scores:",
      `  kinds: {arm: {limit: 1}, bag: {say: Few., limit: ${pick(["2", "1 + key", "life / 2"])}}}\n$&`,
    )
    .replace("herbs: {", `dread: {listed: false, max: 1}\n    herbs: {kind: bag, ${pick(["", "", "zero: won, "])}`)
    .replace(
      "key: {",
      "axe: {kind: [arm, bag], bonus: 1}\n    pin: {kind: arm, bonus: -1, size: 0}\n    key: {kind: arm, ",
    )
    .replace("charm: {", "charm: {kind: bag, size: 2, ")
    .replace(
      "talents: {choose: 1, from: [swift, wise]}",
      `points: {share: 1, among: [life, gold]}
  talents:
    - from: {swift: {do: gain ${pick(["life", "1d2 life", "axe"])}}, wise: {do: "gain charm; gain herbs"}}`,
    )
    .replace("  rules:", "$&\n    shift: {with: [score, by], say: Shift., do: if score < by + 1; gain by score}")
    .replace(
      "    round:",
      `    terms: {bite: 1}\n    flee: ${pick(["lose foe.bite life", "lose 1 bag", "gain charm"])}\n$&`,
    )
    .replace("1d3 + swift + key", "1d3 + swift + target + best(arm)");

/**
 * It loops only by choices, so that no play goes round for ever by itself. A `careless` one often leaves a reader no
 * way on, or seems to. One with `kit` has kinds, markets and the like too.
 */
export function randomGame(seed, sections = 6, { careless = false, kit = false } = {}) {
  const below = seeded(seed * 7919);
  const pick = (list) => list[below(list.length)];
  const ifKit = (...more) => (kit ? more : []);
  const condition = () =>
    pick([
      "key",
      "not key",
      "ash",
      "swift",
      "first",
      "gold >= 2",
      "life < 3",
      "roll > 2",
      "roll in 2..3",
      "lucky",
      "life = life.start",
      "charm or not ash",
      "min(gold, life) * 2 > 3",
      ...ifKit("bag > 1", "not arm", "total(arm) > 0", "dread"),
    ]);
  const effect = () =>
    pick([
      "gain gold",
      "lose life",
      "lose 1d2 life",
      "gain key",
      "lose key",
      "gain charm",
      "gain ash",
      "roll 1d4",
      "roll 2d2 - gold",
      "test",
      "gain herbs",
      "lose all gold",
      "lose all items",
      "set life = 2",
      "lose 1 life.start",
      ...ifKit(
        "gain axe",
        "gain pin",
        "gain dread",
        "lose bag",
        "lose 1d2 bag",
        "lose all arm",
        "shift(gold, 1 + key)",
        "note won",
        "note dead",
      ),
    ]);
  let text = kit ? kitted(sheet(pick), pick) : sheet(pick);
  for (let at = 0; at < sections; at++) {
    const onward = () =>
      at + 1 < sections && below(4)
        ? `s${at + 1 + below(Math.min(2, sections - at - 1))}`
        : pick(["won", "won", "dead"]);
    const any = () => (below(3) ? onward() : `s${below(sections)}`);
    const simple = () =>
      pick([
        () => `[]{${effect()}}`,
        () => `[]{${effect()}; ${effect()}}`,
        () => `[]{if ${condition()}; ${effect()}} []{else; ${effect()}}`,
        () => `[]{may; pay ${pick(["gold", "2 gold", "key"])}; ${effect()}}`,
        () => `[]{if ${condition()}; may; ${effect()}}`,
        () => `[]{may often; pay gold; gain herbs}`,
        () => `[${any()}]{if ${condition()}}`,
        () => `[${any()}]{pay gold; ${effect()}}`,
        () => `[${onward()}]{must; if ${condition()}}`,
        () => `[]{if ${condition()}; go ${onward()}}`,
        ...ifKit(
          () => `[]{if ${condition()}; return}`,
          () => `[${any()}]{pay ${pick(["bag", "2 bag"])}; ${effect()}}`,
          () => `[]{gain charm; if ${condition()}; go ${onward()}}`,
        ),
      ])();
    const block = () =>
      pick([
        simple,
        simple,
        simple,
        () => `::: {if ${condition()}; say "If so"}\n${simple()}\n:::\n\n::: {else}\n${simple()}\n:::`,
        () =>
          `::: fight\n[Rat]{might=1 life=2}\n${pick(["", "[Bat]{might=2 life=1}\n"])}\n${pick(["", `[${any()}]{if round > 1; lose life}`, "[]{may; pay gold; lose foe.life}"])}\n:::`,
        ...ifKit(
          () =>
            `::: {.fight .together}\n[Rat]{might=1 life=2}\n[Bat]{might=2 life=1 bite=2}\n\n${pick([`[${onward()}]{if round > 1}`, "[]{may; pay gold; lose 2 foe.life}"])}\n:::`,
          () => `::: {choose 1}\n[]{may; ${effect()}} []{may often; pay gold; gain herbs} []{may; gain axe}\n:::`,
          () => "::: {.market money=gold}\n| a | b | c |\n|-|-|-|\n| axe | 2 | 1 |\n| herbs | 1 | |\n:::",
        ),
      ])();
    const foot = pick([
      () => `[${onward()}]`,
      () => `[${onward()}] [${any()}]`,
      () => `[${any()}]{if ${condition()}} [${onward()}]{else}`,
      () => `[]{roll 1d4} [${onward()}]{if roll > 1} [${any()}]{if roll < ${pick([2, 2, 2, 1])}}`,
      ...(careless
        ? [
            () => `[${onward()}]{if ${condition()}}`,
            () => `[${any()}]{if ${condition()}} [${onward()}]{must; if ${condition()}}`,
            () => `[${onward()}]{must; ${pick(["pay life", "pay gold", "if first", "if life > 1; lose 9 life"])}}`,
          ]
        : []),
    ])();
    const secret = at > 1 && below(8) === 0 ? ` {from=s${below(at)} needs=key}` : "";
    text += `\n# s${at}${secret}\n\n${Array.from({ length: below(4) }, block).join("\n\n")}\n\nSo: ${foot}\n`;
  }
  return `${text}\n# won {.victory}\n\nWon.${kit ? " []{note dead}" : ""}\n\n# dead {.death}\n\nDead.\n`;
}

export class BuiltGame {
  constructor(source) {
    this.folder = new Folder({ "book.md": source });
    this.folder.build("-o", "site", "book.md");
    const script = this.folder.read(`site/${this.folder.list("site").find((name) => name.endsWith(".js"))}`);
    this.game = JSON.parse(script.match(/^const game = (.*);$/m)[1]);
    this.start = JSON.parse(script.match(/^const book = (.*);$/m)[1]).start;
    this.scenes = new Map();
  }

  scene(page) {
    if (!this.scenes.has(page)) {
      const html = this.folder.read(`site/${page}`);
      const rules = JSON.parse(html.match(/id="page-rules">(.*?)<\/script>/)[1]);
      const number = html.match(/class="number">(\d+)/)[1];
      this.scenes.set(page, {
        ...rules,
        number,
        ending: html.includes('data-kind="ending"'),
        won: html.includes("You have won"),
      });
    }
    return this.scenes.get(page);
  }

  /** The sheet of a new hero. */
  hero(dice, picks) {
    const session = new Session(this.game, {}, { dice }, [], "");
    for (const id of picks) pick(session.visit, id);
    return session.departure();
  }

  /** As it is after a save has been read. */
  enter = (page, sheet) => new Session(this.game, this.scene(page), JSON.parse(JSON.stringify(sheet)), [], "");

  /** Plays of the C++ machine. */
  traces(count, ...flags) {
    const lines = this.folder.probe("plays", String(count), ...flags);
    return lines.trim().split("\n").map(JSON.parse);
  }

  /** Makes the same choices with the site's script, and gives `onStop` where each finds it. Returns the last page. */
  replay({ seed, picks, stops }, onStop) {
    let page, session, values;
    const enter = (next, sheet) => {
      [page, session] = [next, this.enter(next, sheet)];
      values = this.scene(page).ending ? sheet.values : session.visit.values;
    };
    enter(this.start, this.hero(seed, picks));
    for (const stop of stops) {
      // The site also waits for the reader to roll, and to turn the page.
      while (!this.scene(page).ending && (session.visit.leaving || session.visit.actions().join() === "on"))
        if (session.visit.leaving) enter(session.visit.leaving.page, session.departure());
        else session.act("on");
      onStop(stop, { page, values, actions: session.visit.actions() });
      if (stop.typed) enter(stop.typed, session.departure());
      else if (stop.action) session.act(stop.action);
    }
    return page;
  }
}
