// What a reader has done in a book with rules stays done: through new editions, in permalinks, and among tabs.
import assert from "node:assert/strict";
import test from "node:test";
import { serve } from "../support/host.mjs";
import { newContext, Reader } from "../support/reader.mjs";
import { Folder } from "../support/tabook.mjs";

const lamp = '{may "Buy the lamp"; pay 3 coins; gain lamp}';
const rope = '{may "Buy the rope"; pay 5 coins; gain rope}';
const harbour = `---
title: The Harbour
secret: a-secret-for-the-harbour
sheet:
  scores:
    grit: {name: GRIT, start: 12, max: start, zero: sunk}
    coins: {name: [coin, coins], start: 10}
  items: {lamp: the lamp, rope: the rope, key: the key, spare: the key}
  fight:
    foe: {grit: GRIT}
    round: [lose 1 foe.grit, lose 1 grit]
---

# stall

A stall on the quay. {gain key} ${lamp} ${rope}

Try [the slip](#slip), or [the pier](#pier).

# slip

::: fight
[Crab]{grit=4}

You may [run](#pier).
:::

Under it lies a pearl. Go on to [the pier](#pier).

# pier

The hut has the number [hut]{.number}. If you know it, turn there before the gulls come.

::: fight
[Gull]{grit=1}
:::

Another dives.

::: fight
[Tern]{grit=20}
:::

Go [home](#stall).

# 7 {#hut .victory from=pier}

Dry at last.

# sunk {.death}

The water closes.
`;

async function published(source) {
  const folder = new Folder();
  const publish = (text) => (folder.write("book.md", text), folder.build("-o", "site", "book.md"));
  publish(source);
  return { publish, url: (await serve(folder.at("site"))).url };
}
const unchanging = await published(harbour);

class Buyer extends Reader {
  static async at(context, url, words) {
    const buyer = new Buyer((await Reader.open(context, url)).page);
    if (words) await buyer.sees(words);
    else await buyer.follow("Begin", "A stall");
    await buyer.page.locator(".glance").waitFor();
    return buyer;
  }

  scores = async () => (await this.page.locator(".glance").innerText()).match(/\d+/g).join(" ");
  offers = () => this.page.locator("main button.offer:not([aria-disabled])").allInnerTexts();
  foe = (name) => this.page.getByRole("row", { name }).innerText();

  /** The scores, the things and the notes. */
  async sheet() {
    await this.press("Adventure sheet");
    const dialog = this.page.getByRole("dialog");
    const things = (await dialog.innerText()).match(/the (lamp|rope|key)/g) ?? [];
    const notes = await dialog.getByLabel("Notes").inputValue();
    await this.press("Close");
    return [await this.scores(), things.sort().join(", "), notes];
  }

  async note(text) {
    await this.press("Adventure sheet");
    await this.page.getByLabel("Notes").click();
    await this.page.keyboard.press("Control+End");
    await this.page.keyboard.type(text);
    await this.press("Close");
  }
}

test("a purchase and a fight outlast new editions, and the reader is told what has gone", async (t) => {
  const { url, publish } = await published(harbour);
  const reader = await Buyer.at(await newContext(t), url);
  await reader.press("Buy the lamp");
  const reordered = harbour.replace(`${lamp} ${rope}`, `${rope} ${lamp}`).replace("A stall", "One stall");
  publish(reordered);
  await reader.reload("One stall");
  assert.deepEqual(await reader.sheet(), ["12 7", "the key, the lamp", ""]);
  assert.deepEqual(await reader.offers(), ["Buy the rope"]);
  assert.equal(await reader.page.locator("#notice").innerText(), "");

  await reader.follow("the slip", "Crab");
  await reader.press("Fight a round");
  publish(reordered.replace("lamp: the lamp", "oar: the oar, torch: the torch").replace("gain lamp", "gain torch"));
  await reader.reload("no longer has this from your sheet: the lamp");
  assert.deepEqual(await reader.sheet(), ["11 7", "the key", ""]);
  assert.match(await reader.foe("Crab"), /\b3\b/);
  await reader.press("Fight a round");
  assert.match(await reader.foe("Crab"), /\b2\b/);

  publish(harbour);
  await reader.reload("Crab");
  assert.deepEqual(await reader.sheet(), ["10 7", "the key, the lamp", ""]);
});

test("a permalink has the same sheet, from a shop and from a fight", async (t) => {
  const reader = await Buyer.at(await newContext(t), unchanging.url);
  await reader.press("Buy the rope");
  await reader.note("mind the crab");
  await reader.press("Adventure sheet");
  await reader.press("Correct by hand");
  await reader.page.getByRole("spinbutton", { name: "GRIT", exact: true }).fill("9");
  await reader.page.keyboard.press("Tab");
  await reader.press("Close");
  const elsewhere = await newContext(t);
  const inShop = await Buyer.at(elsewhere, await reader.permalink(), "A stall");
  assert.deepEqual(await inShop.sheet(), ["9 5", "the key, the rope", "mind the crab"]);
  assert.deepEqual(await inShop.offers(), ["Buy the lamp"]);

  await reader.follow("the slip", "Crab");
  await reader.press("Fight a round");
  const inFight = await Buyer.at(elsewhere, await reader.permalink(), "Crab");
  assert.deepEqual([await inFight.scores(), await inFight.foe("Crab")], ["8 5", await reader.foe("Crab")]);
});

