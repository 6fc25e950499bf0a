// Playtesters comment on a draft in Chromium, and the author merges the saves that they export.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { serve } from "../support/host.mjs";
import { newContext, Reader } from "../support/reader.mjs";
import { bytesOf, savings } from "../support/saving.mjs";
import { Folder } from "../support/tabook.mjs";

const tower = `---
title: The Tower
secret: a-secret-for-the-tower
seal-rounds: 10
---

# yard

A windy yard. [Climb](#stair), or [try the well](#well).

# well {.death}

It is deep.

# The Stair {#stair}
<!-- my own note -->

Who goes up and never comes down?

~~~riddle
smoke -> roof
~~~

# roof

Slates and sky. [Ring the bell](#bell), or [look in the loft](#loft).

# loft

Only owls. [Go back](#roof).

# bell {.victory}

The town wakes.
`;

class Tester extends Reader {
  static async begin(t, url) {
    const tester = new Tester((await Reader.open(await newContext(t), url)).page);
    await tester.follow("Begin", "A windy yard");
    return tester;
  }

  async type(text) {
    const field = this.page.getByLabel("Your comment");
    await this.page.locator(".playtest").waitFor();
    if (!(await field.isVisible())) await this.page.getByText("Comment on this section").click();
    await field.fill(text);
  }

  async comment(text) {
    await this.type(text);
    await this.press("Save comment");
  }

  comments = () => this.page.locator(".playtest li span").allTextContents();

  async exported(button) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    return { name: download.suggestedFilename(), text: fs.readFileSync(await download.path(), "utf8") };
  }
}

async function draft(source, ...flags) {
  const folder = new Folder({ "book.md": source });
  folder.build("--draft=Playtest 3", ...flags, "book.md", "-o", "site/");
  return { folder, url: (await serve(folder.at("site"))).url };
}

const brief = (rows) =>
  rows.map(({ section, from, guess, times, testers }) => [section, from ?? guess, times, testers]);

/** Ann dies, comes back, guesses wrong and wins. Another, with no name, gives up at the riddle. */
async function playBoth(t) {
  const { folder, url } = await draft(tower, "--seal");
  const ann = await Tester.begin(t, url);
  await ann.comment("Which way is north?");
  await ann.comment("Never mind.");
  await ann.page.getByRole("button", { name: "Delete" }).last().click();
  await ann.press("Really delete?");
  await ann.follow("try the well", "It is deep");
  await ann.type("Unfair!"); // and presses nothing
  await ann.go(-1, "A windy yard");
  assert.deepEqual(await ann.comments(), ["Which way is north?"]);
  await ann.follow("Climb", "Who goes up");
  await ann.answer("Age", "not right");
  await ann.answer("smoke", "Slates and sky");
  await ann.comment("<b>Lovely</b>, née Zoë.\n\nTwo paragraphs.");
  assert.deepEqual(await ann.comments(), ["<b>Lovely</b>, née Zoë.\n\nTwo paragraphs."]);
  const early = await ann.exported("Export for the author");
  await ann.follow("Ring the bell", "The town wakes");
  await ann.page.getByLabel("Your name").fill("Ann");
  const late = await ann.exported("Export for the author");
  assert.equal(late.name, "The Tower - Ann.json");

  const other = await Tester.begin(t, pathToFileURL(folder.at("site/index.html")).href);
  await other.follow("Climb", "Who goes up");
  await other.comment("No idea.");
  await other.answer("age", "not right");
  await other.answer("a kite", "“a kite” is not right");
  await other.press("Menu");
  const nameless = await other.exported(/^Export$/);
  return { url, files: { "early.json": early.text, "ann.json": late.text, "other.json": nameless.text } };
}

