// Kinds, markets, classes and the like, in all that is made of a book: paper in each language, the filter, a
// translation, a renaming, the Word copy, the map, a sealed site and a free sample.
import assert from "node:assert/strict";
import path from "node:path";
import test from "node:test";
import { outfit, sequel } from "../support/outfit.mjs";
import { Folder, languages, program, textOf } from "../support/tabook.mjs";

const printed = (source, ...flags) => {
  const folder = new Folder({ "book.md": source });
  folder.build(...flags, "-o", "book.html", "book.md");
  return textOf(folder.read("book.html").replace(/<style[^]*?<\/style>/g, "")).replace(/\s+/g, " ");
};
const assertHolds = (text, ...all) =>
  all.forEach((words) => assert.ok(text.includes(words), `${words}\nis not in\n${text}`));

test("paper tells all that the site does", () => {
  const text = printed(outfit, "--strict");
  assertHolds(
    text,
    "Points to share out (3), as part of the start: MIGHT, WITS.",
    "Trade (choose 1):",
    "Miner: Add the lamp (Backpack) to your sheet.",
    "the rope (Backpack, 2 places)",
    "the axe (Weapons, bonus +2)",
    "Cross off 1 of your choice from Backpack. Gain 1 DREAD. Never above 4.",
    "Take at most 1 of these:",
    "Turn to the number that you noted.",
    "These foes fight you all at once.",
    "Test your WITS against 8.",
  );
  assert.equal(text.split("DREAD").length, 2, "the sheet does not list it");
  assert.doesNotMatch(text, /bite=|BITE/);
});

for (const lang of languages.filter((each) => each !== "en"))
  test(`in ${lang}, none of it is English or unfilled`, () => {
    const text = printed(outfit, `--lang=${lang}`);
    assert.doesNotMatch(text, /[{}]|of your choice|at most|you noted|all at once|share out|too full|as often/i);
    assertHolds(text, "Backpack", "Trade");
  });

test("a book keeps its own meanings for the new words", () => {
  const source = `---
follows: my nose
sheet:
  scores: {best: {start: 1}, total: {start: 2}, veteran: {start: 3}, target: {start: 4}, kinds: {start: 0}}
  rules: {note: gain 1 best, return: gain 10 best, choose: gain 100 best}
---
# a
{note} {return} {choose}

::: market
A stall.
:::

Turn to [won]{if best + total + veteran + target + kinds = 121} or [lost]{else}.

# won {.victory .entry}
Yes.

# lost {.death}
No.
`;
  assert.equal(JSON.parse(new Folder({ "book.md": source }).build("solve", "-f", "json", "book.md")).chance, 1);
});

test("an argument may be a score, an amount, a kind, a table or a section", () => {
  const source = `---
sheet:
  kinds: {arm: Arms}
  scores: {wits: {name: WITS, start: 5}, luck: {name: LUCK, start: 2}}
  items: {axe: {kind: arm, bonus: 3, start: true}}
  tables: {low: [1, 2]}
  rules:
    drain: {with: [score, by], say: "Lose {by} {score}.", do: set score = score.start - 2 * by}
    twice: {with: [score], say: "Twice {score}.", do: "drain(score, 0); drain(score, luck - 1)"}
    check: {with: [kind, list, fail], say: "Show your {kind} by {list}, or go to {fail}.", do: "if best(kind) < list[2]; go fail"}
---
# a
{drain(wits, luck + 0)} {twice(wits)} {check(arm, low, dark-pit)} Turn to [won]{if wits = 3} or [dark-pit]{else}.

# won {.victory}
Yes.

# dark-pit {.death number=3}
No.
`;
  assertHolds(printed(source), "Lose your LUCK + 0 WITS. Twice WITS. Show your Arms by low, or go to 3.");
  assert.equal(JSON.parse(new Folder({ "book.md": source }).build("solve", "-f", "json", "book.md")).chance, 1);
});

