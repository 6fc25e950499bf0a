// What is found behind a seal works on every later page, in Chromium.
import assert from "node:assert/strict";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { serve } from "../support/host.mjs";
import { newContext, Reader } from "../support/reader.mjs";
import { Folder } from "../support/tabook.mjs";

const source = (reward, lawn = "") => `---
title: The Signet
secret: a-secret-that-is-long-enough
seal: true
seal-rounds: 10
sheet:
  scores: {gold: {name: GOLD}}
  items:
    ring: {name: the signet ring, use: "gain ${reward} gold; go court"}
---

# lodge

The porter asks for a bird. Or [stroll](#lawn).

~~~riddle
heron -> study
~~~

# study

A desk. []{gain ring} [Slip out](#lawn).

# lawn

Wet grass. [Go home](#home). ${lawn}

# home {.ending}

Supper.

# court

They all kneel. [Be crowned](#crown).

# crown

It is heavy. [Reign](#reign).

# reign {.victory}

Long years.
`;

async function findRing(context, url) {
  const reader = await Reader.open(context, url);
  await reader.follow("Begin", "The porter");
  await reader.answer("heron", "A desk");
  await reader.follow("Slip out", "Wet grass");
  return reader;
}

async function useRing(reader, gold) {
  await reader.press("Adventure sheet");
  await reader.press("Use: the signet ring");
  await reader.follow("Go on", "They all kneel");
  assert.match(await reader.page.locator(".glance").innerText(), new RegExp(`GOLD\\s*${gold}`));
}

test("a ring from behind a seal works on an open page, after a reload and by a permalink", async (t) => {
  const folder = new Folder({ "book.md": source(4321) });
  folder.build("-o", "site", "book.md");
  assert.doesNotMatch(Object.values(folder.tree("site")).join(), /kneel|gain 4321|,4321|signet ring/i);
  const reader = await findRing(await newContext(t), (await serve(folder.at("site"))).url);
  await reader.reload("Wet grass");
  const friend = await Reader.open(await newContext(t), await reader.permalink());
  await friend.sees("Wet grass");
  await useRing(friend, 4321);
  await useRing(reader, 4321);
});

for (const onDisk of [false, true]) {
  const where = onDisk ? "on a disk" : "on a host";
  const addressOf = async (folder) =>
    onDisk ? pathToFileURL(folder.at("site/index.html")).href : (await serve(folder.at("site"))).url;
  const publish = (folder, text) => {
    folder.write("book.md", text);
    folder.build("-o", "site", "book.md");
  };

  test(`a new edition's use reaches a reader who has the ring, ${where}`, async (t) => {
    const folder = new Folder();
    publish(folder, source(5));
    const reader = await findRing(await newContext(t), await addressOf(folder));
    publish(folder, source(8));
    await reader.reload("Wet grass");
    await useRing(reader, 8);
  });

  test(`a reader keeps their place on a page that a new edition has sealed, ${where}`, async (t) => {
    const folder = new Folder();
    publish(folder, source(5, '{may "Search the grass"; gain ring}'));
    const published = () => Object.values(folder.tree("site")).join();
    assert.match(published(), /It is heavy/);
    const url = await addressOf(folder);
    const context = await newContext(t);
    const reader = await findRing(context, url);
    await useRing(reader, 5);
    await reader.follow("Be crowned", "It is heavy");
    publish(folder, source(5));
    assert.doesNotMatch(published(), /kneel|It is heavy/);
    await reader.reload("It is heavy");
    await reader.follow("Reign", "Long years");
    assert.match(await reader.page.locator(".glance").innerText(), /GOLD\s*5/);
  });
}

test("a ring whose page could not be fetched again is asked for on the next page", async (t) => {
  const folder = new Folder({ "book.md": source(5) });
  folder.build("-o", "site", "book.md");
  const context = await newContext(t);
  const reader = await findRing(context, (await serve(folder.at("site"))).url);
  folder.write("book.md", source(8));
  folder.build("-o", "site", "book.md");
  const [study] = await reader.page.evaluate(() =>
    Object.values(localStorage)
      .join()
      .match(/\w+\.html(?=","key)/),
  );
  await context.route(`**/${study}`, (route) => route.abort());
  await reader.reload("Wet grass");
  await reader.page.locator(".glance").waitFor();
  await context.unrouteAll();
  await reader.reload("Wet grass");
  await useRing(reader, 8);
});