test("playtesters' saves", async (t) => {
  const { url, files } = await playBoth(t);
  const all = Object.keys(files);
  const desk = (source = tower) => new Folder({ "book.md": source, ...files });
  const changed = (change) => {
    const save = JSON.parse(files["ann.json"]);
    change(save);
    return JSON.stringify(save);
  };
  const merged = tower
    .replace("# yard\n", "$&\n<!-- playtester Ann (Playtest 3): Which way is north? -->\n")
    .replace("{.death}\n", "$&\n<!-- playtester Ann (Playtest 3): Unfair! -->\n")
    .replace("note -->\n", "$&\n<!-- playtester (Playtest 3): No idea. -->\n")
    .replace("# roof\n", "$&\n<!-- playtester Ann (Playtest 3): <b>Lovely</b>, née Zoë. / Two paragraphs. -->\n");

  await t.test("put each comment into its section, and tell what happened", () => {
    const folder = desk();
    assert.match(folder.build("merge", "--dry-run", "book.md", ...all), /^\+<!-- playtester .*No idea/m);
    assert.deepEqual(folder.tree(), desk().tree());
    const { playtests } = folder.report("merge", "book.md", ...all);
    assert.equal(folder.read("book.md"), merged);
    assert.deepEqual([playtests.added, playtests.playthroughs, playtests.testers], [4, 2, ["Ann", "other.json"]]);
    assert.deepEqual(brief(playtests.deaths), [["well", "yard", 1, ["Ann"]]]);
    assert.deepEqual(brief(playtests.endings), [["bell", undefined, 1, ["Ann"]]]);
    assert.deepEqual(brief(playtests.stops), [["stair", undefined, 1, ["other.json"]]]);
    assert.deepEqual(brief(playtests.guesses), [
      ["stair", "age", 2, ["Ann", "other.json"]],
      ["stair", "a kite", 1, ["other.json"]],
    ]);
    assert.deepEqual(playtests.unseen, ["loft"]);

    const { stderr } = folder.run(["merge", "book.md", ...all]);
    assert.equal(folder.read("book.md"), merged);
    assert.match(stderr, /added 0 comments; the book already has 4/);
    assert.match(stderr, /Died at:\n {2}well \(\d\), coming from yard \(1\): Ann\n/);
    assert.match(stderr, /Nobody saw 1 section:\n {2}loft \(\d\)\n/);
  });

  await t.test("do not bring back a comment that the author has dealt with", () => {
    const folder = desk();
    folder.build("merge", "book.md", "early.json");
    folder.write("book.md", tower);
    assert.match(folder.run(["merge", "book.md", "ann.json"]).stderr, /left out 3 comments that had been merged/);
    assert.equal(folder.read("book.md"), tower);
    fs.rmSync(folder.at(".tabook/merged-comments"));
    assert.equal(folder.report("merge", "book.md", "ann.json").playtests.added, 3);
  });

  await t.test("change no other byte, however the source is saved", () => {
    for (const saving of [savings["UTF-16"], savings.CRLF, savings["a byte order mark"]]) {
      const folder = desk(bytesOf(tower, saving));
      folder.build("merge", "book.md", ...all);
      assert.deepEqual(folder.read("book.md", null), bytesOf(merged, saving));
    }
  });

  await t.test("find a section after a rename, a new answer and a new secret", () => {
    const folder = desk(tower.replace("smoke", "steam").replace("a-secret", "one-secret").replace("Slates", "Tiles"));
    folder.build("rename", "book.md", "stair", "steps"); // which keeps no `was`
    folder.build("lock", "book.md");
    folder.build("rename", "book.md", "roof", "top");
    const { playtests } = folder.report("merge", "book.md", ...all);
    assert.match(folder.read("book.md"), /# top \{was=roof\}\n\n<!-- playtester Ann/);
    assert.deepEqual([playtests.added, playtests.unseen, playtests.stops[0].section], [4, ["loft"], "steps"]);
  });

  await t.test("list a comment whose section is gone", () => {
    const folder = desk(tower.replaceAll("well", "pit").replace("It is deep", "You fall"));
    const { playtests } = folder.report("merge", "book.md", "ann.json");
    assert.deepEqual(playtests.unplaced, [{ label: "It is deep…", tester: "Ann", text: "Unfair!" }]);
    assert.match(folder.run(["merge", "book.md", "ann.json"]).stderr, /\(gone\), by Ann: Unfair!/);
  });

  await t.test("keep a tester's text from readers, whatever it holds", () => {
    const texts = [
      "a --> b",
      "--->",
      "x --!> y <!-- z",
      "ends in --",
      "```\n# cellar\n[go](#well){gain 1}",
      ":::\n---",
    ];
    texts.push("secret: mine\r\\newpage\u0000\ufdd2\u001b[2J", "--\u0000>", "`", "\\");
    const folder = desk();
    const printed = folder.build("book.md", "-f", "markdown");
    const save = changed(({ playtest }) => {
      playtest.tester = "-->\n# Eve";
      playtest.comments = texts.map((text, id) => ({ ...playtest.comments[id % 3], id: String(id), text }));
    });
    folder.write("eve.json", save);
    assert.equal(folder.report("merge", "book.md", "eve.json").playtests.added, texts.length);
    assert.deepEqual(folder.report("check", "book.md").codes, []);
    assert.equal(folder.build("book.md", "-f", "markdown"), printed);
    assert.match(folder.read("book.md"), /: a -- > b -->/);
  });

  await t.test("go into the right file of a folder", () => {
    const folder = new Folder({
      ...files,
      "story/book.md": "---\ntitle: The Tower\nstart: yard\n---\n",
      "story/yard.md": "A windy yard. [Down](well.md) or [up](roof.md).",
      "story/well.md": "Deep\n====\nIt is deep.\n",
      "story/roof.md": "Slates.\n\n~~~\nnever closed\n",
    });
    const before = folder.tree("story");
    assert.match(folder.run(["merge", "story", "ann.json"]).stderr, /section "roof" would be read as text/);
    assert.deepEqual(folder.tree("story"), before);
    folder.write("story/roof.md", "Slates.\n");
    folder.build("merge", "story", "ann.json");
    assert.match(folder.read("story/yard.md"), /md\)\.\n\n<!-- .*north\? -->$/);
    assert.match(folder.read("story/well.md"), /====\n\n<!-- .*Unfair! -->\nIt is deep/);
  });

  await t.test("change nothing if one is damaged or of another book", () => {
    const folder = desk();
    for (const [text, message] of [
      [files["ann.json"].slice(0, 500), /is cut short/],
      ["PK\u0003\u0004", /is damaged at byte 1/],
      ["[".repeat(100_000) + "]".repeat(100_000), /is not a saved game/],
      [changed((save) => (save.book = "another")), /was saved in another book/],
      [changed((save) => (save.format = 3)), /has a format that this tabook does not know/],
      [changed((save) => (save.playtest.comments[0].text = 7)), /is damaged/],
      [changed((save) => delete save.playthroughs[0].steps), /is damaged/],
    ]) {
      folder.write("bad.json", text);
      const before = folder.tree();
      const { status, failure } = folder.report("merge", "book.md", "ann.json", "bad.json");
      assert.equal(status, 2);
      assert.match(failure, new RegExp(`^bad.json ${message.source}`));
      assert.deepEqual(folder.tree(), before);
    }
  });

  await t.test("take their comments to another browser", async (t) => {
    const tester = await Tester.begin(t, url);
    await tester.press("Menu");
    await tester.imports(files["ann.json"], "were added");
    assert.deepEqual(await tester.comments(), ["Which way is north?"]);
    const folder = desk();
    folder.write("both.json", (await tester.exported(/^Export$/)).text);
    folder.build("merge", "book.md", "both.json", "other.json");
    assert.equal(folder.read("book.md"), merged);
  });
});

