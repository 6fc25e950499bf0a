// A reader finds their place again: among tabs, after Back, from a disk, and when the book changes under them.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { Edition, mill } from "../support/mill.mjs";
import { newContext, Reader } from "../support/reader.mjs";

const edition = new Edition(false);
const { url } = await edition.serve();

const isInView = (locator) =>
  locator.evaluate((element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return top >= -1 && bottom <= innerHeight + 1;
  });

test("each tab's menu has its own place, and Delete names the other ways that it would take", async (t) => {
  const context = await newContext(t);
  const living = await Reader.open(context, url);
  await living.toTheDoor();
  const dead = await Reader.open(context, url);
  await living.answer("wheel", "Sacks");
  await dead.follow("Give up", "Tea is ready");
  for (const [tab, row, other] of [
    [living, /Sacks(?!.*finished).*this tab · Ways: 2/s, /also deletes the other ways.*Tea is ready/],
    [dead, /Tea is ready.*finished · this tab · Ways: 2/s, /also deletes the other ways.*Sacks/],
  ]) {
    await tab.press("Menu");
    assert.match(await tab.page.locator(".saves .row").innerText(), row);
    await tab.press("Delete");
    assert.match(await tab.page.getByRole("alert").innerText(), other);
  }
  await living.press(/this tab/, "Sacks");
});

test("the book opens where Back had led the reader, and the way on is kept", async (t) => {
  const context = await newContext(t);
  const reader = await Reader.open(context, url);
  await reader.follow("Begin", "The gate");
  await reader.follow("wait", "The lane");
  await reader.follow("try the door", "What turns");
  await reader.follow("Give up", "Tea is ready");
  await reader.go(-1, "What turns");
  await reader.go(-1, "The lane");
  await reader.page.close();
  const later = await Reader.open(context, url);
  await later.sees("The lane");
  assert.match((await later.listed("branches")).join(), /Tea is ready/);
});

test("from a disk, looks and imported saves outlast a reload of the title page", async (t) => {
  const other = await Reader.open(await newContext(t), url);
  await other.toTheDoor();
  await other.press("Menu");
  const [download] = await Promise.all([other.page.waitForEvent("download"), other.press("Export")]);

  const reader = await Reader.open(await newContext(t), pathToFileURL(edition.folder.at("site/index.html")).href);
  await reader.press("Menu");
  await reader.page.getByLabel("Theme").selectOption("dark");
  await reader.imports(fs.readFileSync(await download.path(), "utf8"), "were added");
  await reader.reload("A short tale");
  assert.equal(await reader.page.locator("html").getAttribute("data-theme"), "dark");
  assert.equal(await reader.page.locator("#notice").innerText(), "");
  await reader.press("Continue", "What turns");
});

test("a choice whose target was renamed draws a message, and a renamed ending stays found", async (t) => {
  const own = new Edition(false);
  const reader = await Reader.open(await newContext(t), (await own.serve()).url);
  await reader.toTheDoor();
  await reader.follow("Give up", "Endings found: 1 of 2");
  await reader.follow("Begin again", "The gate");
  own.publish(mill.replace(/(#|# )lane/g, "$1track").replace(/(#|# )home/g, "$1hearth"));
  await reader.follow("wait", "has just been updated. Please choose again.");
  await reader.press("Menu", "Endings found: 1 of 2");
  await reader.press("Close");
  await reader.follow("wait", "The lane");
  await reader.follow("Go home", "Endings found: 1 of 2");
});

test("entered by its file's name, the book shows its rules when asked, and a blurb's paragraphs", async (t) => {
  const own = new Edition(false);
  const long = `${"Read slowly.\n\n".repeat(30)}# Tides\n\nHigh at noon.\n\n${"Low at six.\n\n".repeat(30)}`;
  own.publish(
    mill
      .replace("description: A short tale.", "draft: Not for sale\ndescription: |\n  A short tale.\n\n  With a *mill*.")
      .replace("# Rules\n\nRead slowly.", `# Rules\n\n${long.replace("# Tides", "## Tides")}`)
      .replace("is shut.", "is shut. See [the tides](#tides)."),
  );
  const host = await own.serve();
  const reader = await Reader.open(await newContext(t), `${host.url}index.html`);
  assert.deepEqual(await reader.page.locator(".blurb").allInnerTexts(), ["A short tale.", "With a mill."]);
  assert.equal(await reader.page.locator(".blurb em").innerText(), "mill");
  await reader.follow("Begin", "The gate");
  for (const [link, words] of [
    ["Rules", "Read slowly."],
    ["the tides", "High at noon."],
  ]) {
    await Promise.all([reader.page.waitForEvent("load"), reader.follow(link, words)]);
    await reader.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    assert.ok(await isInView(reader.page.getByText(words).first()), link);
    await reader.go(-1, "The gate");
  }
  await reader.page.goto(`${host.url}nowhere.html`);
  assert.ok(await isInView(reader.page.getByText("Not for sale")));
});

test("on a phone, every step of a long way is in reach", async (t) => {
  const reader = await Reader.open(await newContext(t, { viewport: { width: 320, height: 553 } }), url);
  await reader.follow("Begin", "The gate");
  await reader.follow("wait", "The lane");
  for (let i = 0; i < 9; i++) await reader.follow("linger", "The lane");
  await reader.press("Menu");
  await reader.press("Show all 10");
  assert.ok(await reader.page.locator(".path").evaluate((list) => list.scrollHeight <= list.clientHeight));
  await reader.press(/The gate/, "Knock or wait");
});

test("a hint opens only in the tab that asks, and one that is closed stays so", async (t) => {
  const context = await newContext(t);
  const first = await Reader.open(context, url);
  await first.toTheDoor();
  const second = await Reader.open(context, url);
  await second.sees("What turns");
  const isShown = (tab) => tab.page.getByText("It is wet.").isVisible();
  await first.page.getByText("Show a hint").click();
  await first.answer("mule", "Tried: mule");
  await second.answer("ox", "Tried: mule, ox");
  assert.deepEqual([await isShown(first), await isShown(second)], [true, false]);
  await first.page.getByText("Show a hint").click();
  await first.answer("cat", "ox, cat");
  assert.equal(await isShown(first), false);
  for (const tab of [first, second]) {
    await tab.reload("ox, cat");
    assert.equal(await isShown(tab), false);
  }
});
