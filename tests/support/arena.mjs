// A game with each thing that a reader can press, whose outcomes do not hang on the dice; and a way through its fights.
import assert from "node:assert/strict";

export const arena = `---
title: The Arena
secret: a-secret-that-is-long-enough
sheet:
  scores:
    craft: {name: CRAFT, start: 20}
    breath: {name: BREATH, start: 30, max: start, zero: carried-out}
    nerve: {name: NERVE, start: 40}
    coins: {name: [coin, coins], start: 4, max: 6}
    figs: {name: [fig, figs], start: 1, max: 2, use: lose 1 figs; gain 2 breath}
  items:
    net: the net
    trident: the trident
    hemlock: {name: the hemlock, start: true, use: lose hemlock; lose 99 breath}
  fight:
    foe: [craft: CRAFT, reach: REACH, armour: ARMOUR, breath: ENDURANCE]
    round:
      - let lead = 2d6 + craft - (2d6 + foe.craft)
      - if lead > 0; lose 2 foe.breath
      - if lead < 0; lose foe.reach breath
      - if lead > 0; may "Press home"; let bold = 2d6 <= nerve; lose 1 nerve; if bold; lose 1 foe.breath
---

# gate

::: {if first}
The crowd is waiting.
:::

- [Meet the twins](#twins)
- [Meet the champion](#champion)
- [Go to the stall](#stall)
- [Walk the beam](#beam)
- [Walk the plank](#plank)
- [Ask the keeper](#keeper)
- [Bow](#laurel){if hemlock and first}

# twins

They come out of the same door, and quarrel over who is to have the first go at you.

::: fight
[Castor of the Long Arm]{craft=1 reach=2 armour=1 breath=6}
[Pollux]{craft=1 reach=2 armour=1 breath=4}

[You may throw sand.]{may often "Throw"; lose 1 foe.breath}

After two rounds you may [run](#gate){if round > 2}.
:::

They are dragged off, still at it. Somebody throws a purse. {gain 5 coins} [Take a bow](#laurel)

# champion

She has not lost in nine years, and does not look up from her nails.

::: fight
[The Champion]{craft=50 reach=8 armour=3 breath=20}
:::

[Take a bow](#laurel)

# stall

A cat scratches you. {lose 5 breath}

- [A net, 1 coin.]{if not net; may; pay 1 coins; gain net}
- [A trident, 5 coins.]{may; pay 5 coins; gain trident}
- [Figs, 1 coin each.]{may often; pay 1 coins; gain figs}

[Go back](#gate)

# beam

It is as wide as your foot, and somebody has greased it for the amusement of the cheaper seats.
[Test your NERVE.]{let steady = 2d6 <= nerve} [Now test your purse.]{let rich = 2d6 + 9 <= coins}

If it holds, go to [laurel]{if rich}. If not, you fall: go to [ditch]{else}.

# plank

[Test your NERVE.]{let steady = 2d6 <= nerve} If it holds, go to [laurel]{if steady}; if not, to [ditch]{else}.
[You may pray first.]{may; gain 1 coins}

# ditch

It is a long way down. {lose 1d6 + 40 breath} You get up and [limp off](#gate).

# keeper

He bars the way with a broom, and tells you at some length about his knees, his nephew and the price of sand. Then he
asks what has teeth and never eats. He has asked it of everyone since the old emperor's time, and is in no hurry.

\`\`\`riddle
comb -> laurel
\`\`\`

# laurel {.victory}

The wreath is too big.

# carried-out {.death}

They carry you out.
`;

/** Wins one fight and loses another, tapping the same spot of the screen all along. `phone` is on the title page. */
export async function fightTwice(phone) {
  await phone.go("Begin", "The crowd");
  await phone.go("Meet the twins", "quarrel");
  assert.deepEqual(await phone.overflowing(), []);
  await phone.find("not until after round 2");
  const sand = await phone.tap("Throw: You may throw sand");
  await phone.stillHas("Throw", sand);

  const finger = await phone.tap("Fight a round");
  await phone.stillHas("Fight a round", finger);
  await phone.sees(/^You .*\+ 20 CRAFT = \d+$/, /^Castor.*\+ 1 CRAFT = \d+$/, "You hit.", "Arm: ENDURANCE −2", /^No$/);
  await phone.tapAt(await phone.find("Press home", { control: true }));
  await phone.stillHas("Fight a round", finger);
  await phone.sees("against 40 NERVE", "You succeed.", "You: NERVE −1", "Arm: ENDURANCE −1");
  // From here on the question is passed over, which costs nothing.
  for (const news of ["Round 2", "You have beaten Castor of the Long Arm. Next: Pollux.", "Pollux: ENDURANCE −2"]) {
    await phone.tapAt(finger);
    await phone.stillHas("Fight a round", finger);
    await phone.sees(news);
  }
  assert.match(await phone.text(".glance"), /NERVE 39/);
  assert.deepEqual(await phone.overflowing(), []);
  await phone.tap("To the end");
  await phone.sees("Pollux: ENDURANCE −2", "You win the fight.");
  assert.match(await phone.text("main"), /coins \+2 6 is the most you can have/);

  await phone.go("Take a bow", "The wreath");
  await phone.go("Begin again", "The crowd");
  await phone.go("Meet the champion", "nails");
  const again = await phone.tap("Fight a round");
  for (const left of [22, 14, 6]) {
    await phone.stillHas("Fight a round", again);
    await phone.sees("You are hit.", "You: BREATH −8");
    assert.match(await phone.text(".standings"), new RegExp(`You BREATH ${left} The Champion ENDURANCE 20`));
    await phone.tapAt(again);
  }
  await phone.sees("You: BREATH −6", "You lose the fight.", "You have no BREATH left.", "Go on");
  await phone.go("Go on", "They carry you out");
}