test("a draft with rules takes comments in a fight, and the finished site has none of it", async (t) => {
  const sheet = `sheet:
  scores: {grit: {name: GRIT, start: 1, zero: well}}
  fight: {foe: {grit: GRIT}, round: [lose 1 grit, lose 1 foe.grit]}
---`;
  const source = tower
    .replace("10\n---", `10\n${sheet}`)
    .replace("A windy yard.", "A windy yard.\n\n::: fight\n[Goose]{grit=5}\n:::\n\n");
  const { folder, url } = await draft(source);
  const tester = await Tester.begin(t, url);
  await tester.type("What a goose.");
  await tester.press("Fight a round");
  await tester.follow("Go on", "It is deep");
  folder.write("draft.json", (await tester.exported("Export for the author")).text);

  folder.build("book.md", "-o", "site/");
  assert.doesNotMatch(Object.values(folder.tree("site")).join(), /playtest|Comment on/i);
  await tester.reload("It is deep");
  await tester.press("Menu");
  folder.write("final.json", (await tester.exported(/^Export$/)).text);
  assert.doesNotMatch(folder.read("final.json"), /playtest|What a goose/);

  for (const [file, added] of Object.entries({ "final.json": 0, "draft.json": 1 })) {
    const { playtests } = folder.report("merge", "book.md", file);
    assert.deepEqual([playtests.added, brief(playtests.deaths)], [added, [["well", "yard", 1, [file]]]]);
  }
});
