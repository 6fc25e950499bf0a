// The site by keyboard and screen reader.
import assert from "node:assert/strict";
import axe from "axe-core";
import test from "node:test";
import { serve } from "../support/host.mjs";
import { Edition, mill } from "../support/mill.mjs";
import { newContext, Reader } from "../support/reader.mjs";
import { Folder, sample } from "../support/tabook.mjs";

const { url } = await new Edition(false).serve();
const lantern = new Folder();
lantern.build("-o", "site/", sample);

async function violations(page) {
  await page.evaluate(axe.source);
  const results = await page.evaluate(() => window.axe.run());
  assert.ok(results.passes.length > 5);
  return results.violations.map((each) => `${each.id}: ${each.nodes.map((node) => node.html)}`);
}

for (const colorScheme of ["light", "dark"])
  test(`axe-core finds nothing in the ${colorScheme} theme`, async (t) => {
    const context = await newContext(t, { colorScheme });
    const reader = await Reader.open(context, (await serve(lantern.at("site"))).url);
    const steps = [
      () => reader.sees("How to play"),
      () => reader.follow("Begin", "The carrier"),
      () => reader.page.goto(url).then(() => reader.follow("Begin", "The gate")),
      () => reader.follow("Knock", "What turns").then(() => reader.answer("donkey", "not right")),
      () => reader.follow("Give up", "The End"),
      () => reader.press("Menu", "Playthroughs"),
    ];
    for (const step of steps) {
      await step();
      assert.deepEqual(await violations(reader.page), []);
    }
  });

test("the keyboard alone plays a riddle and works the menu", async (t) => {
  const reader = await Reader.open(await newContext(t), url);
  const { keyboard } = reader.page;
  const focused = () => reader.page.evaluate(() => document.activeElement.id || document.activeElement.textContent);
  const reach = async (name) => {
    for (let tabs = 0; (await focused()) !== name; tabs++) {
      assert.ok(tabs < 20, `Tab never reaches ${name}`);
      await keyboard.press("Tab");
    }
    assert.equal(await reader.page.evaluate(() => getComputedStyle(document.activeElement).outlineStyle), "solid");
  };
  for (const [name, words] of [
    ["Rules", "Read slowly"],
    ["Begin", "The gate"],
    ["Knock", "What turns"],
    ["menu-button", "Playthroughs"],
  ]) {
    await reach(name);
    await keyboard.press("Enter");
    await reader.sees(words);
  }
  await keyboard.press("Escape");
  await reach("answer");
  await keyboard.type("donkey\n");
  await reader.page.getByRole("status").getByText("not right").waitFor();
  await keyboard.type("wheel\n");
  await reader.sees("Sacks");
});

test("at 320 px and 200% text, the answer box shows its letters and nothing leaves the screen", async (t) => {
  const edition = new Edition(false);
  const row = (cell) => `|${` ${cell} |`.repeat(9)}\n`;
  edition.publish(mill.replace("What turns", `${row("Heading")}${row("---")}${row("Wednesday")}\nWhat turns`));
  edition.folder.build("-o", "site/print.html", "mill.md");
  const host = await edition.serve();
  const reader = await Reader.open(await newContext(t, { viewport: { width: 320, height: 568 } }), host.url);
  const overflow = (selector) =>
    reader.page
      .locator(selector)
      .first()
      .evaluate((box) => box.scrollWidth - box.clientWidth);
  await reader.toTheDoor();
  await reader.press("Menu");
  for (let step = 0; step < 10; step++) await reader.press("Larger");
  assert.equal(await overflow(".menu"), 0);
  await reader.press("Close");
  assert.equal(await overflow("html"), 0);
  assert.ok((await reader.page.getByLabel("Your answer").boundingBox()).width > 200);
  await reader.page.locator(".table").focus();
  await reader.page.keyboard.press("ArrowRight");
  await reader.page.waitForFunction(() => document.querySelector(".table").scrollLeft > 0);

  await reader.page.goto(`${host.url}print.html`);
  assert.equal(await overflow(".table.wide:has(th)"), 0);
});
