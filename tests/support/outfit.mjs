// A small book with kinds, a class, a market, foes at once and a noted number; and its sequel.

export const outfit = `---
title: The Outfit
secret: a-secret-that-is-long-enough
sheet:
  kinds:
    weapon: {name: Weapons, limit: 1}
    pack: {name: Backpack, limit: 3}
  scores:
    might: {name: MIGHT, start: 1, max: 3}
    wits: {name: WITS, start: 1}
    health: {name: HEALTH, start: 1d2 + 40, max: start, zero: dead}
    gold: {name: [coin, coins], start: 9}
    buns: {name: [bun, buns], kind: pack, use: lose 1 buns; gain 2 health}
    dread: {name: DREAD, listed: false, max: 4}
  items:
    stick: {name: the stick, kind: weapon, start: true}
    axe: {name: the axe, kind: weapon, bonus: 2}
    rope: {name: the rope, kind: pack, size: 2}
    lamp: {name: the lamp, kind: pack}
  points: {share: 3, among: [might, wits]}
  talents:
    - name: Trade
      from:
        pedlar: {name: Pedlar, do: gain 2 gold}
        miner: {name: Miner, do: gain lamp}
    - name: Knack
      from: [singing, juggling]
  rules:
    test:
      with: [ability, level]
      say: Test your {ability} against {level}.
      do: let ok = 1d6 + ability >= level
  tables: {harm: [[0, 1], [1, 2]]}
  fight:
    foe: [guard: GUARD, health: HEALTH]
    terms: {bite: 1}
    flee: lose 3 health
    round:
      - let hit = 1d6 + might + best(weapon) >= foe.guard
      - if hit and target; lose 1 foe.health
      - lose foe.bite health
---

# How to play

Look blows up here.

::: {table=harm}
:::

# shop

The shelves are full. {note den}

::: {.market money=gold}
| Goods | To buy | To sell |
|---|---|---|
| axe | 4 | |
| rope | 2 | 1 |
| buns | 1 | |
:::

[Walk on](#cache)

# cache

A crow takes its toll. {lose 1 pack} {gain dread}

::: {choose 1}
- {may; gain 2 buns}
- {may; gain lamp}
:::

[Go back](#shop), or go on. {return}

# den

They bite.

::: {.fight .together}
[Stoat]{guard=1 health=2}
[Badger]{guard=1 health=1 bite=2}

[Run](#scree){if round > 1}
:::

[Go home](#home)

# scree

{test(wits, 8)} Turn to [home]{if ok or lamp or rope} or [dead]{else}.

# home {.victory}

Supper is waiting.

# dead {.death}

The hill keeps you.
`;

export const sequel = `---
title: The Sequel
secret: another-secret-that-is-long-enough
follows: ../one/book.md
carry: [might, health, gold, weapon, talents]
sheet:
  kinds: {weapon: {name: Weapons, limit: 2}}
  scores:
    might: {name: MIGHT, start: 1}
    health: {name: HEALTH, start: 10, max: start}
    gold: {name: [coin, coins], start: 1}
    luck: {name: LUCK, start: 7}
  items:
    stick: {name: the stick, kind: weapon, start: true}
    axe: {name: the axe, kind: weapon, bonus: 2}
  talents: {choose: 2, from: [singing, juggling, whistling]}
---

# road

A new road.

::: {if veteran}
You have walked far.
:::

[Chop](#end){if axe}, or [wait](#end).

# quay {.entry}

A strange harbour. [Go up](#road)

# end {.victory}

Done.
`;
