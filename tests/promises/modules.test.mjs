// The second release let a theme replace modules of the site's script. Such a module is joined with today's others,
// so each that has changed since is put back in turn, and a book of that release is played.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { fileURLToPath } from "node:url";
import { serve } from "../support/host.mjs";
import { newContext, Reader } from "../support/reader.mjs";
import { Folder, root } from "../support/tabook.mjs";

const stored = new Folder();
fs.cpSync(fileURLToPath(new URL("2/theme", import.meta.url)), stored.path, { recursive: true });
const files = Object.keys(stored.tree());
// It read neither book.js nor those in game/ from a theme.
const modules = files.filter((name) => name.endsWith(".js") && !/\/(book\.js|game\/)/.test(name));

const source = `---
title: The Ferry
secret: a-secret-for-the-ferry
seal: true
seal-rounds: 10
dice: 1d6
sheet:
  scores:
    grit: {name: GRIT, start: 1d6 + 20, max: start, zero: drowned}
    coins: {name: [coin, coins], start: 3}
  items:
    oar: the oar
    bun: {name: the bun, use: lose bun; gain 1 grit}
  tables:
    fares: [1, 2]
  fight:
    foe: {grit: GRIT}
    round: [lose 1 foe.grit, lose 1 grit]
---

# quay

A stall on the quay. {gain bun} {may "Buy the oar"; pay 1 coins; gain oar} Then [row out](#river){if oar}.

# river

An eel rises.

::: fight
[Eel]{grit=2}
:::

[The eel is gone, and the toll is taken.]{lose fares[2] coins} Now [land](#bank).

# bank

What has a bed but never sleeps?

\`\`\`riddle
river -> hut
\`\`\`

# hut

The hut has a number on its door. [Leave](#drowned).

# 6 {.victory from=hut}

Home at last.

# drowned {.death}

The water closes.
`;

/** Builds the book with these files of the released theme, each changed a little. */
async function siteWith(names) {
  const folder = new Folder({ "book.md": source });
  for (const name of names) {
    const change = name.endsWith(".js") ? `(globalThis.replaced ??= []).push("${name}");\n` : "\n";
    folder.write(`theme/${name}`, stored.read(name) + change);
  }
  folder.build("--strict", "--theme=theme", "-o", "site/", "book.md");
  return (await serve(folder.at("site"))).url;
}

async function play(t, names) {
  const context = await newContext(t, { reducedMotion: "reduce" });
  const reader = await Reader.open(context, await siteWith(names));
  const { page } = reader;
  await reader.follow("Begin", "Your hero");
  await reader.press("Roll");
  await reader.press("Set out", "A stall on the quay");
  await reader.press("Buy the oar");
  await reader.reload("A stall on the quay");
  await reader.follow(/row out/, "An eel rises");
  await reader.press("Fight a round");
  await reader.press("To the end");
  await reader.follow(/land/, "What has a bed");
  await reader.answer("a cat", "Tried: a cat");
  await reader.answer("river", "The hut has a number");

  await page.goto(await reader.permalink());
  await reader.sees("The hut has a number");
  await reader.press("Adventure sheet");
  await reader.press("Use: the bun");
  const sheet = await page.getByRole("dialog").innerText();
  assert.match(sheet, /coins?\s+0\b.*the oar/is);
  assert.equal(await page.getByRole("button", { name: "Use: the bun" }).isDisabled(), true);
  await reader.press("Close");

  await page.locator("summary", { hasText: "Turn to a number" }).click();
  await page.getByRole("textbox", { name: "Turn to a number" }).fill("6");
  await reader.press(/^Turn$/, "Home at last");
  const ran = await page.evaluate(() => globalThis.replaced);
  assert.deepEqual(ran.sort(), names.filter((name) => modules.includes(name)).sort());
}

// To put back a module that is still as it was released would make today's script again.
const today = (name) => fs.readFileSync(`${root}/templates/${name}`, "utf8");
for (const name of modules.filter((name) => stored.read(name) !== today(name)))
  test(`the released ${name} works among today's modules`, (t) => play(t, [name]));

test("a theme that changed every module and template works, and each module runs", (t) => play(t, files));

test("the modules that a theme only copied are passed over, and a note names the one that it changed", () => {
  const whole = new Folder({ "book.md": source });
  fs.cpSync(stored.path, whole.at("theme"), { recursive: true });
  const { diagnostics } = whole.report("--theme=theme", "-o", "site/", "book.md");
  const notes = diagnostics.filter(({ message }) => message.includes("theme"));
  assert.equal(notes.length, 1);
  assert.match(JSON.stringify(notes[0]), /replaces site\/script\/main\.js, so .*site\/custom\.js/);

  const lone = new Folder({ "book.md": source });
  for (const name of ["site/script/main.js", "site/style.css", "html/book.css", "html/look.css"])
    lone.write(`theme/${name}`, stored.read(name));
  lone.build("--theme=theme", "-o", "site/", "book.md");
  assert.deepEqual(whole.tree("site"), lone.tree("site"));
});

test("a theme's own names and helpers may be those that tabook has taken since", async (t) => {
  const folder = new Folder({
    "book.md": "---\ntheme: theme\n---\n# a\n\nAlone.\n",
    "theme/site/script/events.js": 'export const greeting = "hello";\n',
    "theme/site/script/looks.js": `${stored.read("site/script/looks.js")}
      import { greeting } from "./events.js";
      function tellTheme() { document.documentElement.dataset.greeting = greeting; }
      tellTheme();`,
    "theme/site/custom.js": 'document.addEventListener("tabook:section", () => document.body.append("Heard."));',
  });
  folder.build("--strict", "-o", "site/", "book.md");
  const reader = await Reader.open(await newContext(t), (await serve(folder.at("site"))).url);
  await reader.follow("Begin", "Heard.");
  assert.equal(await reader.page.locator("html").getAttribute("data-greeting"), "hello");
});
