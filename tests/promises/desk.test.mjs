// What the editor keeps opens in every later release. desk/ holds a version and a word of its `.tabook/`, and draft.json is
// what a browser had of a tab that was closed while the server was away.
import assert from "node:assert/strict";
import fs from "node:fs";
import { pathToFileURL } from "node:url";
import test from "node:test";
import { launchChromium } from "../support/browser.mjs";
import { startEditor, until, Writer } from "../support/editor.mjs";
import { Folder } from "../support/tabook.mjs";

test("an unsaved draft, an earlier version and an added word are all there", async (t) => {
  const folder = new Folder();
  fs.cpSync(new URL("desk", import.meta.url), folder.path, { recursive: true });
  const browser = await launchChromium();
  t.after(() => browser.close());
  const writer = await Writer.open(browser, (await startEditor(t, folder, ["book.md"])).url);
  const stored = folder.read("draft.json").replaceAll("FILE", pathToFileURL(fs.realpathSync(folder.at("book.md"))));
  await writer.page.evaluate((items) => void Object.assign(localStorage, items), JSON.parse(stored));
  await until(() => folder.read("book.md") === "# gate\n\nAt nihgt. The gate of Ysmarr is shut.\n");
  await writer.press("gate", "#outline button");
  await writer.sees("nihgt", ".misspelt");
  assert.equal((await writer.page.$$(".misspelt")).length, 1);

  await writer.press("Versions");
  await writer.control("Restore");
  await writer.page.select("#history select", "2026-12-31T05-12-40.118Z");
  await writer.press("Restore");
  await until(() => folder.read("book.md") === "# gate\n\nThe gate stands open.\n");
});
