// A translation has its original's numbers, design and game, and is told wherever the two drift apart.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { randomBook } from "../support/books.mjs";
import { booksToRevise, savings } from "../support/saving.mjs";
import { Folder, textOf } from "../support/tabook.mjs";

const picture = (colour) =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 30"><circle cx="20" cy="15" r="9" fill="${colour}"/></svg>`;

const original = `---
title: The Dry Well
author: A. Digger
secret: a-secret-of-the-original
translations: [de/book.md]
papersize: a6
sheet:
  scores:
    stamina: {name: STAMINA, start: 12, zero: grave}
  items:
    oar: the oar
  rules:
    rest: may "Have a rest"; gain 1 stamina
  fight:
    foe: {skill: SKILL}
    round:
      - lose 1 foe.skill
      - lose 1 stamina
---

# How to play

Keep a pencil at hand.

# The Yard {#yard}

The sun stands over an empty yard. ![A bucket](bucket.svg)

[You find an oar]{gain oar}. [You drink]{gain 2 stamina}. []{rest}

- [Look into the well](#well)
- [Try the gate](#gate)

# well

The water is cold and far below you.

Something stirs in the dark down there.

::: fight
[Eel]{skill=3}
:::

[Climb out](#gate)

# gate

[Row away](#home){if oar} or [lie down](#grave).

# home {.victory}

You are home.

# grave {.death}

You sleep for good.
`;

const german = {
  "The Dry Well": "Der trockene Brunnen",
  STAMINA: "AUSDAUER",
  "the oar": "das Ruder",
  "Have a rest": "Rasten",
  SKILL: "GESCHICK",
  "How to play": "Spielregeln",
  "Keep a pencil at hand.": "Halte einen Stift bereit.",
  "The Yard": "Der Hof",
  "The sun stands over an empty yard.": "Die Sonne steht hoch.\n\nDer Hof ist leer.",
  "A bucket": "Ein Eimer",
  "You find an oar": "Du findest ein Ruder",
  "You drink": "Du trinkst",
  "Look into the well": "In den Brunnen sehen",
  "Try the gate": "Zum Tor",
  "The water is cold and far below you.": "Das Wasser ist kalt.",
  "Something stirs in the dark down there.": "Dort regt sich etwas.",
  Eel: "Aal",
  "Climb out": "Hinausklettern",
  "Row away": "Wegrudern",
  " or [lie down": " oder [sich hinlegen",
  "You are home.": "Du bist daheim.",
  "You sleep for good.": "Du schläfst für immer.",
};

function change(folder, file, from, to) {
  assert.ok(folder.read(file).includes(from), `${file} has ${from}`);
  folder.write(file, folder.read(file).replace(from, to));
}

function copied() {
  const folder = new Folder({ "book.md": original, "bucket.svg": picture("red") });
  folder.build("new", "--translation-of", "book.md", "--lang=de", "de/");
  return folder;
}

let finished;
/** A new folder with the book and its finished translation. */
function translated() {
  if (!finished) {
    finished = copied();
    for (const [from, to] of Object.entries(german)) change(finished, "de/book.md", from, to);
  }
  const folder = new Folder();
  fs.cpSync(finished.path, folder.path, { recursive: true });
  return folder;
}

const lineOf = (folder, { file, line }) => folder.read(file).split("\n")[line - 1];
const found = (folder, code, ...book) =>
  folder.report("check", ...(book.length > 0 ? book : ["de/book.md"])).diagnostics.filter((each) => each.code === code);
const numbersOf = (folder, ...book) =>
  Object.fromEntries(
    JSON.parse(folder.build("graph", "-f", "json", "-o", "-", ...book)).sections.map((each) => [
      each.name,
      each.number,
    ]),
  );

test("a finished translation has no warning, its own words and identity, and the original's numbers and design", () => {
  const folder = translated();
  assert.deepEqual(folder.report("check", "de/book.md").codes, []);
  assert.doesNotMatch(JSON.stringify(folder.tree("de")), /a-secret-of-the-original|start: 12/);
  folder.build("lock", "book.md", "--shuffle=random", "--seed=5");
  assert.deepEqual(numbersOf(folder, "de/book.md"), numbersOf(folder, "book.md"));

  folder.build("--strict", "de/book.md", "-o", "de.html");
  const text = textOf(folder.read("de.html"));
  for (const word of ["A. Digger", "AUSDAUER", "Ruder", "GESCHICK", "12"]) assert.ok(text.includes(word), word);
  assert.doesNotMatch(text, /STAMINA|SKILL|\boar\b|turn to/);
  folder.build("de/book.md", "-o", "de.pdf");
  assert.match(folder.tool("pdfinfo", ["de.pdf"]), /Page size: +297.6\d* x 419.5/);

  const pictureOf = (site) => {
    folder.build("de/book.md", "-o", `${site}/`);
    return Object.values(folder.tree(site))
      .join()
      .match(/r="9" fill="(\w+)"/)[1];
  };
  assert.equal(pictureOf("first"), "red");
  const site = Object.values(folder.tree("first")).join();
  assert.ok(site.includes("Rasten") && !site.includes("Have a rest"));
  folder.write("de/bucket.svg", picture("blue"));
  assert.equal(pictureOf("second"), "blue");
});

