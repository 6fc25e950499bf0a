// Small games, made from a seed, in which tabook words every rule but those of a fight. Each rule has a paragraph.
import { seeded } from "./books.mjs";

const front = `---
title: Game
secret: a-secret-that-is-long-enough
sheet:
  scores:
    health: {name: HEALTH, start: 1d4 + 5, max: start, zero: dead}
    coins: {name: [coin, coins], start: 1d6, max: 7}
    pies: {name: [pie, pies], start: 1, max: 2, use: lose 1 pies; gain 3 health}
  items: {key: the key, rope: the rope}
  codewords: [ash]
  rules:
    toll: pay 2 coins
    flight: lose 1 health; go won
  fight:
    foe: {health: HEALTH}
    round: [roll 1d6, if roll > 2; lose 2 foe.health, else; lose 1 health]
---

# How to play

In each round: Roll 1d6. If you rolled more than 2, your foe loses 2 HEALTH. Otherwise, lose 1 HEALTH.
`;

const kittedFront = `---
title: Game
secret: a-secret-that-is-long-enough
sheet:
  kinds: {weapon: {name: Weapons, limit: 1}, pack: {name: Pack, limit: 2 + 2 * sack}}
  scores:
    health: {name: HEALTH, start: 1d4 + 7, max: start, zero: dead}
    wits: {name: WITS, start: 1}
    coins: {name: [coin, coins], start: 1d6, max: 7}
    pies: {name: [pie, pies], start: 1, max: 2, kind: pack, use: lose 1 pies; gain 3 health}
    dread: {name: DREAD, listed: false}
  items:
    key: {name: the key, kind: pack}
    rope: {name: the rope, kind: pack, size: 2}
    club: {name: the club, kind: weapon, bonus: 1, start: true}
    axe: {name: the axe, kind: weapon, bonus: 2}
    sack: the sack
  codewords: [ash]
  points: {share: 2, among: [health, wits]}
  talents:
    - {name: Trade, from: {smith: {name: Smith, do: gain axe}, ox: {name: Ox, do: gain 2 health}}}
  rules:
    toll: pay 2 coins
    flight: lose 1 health; go won
    suffer: {with: [score, harm], say: "Lose {harm} {score}.", do: lose harm score}
  fight:
    foe: {health: HEALTH}
    terms: {bite: 1}
    flee: lose 1 coins
    round: [roll 1d6 + best(weapon), if roll > 3 and target; lose 2 foe.health, else; lose foe.bite health]
---

# How to play

In each round: Roll 1d6 + your best bonus under Weapons. If you rolled more than 3 and this foe is your target, your foe loses 2 HEALTH. Otherwise, lose its bite in HEALTH.

When you take a choice in a fight: Lose 1 coin.
`;