test("the filter prints what tabook does, also of a series", () => {
  const one = outfit.replace("[Go home](#home)", "$& or [sail](../two/book.md#quay){pay 1 gold}");
  const folder = new Folder({ "one/book.md": one, "two/book.md": sequel });
  const filter = path.join(path.dirname(program), "tabook-pandoc");
  const through = (book) =>
    folder.tool("pandoc", ["--filter", filter, "-t", "plain", "--wrap=none", "--columns=400"], {
      input: folder.read(book).replaceAll("../", ""),
    });
  const text = through("one/book.md").replace(/\s+/g, " ");
  assertHolds(
    text,
    "the axe (Weapons, bonus +2) 4 coins",
    "Take at most 1",
    "Test your WITS against 8.",
    "in The Sequel)",
    "Trade (choose 1)",
  );
  assertHolds(
    through("two/book.md").replace(/\s+/g, " "),
    "If you come from The Outfit",
    "MIGHT",
    "Weapons",
    "Talents",
  );
});

test("a kind, a term, a rule, a thing on sale and a noted section can be renamed", () => {
  const folder = new Folder({ "book.md": outfit.replace("{name: Backpack, limit: 3}", "{limit: 3}") });
  const odds = () => JSON.parse(folder.build("solve", "-f", "json", "book.md")).chance;
  const before = odds();
  const names = {
    pack: "bag",
    weapon: "arm",
    "foe.bite": "nip",
    test: "try",
    rope: "cord",
    gold: "cash",
    den: "lair",
    harm: "hurt",
    wits: "sense",
  };
  for (const [from, to] of Object.entries(names)) folder.build("rename", "book.md", from, to);
  assertHolds(
    folder.read("book.md"),
    "bag: {name: pack,",
    "lose 1 bag",
    "best(arm)",
    "nip=2",
    "| cord | 2",
    "money=cash",
    "{note lair}",
    "table=hurt",
    "try(sense, 8)",
    "[might, sense]",
  );
  assert.equal(odds(), before);
  assert.match(folder.run(["rename", "book.md", "might", "level"]).stderr, /"level" is taken/);
});

test("a translation gives words for kinds and for groups of talents, and is told of a changed price", () => {
  const folder = new Folder({ "book.md": outfit });
  folder.build("new", "--translation-of", "book.md", "--lang=de", "de");
  const words = {
    Backpack: "Rucksack",
    Trade: "Beruf",
    Miner: "Bergmann",
    "Test your {ability} against {level}": "Probe auf {ability} gegen {level}",
    "| rope | 2": "| rope | 3",
  };
  folder.write(
    "de/book.md",
    Object.entries(words).reduce((text, [from, to]) => text.replace(from, to), folder.read("de/book.md")),
  );
  assertHolds(
    folder.build("-f", "markdown", "de/book.md"),
    "Rucksack (3)",
    "Beruf (wähle 1)",
    "Bergmann",
    "Probe auf WITS gegen 8.",
  );
  const differing = folder
    .report("check", "de/book.md")
    .diagnostics.filter(({ code }) => code === "translation-differs");
  assert.deepEqual(
    differing.map(({ message }) => message.match(/pay \d gold/g)),
    [["pay 3 gold", "pay 2 gold"]],
  );
});

test("the editor's copy shows a market, and comes back unchanged", () => {
  const folder = new Folder({ "book.md": outfit });
  folder.build("-o", "copy.docx", "book.md");
  assertHolds(textOf(folder.unzip("copy.docx")["word/document.xml"]).replace(/\s+/g, " "), "the axe", "Take at most 1");
  assert.deepEqual(folder.report("merge", "copy.docx", "book.md").codes, []);
  assert.equal(folder.read("book.md"), outfit);
});

const errand = (front) => `---
secret: a-secret-that-is-long-enough
${front}
sheet:
  kinds: {arm: {name: Arms, limit: 1}}
  items: {sword: {name: the sword of dawn, kind: arm, bonus: 77}}
---
# a
{note b} [well]

# well
Drink. {return}

# b
Say it.

\`\`\`riddle
open -> c
\`\`\`

# c
{gain sword} {note d} [well]

# d
A hidden garden. [e]{if best(arm)}

# e {.victory}
Won.
`;

test("a return leads only to what can be noted on the way, and the map shows that", () => {
  const source = errand("").replace("{note d} [well]", "{note d} [spring]\n\n# spring\n{return}");
  const { links } = JSON.parse(new Folder({ "book.md": source }).build("graph", "-f", "json", "book.md"));
  const from = (name) => links.filter((link) => link.from === name).map(({ to }) => to);
  assert.deepEqual([from("well"), from("spring")], [["b"], ["d"]]);
});

