// A long book with a pack of eight, two weapons and markets, in which most things help somewhere further on.
import { seeded } from "../support/books.mjs";

const sheet = (things, weapons) => `---
title: The Trek
sheet:
  kinds:
    weapon: {name: Weapons, limit: 2}
    pack: {name: Backpack, limit: 8}
  scores:
    skill: {name: SKILL, start: 1d6 + 6}
    stamina: {name: STAMINA, start: 2d6 + 14, max: start, zero: dead}
    gold: {name: [coin, coins], start: 12, max: 50}
    meals: {name: [meal, meals], start: 2, kind: pack}
    salves: {name: [salve, salves], kind: pack, use: lose 1 salves; gain 4 stamina}
  items:
${weapons.map((name, i) => `    ${name}: {kind: weapon, bonus: ${i >> 1}${i ? "" : ", start: true"}}`).join("\n")}
${things.map((name, i) => `    ${name}: {kind: pack${i % 6 ? "" : ", size: 2"}}`).join("\n")}
  talents: {choose: 2, from: [hunting, climbing, haggling, tracking, swimming]}
  rules:
    eat:
      say: You must eat, unless you can hunt, or lose 3 STAMINA.
      do: if not hunting; if meals; lose 1 meals; else; lose 3 stamina
  fight:
    foe: {skill: SKILL, stamina: STAMINA}
    flee: lose 2 stamina
    round:
      - let lead = 2d6 + skill + best(weapon) - (2d6 + foe.skill)
      - if lead > 0; lose 2 foe.stamina
      - if lead < 0; lose 2 stamina
---
`;

/** The story narrows to one way in every 25 sections, where by turns there is a market and a rest. */
export function trek(seed, sections = 350) {
  const below = seeded(seed);
  const pick = (list) => list[below(list.length)];
  const things = Array.from({ length: 30 }, (_, i) => `thing${i}`);
  const weapons = ["staff", "knife", "mace", "spear", "sword", "axe"];
  const talents = ["climbing", "haggling", "tracking", "swimming"];
  // What is found or sold here is asked for within some eighty sections.
  const near = (at, from, span) =>
    things[Math.max(0, Math.floor((at * things.length) / sections) + from + below(span)) % things.length];
  const onward = (at) => `s${Math.min(at + 1 + below(7), 25 * Math.floor(at / 25 + 1), sections - 1)}`;
  const market = (at) => {
    const wares = new Set([
      pick(weapons),
      pick(weapons),
      "meals",
      "salves",
      ...[1, 2, 3, 4].map(() => near(at, -1, 7)),
    ]);
    const rows = [...wares]
      .map((ware) => [ware, 2 + below(6)])
      .map(([ware, price]) => `| ${ware} | ${price} | ${below(2) ? price >> 1 : ""} |`);
    return `::: {.market money=gold}\n| Goods | To buy | To sell |\n|---|---|---|\n${rows.join("\n")}\n:::`;
  };
  const fight = (at) =>
    `::: fight\n[Foe]{skill=${4 + below(4) + Math.floor((3 * at) / sections)} stamina=${4 + below(7)}}\n${below(3) ? "" : `\n[Flee](#${onward(at)}){if round > 2}\n`}:::`;
  const events = [
    fight,
    fight,
    (at) => `{may; gain ${near(at, 0, 5)}}`,
    (at) => `{may; gain ${pick([near(at, 0, 5), pick(weapons), "meals", "salves"])}}`,
    (at) => `{if not ${near(at, -3, 5)}; lose ${2 + below(3)} stamina}`,
    () => `{if not ${pick(talents)}; lose 1d3 stamina}`,
    () => `{gain ${1 + below(5)} gold}`,
    () => "{eat}",
    () => `{lose ${1 + below(2)} stamina}`,
    () => (below(3) ? "{gain 2 stamina}" : "{lose 1 pack}"),
    () => "",
    () => "",
  ];
  const ways = [
    (at) => `[Go on](#s${at + 1})`,
    (at) => `[Left](#s${at + 1}) or [right](#${onward(at)})`,
    (at) => `[Use it](#${onward(at)}){${pick(["if", "pay"])} ${near(at, -3, 5)}} or [go on](#s${at + 1})`,
    (at) => `[Try](#${onward(at)}){${pick([`if ${pick(talents)}`, "pay 3 gold"])}} or [go on](#s${at + 1})`,
    (at) => `{roll 1d6} [Low](#s${at + 1}){if roll < 4} or [high](#${onward(at)}){else}`,
  ];
  const section = (at) =>
    `# s${at}\n\n${at % 25 ? pick(events)(at) : at % 50 ? "{gain 8 stamina}" : market(at)}\n\n${pick(ways)(at)}\n`;
  const story = Array.from({ length: sections - 1 }, (_, at) => section(at));
  return `${sheet(things, weapons)}\n${story.join("\n")}\n# s${sections - 1} {.victory}\n\n# dead {.death}\n`;
}