test("a fresh copy is untranslated in each section, setting and name of the sheet", () => {
  const folder = copied();
  const { diagnostics, codes } = folder.report("check", "de/book.md");
  assert.deepEqual([...new Set(codes)], ["untranslated"]);
  assert.deepEqual(
    diagnostics.map((each) => each.message.match(/"(.*)"/)[1]),
    [...Object.keys(german).slice(0, 5), "how-to-play", "yard", "well", "gate", "home", "grave"],
  );
});

for (const [what, from, to, code, line, message] of [
  ["a changed amount", "gain 2 stamina", "gain 3 stamina", "translation-differs", /gain 3/, /gain [23] stamina/],
  ["a changed foe", "skill=3", "skill=4", "translation-differs", /skill=4|fight/, /Aal|Eel|fight|foe/],
  ["a changed link", "Tor](#gate)", "Tor](#home)", "translation-differs", /Tor|yard/, /home|gate/],
  ["a lost condition", "{if oar}", "", "translation-differs", /Wegrudern|# gate/, /oar/],
  ["an ending's fate", "grave {.death}", "grave {.victory}", "translation-differs", /# grave/, /victory|death/],
  ["another pin", "# well", "# well {number=9}", "translation-differs", /# well/, /number 9 here/],
  [
    "an extra section",
    "# home",
    "# loft {.ending}\n\nOben.\n\n# home",
    "translation-differs",
    /# loft/,
    /no section "loft"/,
  ],
  ["a rule of the sheet", '"; gain 1', '"; gain 5', "translation-differs", /gain 5/, /rules.rest.do differs/],
  ["a number of the sheet", "AUSDAUER", "{name: AUSDAUER, start: 20}", "translation-differs", /20/, /stamina.start/],
  ["a translated key", "oar: das", "ruder: das", "translation-differs", /ruder:/, /items.ruder is not on/],
  ["a name that is left out", "oar: das Ruder", "", "untranslated", /items:/, /readers would see "the oar"/],
  ["its own stride", "lang: de", "lang: de\nstride: 2", "translation-differs", /stride/, /original's to set/],
  ["a label that was passed over", "Zum Tor", "Try the gate", "untranslated", /Try the gate/, /Try the gate/],
  ["a lost picture", "![Ein Eimer](bucket.svg)", "", "translation-differs", /yard/, /0 pictures, and the original 1/],
  ["no language", "lang: de\n", "", "untranslated", /translation-of/, /no `lang`/],
  ["no title", /title: .*\n/, "", "untranslated", /translation-of/, /original sets title/],
  [
    "a paragraph that was passed over",
    "Dort regt sich etwas.",
    "Something stirs in the\ndark down there.",
    "untranslated",
    /stirs/,
    /Something stirs/,
  ],
])
  test(`${what} is reported at its place`, () => {
    const folder = translated();
    folder.write("de/book.md", folder.read("de/book.md").replace(from, to));
    const reports = found(folder, code).filter((each) => message.test(each.message));
    assert.ok(reports.length > 0, folder.run(["check", "de/book.md"]).stderr);
    assert.equal(reports[0].file, "de/book.md");
    assert.match(lineOf(folder, reports[0]), line);
  });

test("a riddle's answer that was passed over is reported, however short", () => {
  const folder = translated();
  const riddle = (answer) => `\n\n~~~riddle\n${answer} -> home\n~~~\n\n# home`;
  for (const file of ["book.md", "de/book.md"]) change(folder, file, "\n\n# home", riddle("moon"));
  assert.match(found(folder, "untranslated")[0].message, /"moon" is not translated/);
});

test("words that are meant to be the same can be marked so", () => {
  const folder = translated();
  change(folder, "de/book.md", "Du bist daheim.", "You are home.");
  change(folder, "de/book.md", "GESCHICK", "SKILL");
  assert.equal(found(folder, "untranslated").length, 2);
  change(folder, "de/book.md", "You are home.", "<!-- same -->\nYou are home.");
  change(folder, "de/book.md", "SKILL", "SKILL # same");
  assert.deepEqual(folder.report("check", "de/book.md").codes, []);
});

test("a section that the original has gained is missing, and keeps the languages from being tuned", () => {
  const folder = translated();
  change(folder, "book.md", "[Climb out](#gate)", "[Climb out](#gate) [loft]\n\n# loft {.ending}\n\nUp here.");
  const [missing] = found(folder, "untranslated");
  assert.match(missing.message, /"loft" is missing/);
  assert.equal(lineOf(folder, missing.related), "# loft {.ending}");
  const { loft, ...others } = numbersOf(folder, "book.md");
  assert.ok(loft > 0);
  assert.deepEqual(numbersOf(folder, "de/book.md"), others);
  assert.match(folder.run(["tune", "--write", "book.md"]).stderr, /"loft" is missing from de\/book.md/);
  assert.ok(!fs.existsSync(folder.at("book.lock")));
});

test("a changed paragraph of the original is shown until `lock` marks it, which leaves the shared lock alone", () => {
  const folder = translated();
  folder.build("lock", "book.md");
  const lock = folder.read("book.lock");
  change(folder, "book.md", "You are home.", "You are\n*home*. <!-- at last -->");
  change(folder, "book.md", "in the dark", "in the green slime");
  const [stale, ...others] = found(folder, "translation-stale");
  assert.deepEqual(others, []);
  assert.equal(lineOf(folder, stale), "# well");
  assert.match(stale.message, /stirs in the \[-dark-\] \{\+green slime\+\} down there/);
  assert.match(lineOf(folder, stale.related), /green slime/);
  assert.equal(folder.run(["--strict", "de/book.md", "-o", "de.epub"]).status, 1);

  assert.deepEqual(folder.report("lock", "de/book.md").translation.marked, ['"well"']);
  assert.deepEqual(folder.report("check", "de/book.md").codes, []);
  for (const command of [
    ["tune", "--write"],
    ["lock", "--no-lock"],
  ])
    assert.match(folder.run([...command, "de/book.md"]).stderr, /this is a translation[^]*run: tabook .* book.md/);
  assert.equal(folder.read("book.lock"), lock);
  assert.deepEqual(folder.list("de"), ["book.md", "book.original.lock"]);
});

test("the copy of a paragraph that the original has since changed does not pass for a translation", () => {
  const folder = copied();
  change(folder, "book.md", "You are home.", "You have come home.");
  for (let times = 0; times < 2; times++) folder.build("lock", "de/book.md");
  assert.deepEqual(found(folder, "translation-stale"), []);
  assert.ok(found(folder, "untranslated").some((each) => each.message === '"home" is not translated yet'));
});

test("a damaged record is an error, and a lost one a warning", () => {
  const folder = translated();
  change(folder, "de/book.original.lock", "\nend\n", "");
  assert.deepEqual(folder.report("lock", "de/book.md").codes, ["bad-lock"]);
  fs.rmSync(folder.at("de/book.original.lock"));
  assert.deepEqual(folder.report("check", "de/book.md").codes, ["translation-stale"]);
  folder.build("lock", "de/book.md");
  assert.deepEqual(folder.report("check", "de/book.md").codes, []);
});

for (const released of [true, false])
  test(`renaming in ${released ? "a released" : "an unreleased"} book reaches the translation`, () => {
    const folder = translated();
    if (released) folder.build("lock", "book.md");
    const published = () => {
      folder.build("de/book.md", "-o", "site/");
      return [
        folder.build("de/book.md", "-f", "markdown"),
        released && folder.list("site").filter((name) => name.endsWith(".html")),
      ];
    };
    const before = published();
    for (const names of ["well spring", "grave tomb", "oar paddle", "stamina vigour", "rest nap", "foe.skill might"])
      folder.build("rename", "book.md", ...names.split(" "));
    assert.doesNotMatch(folder.read("de/book.md"), /# ?(well|grave)|\b(oar|stamina|rest|skill)\b/);
    assert.deepEqual(folder.report("check", "de/book.md").codes, []);
    assert.deepEqual(published(), before);
  });

test("a rename that a translation cannot follow changes no file", () => {
  const folder = translated();
  const refused = (book, pattern) => {
    const before = folder.tree();
    const { status, stderr } = folder.run(["rename", book, "well", "spring"]);
    assert.notEqual(status, 0);
    assert.match(stderr, pattern);
    assert.deepEqual(folder.tree(), before);
  };
  refused("de/book.md", /tabook rename book.md well spring/);
  change(folder, "de/book.md", "Du bist daheim.", "Du bist daheim. [spring]");
  refused("book.md", /de\/book.md:\d+: .*what readers see/);
  change(folder, "de/book.md", "[spring]", "[weiter](#nirgends)");
  refused("book.md", /de\/book.md:\d+: .*nirgends/);
});

test("a book reaches no original, translation or record outside its folder and the current one", () => {
  const folder = translated();
  const inside = (...args) => folder.run(args, { cwd: folder.at("de") });
  assert.match(inside("check", "book.md").stderr, /the original "..\/book.md" is outside/);
  assert.equal(inside("check", "--strict", "--resource-path=..", "book.md").status, 0);

  const elsewhere = translated();
  const before = elsewhere.tree();
  fs.rmSync(folder.at("de/book.original.lock"));
  fs.symlinkSync(elsewhere.at("de/book.original.lock"), folder.at("de/book.original.lock"));
  assert.match(folder.run(["lock", "de/book.md"]).stderr, /leads outside/);
  fs.rmSync(folder.at("de"), { recursive: true });
  fs.symlinkSync(elsewhere.at("de"), folder.at("de"));
  const { stderr } = folder.run(["rename", `--resource-path=${elsewhere.path}`, "book.md", "well", "spring"]);
  assert.match(stderr, /the translation .* is outside/);
  assert.deepEqual(elsewhere.tree(), before);
});

test("a translation of itself is refused, and an older book's own use of these keys is not", () => {
  const folder = new Folder({
    "self.md": "---\ntranslation-of: self.md\n---\n# a\n\nText.\n",
    "old.md": "---\ntranslation-of: Der Turm\ntranslations: [French]\n---\n# a\n\nText.\n",
  });
  assert.match(folder.run(["check", "self.md"]).stderr, /cannot be the original of another/);
  folder.build("tune", "--write", "old.md");
});

for (const [shape, book, copy, listing] of [
  ["a folder", ["story"], ["de/"], "../de"],
  ["several files", ["story/start.md", "story/deep/cellar.md"], ["de/start.md", "de/deep/cellar.md"], "../de/start.md"],
])
  test(`a book of ${shape} is copied with its names and pictures, and renamed together`, () => {
    const folder = new Folder({
      "story/start.md": `---\nstart: hall\ntranslations: ${listing}\n---\n# hall\n\n![Above](map.svg) [cellar]\n`,
      "story/deep/cellar.md": "# cellar\n\n![Below](map.svg)\n",
      "story/map.svg": picture("red"),
      "story/deep/map.svg": picture("blue"),
    });
    folder.build("new", "--translation-of", ...book, "--lang=de", "de");
    folder.build("rename", ...book, "cellar", "vault");
    assert.match(folder.read("de/deep/cellar.md"), /# vault/);
    const { codes } = folder.report(...copy, "-o", "site/");
    assert.deepEqual(codes, ["untranslated", "untranslated"]);
    const site = Object.values(folder.tree("site")).join();
    for (const colour of ["red", "blue"]) assert.ok(site.includes(`r="9" fill="${colour}"`), colour);
  });

for (const book of booksToRevise(2))
  test(`a copy of ${book.name} differs in nothing, and prints as it does`, () => {
    const folder = book.folder(savings.CRLF);
    folder.build("new", "--translation-of=book.md", "--lang=en", "copy");
    const known = new Set([...folder.report("check", "book.md").codes, "ignored"]);
    assert.deepEqual(
      folder.report("check", "copy/book.md").diagnostics.filter(({ code }) => !known.has(code)),
      [],
    );
    const story = (file) =>
      folder.build(file, "--lang=en", "-f", "markdown").replace(/^---\n[^]*?\n---\n| \.unnumbered/g, "");
    assert.equal(story("copy/book.md"), story("book.md"));
  });

test("a longer translation and its original are tuned together to no spoilers", () => {
  const { text } = randomBook(3, 70, { riddles: false });
  const folder = new Folder({ "book.md": text.replace("secret:", "papersize: a6\nsecret:") });
  folder.build("new", "--translation-of", "book.md", "--lang=de", "de");
  // Longer by a measure that varies, and in another order.
  const [front, ...sections] = folder.read("de/book.md").split(/^(?=# s)/m);
  const longer = sections.map((each, at) => each.replace(/Passage \d+\./, `$& ${"lang und breit ".repeat(at % 7)}`));
  folder.write("de/book.md", [front, longer[0], ...longer.slice(1).reverse()].join("\n"));
  const spoilers = (book) => folder.report(book, "-o", "book.pdf").print.spoilers;

  folder.build("tune", "--write", "book.md");
  assert.ok(spoilers("de/book.md") > 0, "the original's numbers do not suit the translation by chance");
  change(folder, "book.md", "secret:", "translations: de/book.md\nsecret:");
  folder.build("tune", "--write", "book.md");
  assert.deepEqual([spoilers("book.md"), spoilers("de/book.md")], [0, 0]);
});
