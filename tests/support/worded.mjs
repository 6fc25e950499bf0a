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

export function wordedGame(seed, sections = 5) {
  const below = seeded(seed * 104729);
  const pick = (list) => list[below(list.length)];
  const among = (words) => () => pick(words.split(", "));
  const condition = among("key, not key, rope, ash, first, coins >= 3, coins = 0, health < 6, roll > 2, roll in 2..3");
  const gift = among(
    "gain 2 coins, gain key, gain rope, gain ash, gain pies, gain 1d4 health, set health = health.start",
  );
  const blow = among("lose health, lose key, lose all coins, roll 1d6, lose 1d2 coins");
  const effect = () => pick([gift, gift, blow, () => pick([blow(), "lose max(0, 1d6 - 3) health"])])();
  const price = among("pay coins, pay 3 coins, pay key, toll, gain 2 coins; pay 5 coins, gain key; pay key");
  let text = front;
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
      ])();
    const pair = () => `${choice(pick([`if ${condition()}`, price()]))}\n\n${choice("else", onward())}`;
    const foot = pick([() => choice("", onward()), pair, () => `${div(choice(""))}\n\n${pair()}`])();
    text += `\n# s${at}\n\n${some(block, 4)}\n\n${foot}\n`;
  }
  return `${text}\n# won {.victory}\n\nWon.\n\n# dead {.death}\n\nDead.\n`;
}