test("two tabs in one shop keep both purchases and both notes, and neither deletes the other's", async (t) => {
  const context = await newContext(t);
  const first = await Buyer.at(context, unchanging.url);
  const second = await Buyer.at(context, unchanging.url, "A stall");
  await first.press("Buy the lamp");
  await first.note("tide ");
  await first.press("Menu");
  await second.sees("+ the lamp");
  await second.press("Buy the rope");
  await second.note("wind");
  await first.press("Delete");
  await first.press("Really delete?", "was not deleted");
  await first.reload("A stall");
  for (const tab of [first, second])
    assert.deepEqual(await tab.sheet(), ["12 2", "the key, the lamp, the rope", "tide wind"]);
});

test("a second fight waits, a number can be turned to during it, and a death leads back to what was seen", async (t) => {
  const reader = await Buyer.at(await newContext(t), unchanging.url);
  await reader.follow("the slip", "Crab");
  await reader.follow("run", "Gull");
  await reader.press("Fight a round");
  assert.deepEqual([await reader.scores(), (await reader.foe("Tern")).match(/\d+/)[0]], ["11 10", "20"]);
  const box = reader.page.locator("summary", { hasText: "Turn to a number" });
  await box.click();
  await reader.page.getByRole("textbox", { name: "Turn to a number" }).fill("007");
  await reader.press(/^Turn$/, "Dry at last");
  assert.equal(await reader.page.getByRole("button", { name: "Go back to an earlier" }).count(), 0);

  await reader.go(-1, "Tern");
  await reader.press("To the end");
  assert.equal(await box.isVisible(), false);
  await reader.follow("Go on", "The water closes");
  await reader.press("Go back to an earlier choice");
  assert.match((await reader.page.locator(".path button").allInnerTexts()).join(), /The hut has.*Crab….*A stall/);
  await reader.press(/The hut has/, "Gull");
  assert.equal(await reader.scores(), "12 10");
});

test("a step takes no more room for a hero with many things", async (t) => {
  async function roomForSteps(count) {
    const keys = Array.from({ length: count }, (_, i) => `thing${i}`);
    const { url } = await published(`---
sheet:
  items: {${keys.map((key) => `${key}: the ${key}`).join(", ")}}
---
# a

A stall. ${keys.map((key) => `{gain ${key}}`).join(" ")} [On](#b)

# b

Ping. [On](#c)

# c

Pong. [On](#b)
`);
    const reader = await Buyer.at(await newContext(t), url);
    const room = () => reader.page.evaluate(() => Object.values(localStorage).join().length);
    await reader.follow("On", "Ping");
    const before = await room();
    for (const words of ["Pong", "Ping"]) await reader.follow("On", words);
    const taken = (await room()) - before;
    await reader.reload("Ping");
    await reader.press("Adventure sheet");
    assert.equal((await reader.page.getByRole("dialog").innerText()).match(/the thing/g).length, count);
    return taken;
  }
  const [few, many] = [await roomForSteps(2), await roomForSteps(200)];
  assert.ok(many < few + 20 && few < 800, `${few} and ${many} letters`);
});

test("a sheet on the title page is the reader's, and what they write outlasts going back", async (t) => {
  const { url } = await published(`# Rules

::: sheet
| | Now |
|--|--|
| Name | |
| Pluck | |
| Purse | |
:::

# a

First. [On](#b)

# b

Second. [Jump](#c)

# c {.death}

Too far.
`);
  const reader = await Reader.open(await newContext(t), url);
  const field = (name) => reader.page.getByLabel(`${name}, Now`);
  const write = async (name, text) => {
    await reader.press("Adventure sheet");
    await field(name).fill(text);
    await reader.press("Close");
  };
  const written = () => Promise.all(["Name", "Pluck", "Purse"].map((name) => field(name).inputValue()));
  await field("Name").fill("Ida");
  await reader.reload("Rules");
  assert.deepEqual(await written(), ["Ida", "", ""]);
  await reader.follow("Begin", "First");
  await write("Pluck", "9");
  await reader.follow("On", "Second");
  await write("Pluck", "0");
  await reader.follow("Rules", "Purse");
  assert.deepEqual(await written(), ["Ida", "0", ""]);
  await field("Purse").fill("4");
  await reader.press("Continue", "Second");
  await reader.follow("Jump", "Too far");
  await reader.press("Go back to an earlier choice");
  await reader.press(/First/, "First. On");
  await reader.press("Adventure sheet");
  assert.deepEqual(await written(), ["Ida", "9", "4"]);
});
