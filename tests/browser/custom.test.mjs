// A theme's custom.js, and the events that it is sent.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { serve } from "../support/host.mjs";
import { newContext, Reader, shared } from "../support/reader.mjs";
import { Folder, root } from "../support/tabook.mjs";

const source = `---
theme: looks
secret: a-secret-for-the-well
sheet:
  scores:
    stamina: {name: STAMINA, start: "min(1d6 + 6, 6)"}
  items:
    rope: the rope
    crown: the crown
  codewords: [moss]
---

# 1

A well. {may "Climb down"; lose 2 stamina; gain rope; gain moss} Then [go on](#2).

# 2

What is full of holes but holds water?

\`\`\`riddle
sponge -> vault
\`\`\`

# The Vault {#vault .victory number=3}

Gold. {gain crown}
`;

function siteWith(custom, ...flags) {
  const folder = new Folder({ "book.md": source, "looks/site/custom.js": custom });
  folder.build("-o", "site/", ...flags, "book.md");
  return folder;
}

async function toTheRiddle(reader) {
  await reader.follow("Begin", "Your hero");
  await reader.press("Roll");
  await reader.press("Set out", "A well");
  await reader.press("Climb down");
  await reader.follow("go on", "full of holes");
}

test("the manual's example does what it says", async (t) => {
  const [, example] = fs.readFileSync(`${root}/docs/themes.md`, "utf8").match(/```js\n(.*?)```/s);
  const reader = await Reader.open(await newContext(t), (await serve(siteWith(example).at("site"))).url);
  await toTheRiddle(reader);
  await reader.answer("a net", "Many have thought of a net.");
  assert.equal(await reader.page.title(), "Section 2");
  assert.match(await reader.page.locator("html").getAttribute("style"), /--accent: firebrick/);
  await reader.answer("sponge", "Thank you for reading.");
});

test("each event is sent once, with what the page shows, from a sealed site on a disk", async (t) => {
  const listener = `for (const name of ["section", "ending", "answer", "sheet"])
    document.addEventListener("tabook:" + name, ({ detail }) => {
      sessionStorage.heard = JSON.stringify([...JSON.parse(sessionStorage.heard ?? "[]"), [name, detail]]);
      document.body.append(" Heard: " + name + " " + (detail.number ?? ""));
    });`;
  const folder = siteWith(listener, "--seal", "--seal-rounds=10");
  const reader = await Reader.open(await newContext(t), pathToFileURL(folder.at("site/index.html")).href);
  await reader.follow("Begin", "Your hero");
  await reader.press("Roll");
  assert.equal(await reader.page.evaluate(() => sessionStorage.heard), undefined);
  await reader.press("Set out", "Heard: section 1");
  await reader.press("Climb down");
  await reader.follow("go on", "Heard: section 2");
  await reader.answer("a net", "Heard: answer");
  await reader.answer("Sponge", "Heard: ending");

  const sheet = (STAMINA, items, codewords) => ["sheet", { scores: { STAMINA }, talents: [], items, codewords }];
  assert.deepEqual(JSON.parse(await reader.page.evaluate(() => sessionStorage.heard)), [
    sheet(6, [], []),
    ["section", { number: "1", title: "" }],
    sheet(4, ["the rope"], ["MOSS"]),
    sheet(4, ["the rope"], ["MOSS"]),
    ["section", { number: "2", title: "" }],
    ["answer", { answer: "a net", right: false }],
    ["answer", { answer: "Sponge", right: true }],
    sheet(4, ["the rope", "the crown"], ["MOSS"]),
    ["section", { number: "3", title: "The Vault" }],
    ["ending", { number: "3", title: "The Vault" }],
  ]);
});

for (const [mistake, custom] of Object.entries({
  "cannot be parsed": "this is not JavaScript {",
  "throws at each event": `for (const name of ["section", "answer", "sheet"])
    document.addEventListener("tabook:" + name, () => missing());`,
}))
  test(`the book goes on when custom.js ${mistake}`, async (t) => {
    const context = await shared.browser.newContext();
    t.after(() => context.close());
    const failed = context.waitForEvent("weberror");
    const reader = await Reader.open(context, (await serve(siteWith(custom).at("site"))).url);
    await toTheRiddle(reader);
    await reader.answer("sponge", "Gold.");
    await failed;
  });

test("`new --theme` copies out no module, and custom.js is published only when it is changed", () => {
  const folder = new Folder({ "book.md": source });
  folder.build("new", "--theme", "looks");
  const scripts = (name) => Object.keys(folder.tree(name)).filter((file) => file.endsWith(".js"));
  assert.deepEqual(scripts("looks"), ["site/custom.js"]);
  const published = () => (folder.build("-o", "site/", "book.md"), scripts("site").length);
  assert.equal(published(), 1);
  folder.write("looks/site/custom.js", "console.log(1);");
  assert.equal(published(), 2);
  fs.rmSync(folder.at("looks/site/custom.js"));
  assert.equal(published(), 1);
});
