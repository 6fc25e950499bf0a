// A save and a permalink from the middle of a fight, after a purchase. `moves.json` is as the second release kept them,
// and `outcomes.json` as the third does. Never edit one; add another.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { serve } from "../support/host.mjs";
import { newContext, Reader } from "../support/reader.mjs";
import { Folder } from "../support/tabook.mjs";

const stored = (name) => fs.readFileSync(new URL(`stays/${name}`, import.meta.url), "utf8");
const folder = new Folder({ "book.md": stored("book.md") });
folder.build("--strict", "-o", "site/", "book.md");
const { url } = await serve(folder.at("site"));

/** The hero's scores, the goose's, the things on the sheet, and the notes. */
async function seenBy(reader) {
  const { page } = reader;
  await reader.sees("A yard");
  const figures = async (locator) => (await locator.innerText()).match(/\d+/g).join();
  const scores = [await figures(page.locator(".glance")), await figures(page.getByRole("row", { name: "Goose" }))];
  await reader.press("Adventure sheet");
  const things = (await page.getByRole("dialog").innerText()).match(/the (lamp|rope)/g).join();
  const notes = await page.getByLabel("Notes").inputValue();
  await reader.press("Close");
  return [...scores, things, notes];
}

for (const name of ["moves", "outcomes"])
  test(`a save and a permalink with ${name} open whole`, async (t) => {
    const { storage, permalink, inSave, inPermalink } = JSON.parse(stored(`${name}.json`));
    const localStorage = Object.entries(storage).map(([name, value]) => ({ name, value }));
    const origins = [{ origin: url.slice(0, -1), localStorage }];
    const context = await newContext(t, { storageState: { cookies: [], origins } });
    const reader = await Reader.open(context, url);
    assert.deepEqual(await seenBy(reader), inSave);
    await reader.reload("A yard");
    assert.deepEqual(await seenBy(reader), inSave);
    assert.deepEqual(await seenBy(await Reader.open(context, `${url}#${permalink}`)), inPermalink);
  });