for (const front of ["seal: true\nseal-rounds: 1000", "demo-until: c"])
  test(`with ${front.split(":")[0]}, what is noted or found only later is not in the open`, () => {
    const folder = new Folder({ "book.md": errand(front) });
    folder.build("-o", "site", "book.md");
    const open = Object.values(folder.tree("site")).join("\n");
    assertHolds(open, "Say it.");
    assert.doesNotMatch(open, /hidden garden|sword of dawn|\[1,77,|#k=[\w-]{43}/);
  });

function pdfOf(source, ...flags) {
  const folder = new Folder({ "book.md": source });
  folder.build(...flags, "-o", "book.pdf", "book.md");
  return folder.tool("pdftotext", ["-layout", "book.pdf", "-"]).split("\f");
}

test("the sheet is one page, with numbered lines for each kind; a larger page has room for more foes", () => {
  const foesOn = (size) => {
    const folder = new Folder({ "book.md": outfit });
    folder.build(`--papersize=${size}`, "-o", "book.pdf", "book.md");
    const pages = folder.tool("pdftotext", ["-layout", "book.pdf", "-"]).split("\f");
    const sheet = pages.find((page) => page.includes("Adventure sheet"));
    assert.match(sheet, /1 +the stick[^]*When a box is too full/);
    return folder.tool("pdfinfo", ["-struct", "book.pdf"]).match(/^ *TR/gm).length;
  };
  assert.ok(foesOn("a4") > foesOn("a5") + 5);
});

test("an author's own sheet takes the place of tabook's on paper, but not on the site", () => {
  const source = outfit.replace("Look blows", "::: {.sheet .own}\n| Vigour | Purse |\n|-|-|\n| | |\n:::\n\n$&");
  assert.deepEqual(
    [/Vigour/.test(printed(source)), /Adventure sheet|Points to share/.test(printed(source))],
    [true, false],
  );
  const folder = new Folder({ "book.md": source });
  folder.build("-o", "site", "book.md");
  assert.doesNotMatch(Object.values(folder.tree("site")).join(), /Vigour/);
});

test("a table of the sheet is printed, unless the author has set it themselves", () => {
  assertHolds(printed(outfit), "Look blows up here. 1 2 1 0 1 2 1 2");
  assertHolds(
    printed(
      outfit.replace("{table=harm}", "$&\n| | Low | High |\n|-|-|-|\n| Weak | – | 1 |\n| Strong | 1 | 2 |"),
      "--strict",
    ),
    "here. Low High Weak – 1 Strong 1 2 Adv",
  );
});

test("the dice at the foot of the story's pages are fair", () => {
  const sections = Array.from({ length: 40 }, (_, i) => `# s${i}\n\nOn. ${i < 39 ? `[s${i + 1}]` : ""}\n`);
  const pages = pdfOf(`# Preface\n\nRead on.\n\n${sections.join("\n")}`, "--foot-dice=d10", "--section-pages");
  const faces = pages.flatMap(
    (page) =>
      page
        .trim()
        .split("\n")
        .pop()
        .replace(/page \d+/, "")
        .match(/^ *(\d+) *$/)?.[1] ?? [],
  );
  assert.deepEqual(
    faces.map(Number).sort((a, b) => a - b),
    Array.from({ length: 40 }, (_, i) => 1 + Math.floor(i / 4)),
  );
  assert.notDeepEqual(faces.slice(0, 10), faces.slice(10, 20));
});

test("on paper a price stays on one line, beside a ware of many words", () => {
  const ware = "the great bundle of odds and ends that the chandler has kept behind her counter for a good many years";
  const sheet = `{scores: {gold: {name: [Gold Piece, Gold Pieces], start: 5}}, items: {bundle: ${ware}}}`;
  const market = "::: {.market money=gold}\n| Item | Cost |\n|-|-|\n| bundle | 3 |\n:::";
  const folder = new Folder({ "book.md": `---\nsheet: ${sheet}\n---\n\n# shop\n\n${market}\n\n[home]\n\n# home\n` });
  folder.build("-o", "book.pdf", "book.md");
  assert.match(folder.tool("pdftotext", ["-layout", "book.pdf", "-"]), /3[ \u00a0]Gold[ \u00a0]Pieces/);
});
