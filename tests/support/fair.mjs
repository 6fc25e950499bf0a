/** A small game in which tabook words every rule. */
export const fair = `---
title: The Fair
secret: a-secret-that-is-long-enough
sheet:
  scores:
    health: {name: HEALTH, start: 1d6 + 4, max: start, zero: dead}
    coins: {name: [coin, coins], start: 1d6, max: 9}
  items:
    lantern_item: the green lantern
    ticket_item: the ticket
  codewords: [quince]
---

# green

{if not quince; gain 1 coins}

{may; pay 3 coins; gain lantern_item}

- [Play skittles](#skittles){pay 1 coins}
- [Enter the maze](#maze){if lantern_item}
- [Cross the ditch](#ditch){lose 1 health}

# skittles

{roll 2d6} {if roll >= 8; gain 1d6 coins; else; lose 1 health} {if roll in 2..3; lose all coins}

- [Cheer](#green){if roll > 9; gain quince}
- [Slink off](#green){else}

# ditch

{lose 1d6 health} {if coins = 0 or quince; gain ticket_item}

::: {if ticket_item}
[Show it](#tent){must; pay ticket_item}
:::

::: {else}
{gain 2 health} [Wade back](#green)
:::

# maze

A voice counts to [well]{.number}. {lose lantern_item; set health = health.start} [Leave](#green)

# well {from=ditch}

Treasure in the well. [Climb out](#tent){if health >= 3} [Rest](#dead){else}

# tent {.victory}

The show begins.

# dead {.death}

You sleep.
`;