/** A `kitted` one has kinds, markets and the like too. */
export function wordedGame(seed, { sections = 5, kitted = false } = {}) {
  const below = seeded(seed * 104729);
  const pick = (list) => list[below(list.length)];
  const ifKitted = (...more) => (kitted ? more : []);
  const among = (words, more) => () => pick([words, ...ifKitted(more)].flatMap((list) => list.split(", ")));
  const condition = among(
    "key, not key, rope, ash, first, coins >= 3, coins = 0, health < 6, roll > 2, roll in 2..3",
    "weapon, not pack, pack >= 2, dread > 0, smith",
  );
  const gift = among(
    "gain 2 coins, gain key, gain rope, gain ash, gain pies, gain 1d4 health, set health = health.start",
    "gain axe, gain club, gain sack, gain dread, gain rope, gain 2 pies",
  );
  const blow = among(
    "lose health, lose key, lose all coins, roll 1d6, lose 1d2 coins",
    "lose 1 pack, lose 2 pack, lose all pack, lose sack, roll 1d6 + wits + total(weapon)",
  );
  const effect = () => pick([gift, gift, blow, () => pick([blow(), "lose max(0, 1d6 - 3) health"])])();
  const price = among(
    "pay coins, pay 3 coins, pay key, toll, gain 2 coins; pay 5 coins, gain key; pay key",
    "pay 1 pack, pay 2 pack, pay weapon",
  );
  let text = kitted ? kittedFront : front;
  for (let at = 0; at < sections; at++) {
    const onward = () => (at + 1 < sections ? `s${at + 1 + below(Math.min(2, sections - at - 1))}` : "won");
    const choice = (rule, to = below(4) ? onward() : `s${below(sections)}`) => `[Go on](#${to})${rule && `{${rule}}`}`;
    const simple = () =>
      pick([
        () => `{${effect()}; ${effect()}}`,
        () => `{${effect()}; if ${condition()} or ${condition()}; ${effect()}}`,
        () => `{if ${condition()}; ${effect()}; if ${condition()}; ${effect()}}`,
        () => `{if ${condition()}; ${effect()}; if ${condition()}; ${effect()}; else; ${effect()}}`,
        () => `{if ${condition()}; ${effect()}; else; if ${condition()}; ${effect()}; else; ${effect()}}`,
        () => `{if ${condition()}; ${pick([`go ${onward()}`, "flight"])}; ${effect()}; else; ${effect()}}`,
        () => `{if ${condition()}; ${effect()}; may; pay coins; ${gift()}}`,
        () => `{may; ${price()}; ${gift()}}`,
        () => `{may; if ${condition()}; ${gift()}}`,
        () => `{if ${condition()}; may; ${price()}; ${gift()}; if ${condition()}; ${effect()}}`,
        () => `{may; if ${condition()}; pay coins; ${gift()}; else; pay 3 coins; ${gift()}}`,
        () => `{may; roll 1d6; if roll > 3; gain 2 coins; else; pay 2 coins}`,
        () => `{may often; ${pick(["", `if ${condition()}; `])}pay 2 coins; ${gift()}}`,
        () => choice(""),
        () => choice(`if ${condition()}`),
        () => choice(`${price()}; ${effect()}`),
        () => choice(`must; if ${condition()}; ${effect()}`, onward()),
        ...ifKitted(
          () => `{suffer(${pick(["health", "coins"])}, ${1 + below(2)})}`,
          () => `{note ${onward()}}`,
          () => `{note s${below(sections)}}`,
          () => `{if ${condition()}; return}`,
        ),
      ])();
    const some = (make, most) => Array.from({ length: 1 + below(most) }, make).join("\n\n");
    const inFight = () =>
      pick([
        () => choice("if round > 1; lose health"),
        () => "[You may pay 1 coin and your foe loses 3 HEALTH.]{may; pay coins; lose 3 foe.health}",
        () => "[If you have the rope, your foe loses 1 HEALTH.]{if rope; lose foe.health}",
        () => "{may often; pay pies; gain 2 health}",
      ])();
    const div = (inner) => `::: {if ${condition()}}\n${inner}\n:::`;
    const block = () =>
      pick([
        ...[simple, simple, simple],
        () => div(some(simple, 2)),
        () => `${div(simple())}\n\n::: {else}\n${pick([simple, () => div(simple())])()}\n:::`,
        () => `::: fight\n[Rat]{health=3}\n${pick(["", "[Bat]{health=2}\n"])}\n${some(inFight, 2)}\n:::`,
        ...ifKitted(
          () =>
            `::: {.fight${pick(["", " .together", " .together"])}}\n[Rat]{health=3}\n[Bat that bites for 2]{health=2 bite=2}\n[Cat]{health=1}\n\n${some(inFight, 2)}\n:::`,
          () =>
            `::: {choose ${1 + below(2)}}\n${[gift, gift, gift].map((each) => `{may; ${each()}}`).join("\n\n")}\n:::`,
          () =>
            `::: {.market money=coins}\n| Goods | Buy | Sell |\n|-|-|-|\n| ${pick(["axe", "rope"])} | 2 | 1 |\n| pies | 1 | ${pick(["", "1"])} |\n| key | | 3 |\n:::`,
        ),
      ])();
    const pair = () => `${choice(pick([`if ${condition()}`, price()]))}\n\n${choice("else", onward())}`;
    const foot = pick([() => choice("", onward()), pair, () => `${div(choice(""))}\n\n${pair()}`])();
    text += `\n# s${at}\n\n${some(block, 4)}\n\n${foot}\n`;
  }
  return `${text}\n# won {.victory}\n\n${kitted ? "{note dead}" : "Won."}\n\n# dead {.death}\n\nDead.\n`;
}
