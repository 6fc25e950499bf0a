// A game that was saved before `tabook rename` goes on untouched, and so do its permalinks. In Chromium.
import assert from "node:assert/strict";
import test from "node:test";
import { serve } from "../support/host.mjs";
import { newContext, Reader } from "../support/reader.mjs";
import { Folder } from "../support/tabook.mjs";

const ferry = `---
title: The Ferry
secret: a-secret-for-the-ferry
seal-rounds: 10
sheet:
  scores:
    pluck: {name: PLUCK, start: 12, max: start, zero: drowned}
    pence: {name: PENCE, start: 10}
  items:
    paddle: the oar
    flask: {name: the flask, say: Drink to feel better., use: "gain sips[1] pluck"}
  tables: {sips: [1, 1], bites: [1, 1]}
  rules:
    toll: {say: Pay the toll., do: lose 1 pence}
  fight:
    foe: {hide: HIDE}
    round: ["lose 1 foe.hide; lose bites[1d2] pluck"]
---

# jetty

The ferryman names a fish. Or [wait](#shed).

~~~riddle
pike -> chandler
~~~

# shed

A dry shed. {if paddle; gain 2 pence} [Row](#shore){if paddle} or [go back](#jetty).

# chandler

Shelves of tar. {toll} {if first; gain 1 pence}

{may "Buy the oar"; pay 3 pence; gain paddle} {may "Buy the flask"; pay 2 pence; gain flask}

Go to [the weir](#weir).

# weir

::: fight
[Eel]{hide=3}
:::

The water clears. [Wade to the shed](#shed).

# shore {.victory}

The far shore.

# drowned {.death}

The river keeps you.
`;

const renames = {
  jetty: "landing",
  chandler: "store",
  weir: "sluice",
  shed: "hut",
  shore: "bank",
  drowned: "lost",
  paddle: "oar",
  flask: "bottle",
  pluck: "nerve",
  pence: "cash",
  "foe.hide": "foe.skin",
  sips: "gulps",
  bites: "nips",
  toll: "fee",
};

const scores = async ({ page }) => (await page.locator(".glance").innerText()).match(/\d+/g).join(" ");
const shown = async (reader) => [await scores(reader), await reader.page.locator("#notice, main").allInnerTexts()];

async function winFight(reader, rounds) {
  for (let round = 0; round < rounds; round++) await reader.press("Fight a round");
  await reader.follow("Wade to the shed", "A dry shed");
}

for (const flags of [[], ["--seal"]])
  test(`a game outlasts renaming in a shop, in a fight and by its permalinks, on a ${flags.length ? "sealed" : "plain"} site`, async (t) => {
    const folder = new Folder({ "book.md": ferry });
    const publish = () => folder.build(...flags, "book.md", "-o", "site/");
    folder.build("lock", "book.md");
    publish();
    const { url } = await serve(folder.at("site"));

    const context = await newContext(t);
    const shopper = await Reader.open(context, url);
    await shopper.follow("Begin", "The ferryman");
    await shopper.answer("pike", "Shelves of tar");
    await shopper.press("Buy the oar");
    const inShop = { link: await shopper.permalink(), shown: await shown(shopper) };

    const fighter = await Reader.open(await newContext(t), inShop.link);
    await fighter.sees("Shelves of tar");
    await fighter.press("Buy the flask");
    await fighter.follow("the weir", "Eel");
    await fighter.press("Fight a round");
    await fighter.reload("Eel");
    const inFight = { link: await fighter.permalink(), shown: await shown(fighter) };
    assert.deepEqual([inShop.shown[0], inFight.shown[0]], ["12 7", "11 5"]);
    await shopper.reload("Shelves of tar");
    inShop.shown = await shown(shopper);
    await shopper.page.close();

    const before = folder.tree("site");
    for (const [old, name] of Object.entries(renames)) folder.build("rename", "book.md", old, name);
    assert.match(folder.read("book.md"), /pay 3 cash; gain oar/);
    publish();
    assert.deepEqual(folder.tree("site"), before);

    // With a word changed, so that the test knows the new edition when it sees it.
    folder.write("book.md", folder.read("book.md").replace("A dry shed.", "A dry shed, newly tarred."));
    publish();
    const returned = await Reader.open(context, url);
    await returned.sees("Shelves of tar");
    assert.deepEqual(await shown(returned), inShop.shown);
    await returned.follow("the weir", "Eel");
    await winFight(returned, 3);
    await returned.sees("newly tarred");
    assert.equal(await scores(returned), "9 9");
    await returned.follow("Row (if you have the oar)", "The far shore");

    await fighter.reload("Eel");
    assert.deepEqual(await shown(fighter), inFight.shown);

    const friend = await Reader.open(await newContext(t), inFight.link);
    await friend.sees("Eel");
    assert.deepEqual(await shown(friend), inFight.shown);
    await winFight(friend, 2);
    await friend.press("Adventure sheet");
    await friend.press("Use: the flask");
    assert.equal(await scores(friend), "10 7");

    const other = await Reader.open(await newContext(t), inShop.link);
    await other.sees("Shelves of tar");
    assert.deepEqual(await shown(other), inShop.shown);
  });
