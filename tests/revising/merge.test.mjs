// What `merge` makes of each kind of change in a copy editor's file, and of files that it must refuse.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { everyName } from "../support/saving.mjs";
import { Folder, root } from "../support/tabook.mjs";
import { runOf, WordFile } from "../support/word.mjs";

const book = `---
title: The Ferry
secret: kept-from-the-copy-editor
sheet:
  scores: {pluck: {start: 6}}
  items: [oar]
  fight:
    foe: {pluck: {}}
    round: [lose 1 foe.pluck]
---

# The Bank {#bank}

The river is wide and teh night
is very cold. <!-- mine --> A *small grey boat* waits.[^boat]

Nobody comes. You [lift the oar]{gain oar} at last. {lose 1 pluck}

![A ferry at dusk](ferry.svg)

> Ring twice and wait
> for the boatman.

- [Row across](#island){if oar}
- [Walk away](#home)

[^boat]: It leaks a litle.

# island

::: {if oar; say "with an oar in hand"}
You land dry.
:::

::: fight
[Old Heron]{pluck=2}
:::

| tide | hour |
|---|---|
| high water | six |

\`\`\`riddle
river -> home
sea -> "Too salty."
hint: It runs all day.
\`\`\`

# home {.victory}

You sleep.

You dream of water.
`;
const picture = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"><rect width="40" height="9"/></svg>';
const fresh = (text = book) => new Folder({ "book.md": text, "ferry.svg": picture });

function merged(change, { text = book, meanwhile = text } = {}) {
  const folder = fresh(text);
  const copy = WordFile.sent(folder);
  change(copy);
  folder.write("book.md", meanwhile);
  const report = folder.report("merge", "book.md", copy.save());
  assert.equal(report.status, 0, JSON.stringify(report));
  const refusals = report.diagnostics.filter(({ code }) => code === "not-merged");
  return { folder, source: folder.read("book.md"), refusals };
}

const joining = (words) => new RegExp(`(?<=${words}</w:t></w:r>)</w:p><w:p><w:pPr/>`);
const paragraphOf = (words) => new RegExp(`<w:p>(?:(?!<w:p>).)*${words}.*?</w:p>`);

// Each has the words in Word and their change, and then the same in the source.
for (const [kind, old, changed, written = old, rewritten = changed] of [
  ["a slip", "teh", "the"],
  ["a word that begins a line", "night is very", "night very", "night\nis very", "night\nvery"],
  ["a title", "The Bank", "The Far Bank"],
  ["a label", "Row across", "Row slowly over"],
  ["a caption", "at dusk", "by night"],
  ["a note", "litle", "little"],
  ["a rule's own words", "lift the oar", "take up the oar"],
  ["the words of say", "an oar in hand", "a good oar in hand"],
  ["a foe's name", "Old Heron", "Grey Heron"],
  ["a cell", "high water", "high | low", "high water", "high \\| low"],
  ["a hint", "all day", "all night"],
  ["a reply", "Too salty", "Far too salty"],
  ["words in italics", "small grey", "small, black"],
  ["the first word in italics", "small grey", "grey"],
  ["new italics", "is wide and", "is «i:wide» and", "is wide and", "is *wide* and"],
  ["bold within a word", "Nobody", "No«b:body»", "Nobody", "No**body**"],
  ["fewer italics", "small grey boat", "small «:grey boat»", "*small grey boat*", "*small* grey boat"],
  ["a split paragraph", "comes. You", "comes.¶You", "comes. You", "comes.\n\nYou"],
  ["a split within italics", "grey boat", "grey¶boat", "grey boat", "grey*\n\n*boat"],
  ["a split quotation", "twice and", "twice¶and", "twice and", "twice\n>\n> and"],
  ["a new paragraph", "You sleep.", "You sleep.¶1. You *snore*.", "You sleep.", "You sleep.\n\n1\\. You \\*snore\\*."],
  ["a new first paragraph", "You sleep.", "At last!¶You sleep.", "You sleep.", "At last!\n\nYou sleep."],
  ["a new last paragraph", "of water.", "of water.¶# Fin", "of water.", "of water.\n\n\\# Fin"],
  ["a link's name", "You sleep.", "You sleep [home] {gain oar}.", "You sleep.", "You sleep \\[home\\] \\{gain oar\\}."],
])
  test(`a change to ${kind} touches only its own bytes`, () => {
    const { source, refusals } = merged((copy) => copy.replace(old, changed));
    assert.deepEqual([source, refusals], [book.replace(written, rewritten), []]);
  });

for (const [what, old, changed] of [
  ["brings", "You have won!", "You have triumphed!"],
  ["removes", "You have triumphed!", "You have won!"],
])
  test(`a change that ${what} an ending's closing line is made, and only once`, () => {
    const text = book.replace("You dream of water.", old);
    const folder = fresh(text);
    const copy = WordFile.sent(folder);
    copy.replace(old, changed);
    const returned = copy.save();
    for (const round of ["first", "second"]) {
      const { status, codes } = folder.report("merge", "book.md", returned);
      assert.deepEqual([status, codes.includes("not-merged")], [0, false], round);
      assert.equal(folder.read("book.md"), text.replace(old, changed), round);
    }
  });

test("paragraphs are joined and deleted, and a list gains an item", () => {
  assert.equal(
    merged((copy) => copy.edit(joining("You sleep."), runOf(" "))).source,
    book.replace("sleep.\n\n", "sleep. "),
  );
  assert.equal(merged((copy) => copy.edit(paragraphOf("You sleep"), "")).source, book.replace("You sleep.\n\n", ""));
  assert.equal(
    merged((copy) => copy.edit(paragraphOf("You dream"), "")).source,
    book.replace("\n\nYou dream of water.", ""),
  );
  const item = (whole) => `${whole}<w:p>${whole.match(/<w:pPr>.*?<\/w:pPr>/)}${runOf("Or stay.")}</w:p>`;
  assert.equal(
    merged((copy) => copy.edit(paragraphOf("Walk away"), item)).source,
    book.replace("(#home)\n", "(#home)\n- Or stay.\n"),
  );
});

for (const [kind, change, reason, quoted] of [
  ["a number", (copy) => copy.edit(/(Walk away.*?>)\d(?=<)/, "$177"), /number/, "77"],
  ["a rule", (copy) => copy.replace("Lose 1", "Lose 5"), /rule/, "Lose 5"],
  ["a whole choice", (copy) => copy.edit(paragraphOf("Walk away"), ""), /number/, "Walk away"],
  ["a whole label", (copy) => copy.replace("Walk away", ""), /number|link/, "Walk away"],
  ["all of a rule's words", (copy) => copy.replace("lift the oar", ""), /rule/, "lift the oar"],
  ["a picture", (copy) => copy.edit(/<w:drawing>[^]*<\/w:drawing>/, ""), /picture/, "(picture)"],
  [
    "a paragraph's kind",
    (copy) => copy.edit(/<w:pPr\/>(?=<w:r><w:t[^>]*>You sleep)/, '<w:pPr><w:pStyle w:val="Heading3"/></w:pPr>'),
    /heading/,
    "sleep",
  ],
  ["the book's title", (copy) => copy.replace("The Ferry", "The Raft"), /setting/, "The Raft"],
])
  test(`a change to ${kind} is only quoted in a comment, and listed`, () => {
    const { source, refusals } = merged((copy) => change(copy.replace("teh", "the")));
    assert.equal(source.replace(/(\n\n)?<!-- not merged.*?-->/, ""), book.replace("teh", "the"));
    assert.equal(refusals.length, 1);
    assert.match(refusals[0].message.split("was not made")[1], reason);
    const pointed = source.split("\n")[refusals[0].line - 1].slice(refusals[0].column - 1);
    assert.ok(pointed.startsWith("<!-- not merged") && pointed.includes(quoted), pointed);
  });

test("the author may meanwhile reword, wrap anew, rename, add and move sections", () => {
  const [head, bank, island, home] = book.replaceAll("island", "eyot").split(/^(?=# )/m);
  const rewritten = bank.replace("wide and teh night\nis very", "broad and\nteh night is bitterly");
  const meanwhile = [head, rewritten, "# cove\n\nOn to [home].\n\n", `${home}\n`, island].join("");
  const { source, refusals } = merged(
    (copy) => copy.replace("teh", "the").replace("very", "so").replace("land dry", "land wet").replace("sleep", "doze"),
    { meanwhile },
  );
  const comment = '<!-- not merged: "is very cold" was changed to "is so cold" -->';
  assert.equal(
    source,
    meanwhile.replace("teh", "the").replace("dry", "wet").replace("sleep", "doze").replace("bitterly", `$&${comment}`),
  );
  assert.match(refusals.map(({ message }) => message).join(), /these words have changed since the copy was made$/);
});

test("a change that both have made is no conflict", () => {
  const meanwhile = book.replace("teh", "the");
  const { source, refusals } = merged((copy) => copy.replace("teh", "the"), { meanwhile });
  assert.deepEqual([source, refusals], [meanwhile, []]);
});

test("a title that names its section is left alone", () => {
  const text = "# The Yard\n\nGo [in](#the-hall).\n\n# The Hall\n\nGo [out](#the-yard).\n";
  const { source, refusals } = merged((copy) => copy.replace("The Hall", "The Great Hall").replace("Go", "Step"), {
    text,
  });
  assert.equal(source.replace(/\n\n<!--.*-->/, ""), text.replace("Go", "Step"));
  assert.equal(refusals.length, 1);
});

test("French spaces, verse and HTML keep their way back to the source", () => {
  const text =
    '---\nlang: fr\n---\n\n# a {.ending}\n\n"Qui va là ?" dit-il : personne.\n\n::: verse\nUn vers\nun suivant\n:::\n\n<p>Du <b>gras</b> ici.</p>\n';
  const { source } = merged(
    (copy) => copy.replace("personne", "rien").replace("suivant", "second").replace("ici", "<là> *&*"),
    { text },
  );
  assert.equal(
    source,
    text.replace("personne", "rien").replace("suivant", "second").replace("ici", "&lt;là&gt; *&amp;*"),
  );
});

test("a second merge brings back nothing that the author has dealt with, unless the first was undone", () => {
  const { folder, source } = merged((copy) => copy.replace("teh", "the").replace("Lose 1", "Lose 5"));
  const tidied = source.replace(/<!-- not merged.*?-->/, "").replace("the night", "this night");
  folder.write("book.md", tidied);
  folder.build("merge", "book.md", "edited.docx");
  assert.equal(folder.read("book.md"), tidied);
  folder.write("book.md", book);
  folder.build("merge", "book.md", "edited.docx");
  assert.equal(folder.read("book.md"), source);
});

test("a change that the editor has taken back stays, and the author is told", () => {
  const { folder, source } = merged((copy) => copy.replace("teh", "the").replace("litle", "little"));
  new WordFile(folder, "sent.docx").replace("teh", "the").save();
  assert.match(folder.run(["merge", "book.md", "edited.docx"]).stderr, /it lacks 1 of the changes/);
  assert.equal(folder.read("book.md"), source);
});

test("the merge itself warns of words that it makes differ from their rule", () => {
  const folder = fresh(
    book.replace("{lose 1 pluck}", "[It costs 2 pluck, and 3 if it rains.]{lose 2 pluck; if first; lose 3 pluck}"),
  );
  const copy = WordFile.sent(folder).replace("costs 2", "costs 7");
  const [{ message, line }, ...others] = folder.report("merge", "book.md", copy.save()).diagnostics;
  assert.deepEqual([message, others], ["the rule has 2, but its words say 7", []]);
  assert.match(folder.read("book.md").split("\n")[line - 1], /costs 7/);
});

test("text of some editions only is marked so in the copy", () => {
  const folder = fresh(book.replace("You sleep.", "::: not-site\nYou sleep.\n:::"));
  assert.match(WordFile.sent(folder).paragraphs().join("|"), /\|\[epub, print\]\|You sleep/);
});

test("a book that is a folder is merged file by file", () => {
  const folder = new Folder({ "tale/start.md": "Go on to [end].\n", "tale/end.md": "It is ovr.\n" });
  folder.build("tale", "-o", "sent.docx");
  folder.build("merge", "tale", new WordFile(folder, "sent.docx").replace("ovr", "over").replace("on", "in").save());
  assert.deepEqual([folder.read("tale/start.md"), folder.read("tale/end.md")], ["Go in to [end].\n", "It is over.\n"]);
});

test("--dry-run prints the diff, and a file that cannot be merged changes nothing", () => {
  const folder = fresh();
  WordFile.sent(folder).replace("teh", "the").save();
  const other = fresh(everyName);
  other.build("book.md", "-o", folder.at("foreign.docx"));
  folder.write("second.md", book.replace("teh", "one"));
  folder.build("second.md", "-o", "second.docx");
  folder.write("cut.docx", folder.read("edited.docx", null).subarray(0, 3000));
  folder.write("empty.docx", "");
  new WordFile(folder, "sent.docx").edit("</w:body>", "").save("broken.docx");
  folder.tool("pandoc", ["-o", "plain.docx"], { input: "Some text." });
  const refuses = (file, message) => {
    const before = folder.tree();
    const { status, stderr } = folder.run(["merge", "book.md", file]);
    assert.match(stderr, message);
    assert.notEqual(status, 0);
    assert.deepEqual(folder.tree(), before);
  };
  const before = folder.tree();
  assert.match(folder.build("merge", "--dry-run", "book.md", "edited.docx"), /^\+The river is wide and the night$/m);
  assert.deepEqual(folder.tree(), before);
  refuses("cut.docx", /cut.docx is damaged/);
  refuses("broken.docx", /broken.docx is damaged/);
  refuses("empty.docx", /is no Word file/);
  refuses("plain.docx", /is not a copy that tabook has made/);
  refuses("foreign.docx", /is a copy of another book, "Névé"/);
  refuses("second.docx", /is a copy of another book in this folder/);
  fs.rmSync(folder.at(".tabook"), { recursive: true });
  refuses("edited.docx", /the copy that was sent, .tabook\/book.\w+.docx, is missing/);
});

test("the copy has tracking, the book's language and real structure, and no secret or comment", () => {
  const folder = fresh(book.replace("title:", "lang: de\ntitle:"));
  folder.build("--format=all", "-o", "all", "book.md");
  assert.deepEqual(
    folder.list("all").filter((name) => name.endsWith(".docx")),
    [],
  );
  folder.build("--format=docx", "book.md");
  const parts = folder.unzip("book.docx");
  assert.match(parts["word/settings.xml"], /<w:trackRevisions\/>/);
  assert.match(parts["word/styles.xml"], /<w:lang w:val="de-DE"/);
  assert.doesNotMatch(Object.values(parts).join(), /kept-from|mine/);
  const html = folder.tool("pandoc", ["book.docx", "--wrap=none"]);
  for (const expected of [
    /^<p>Bitte korrigieren/,
    /<em>small grey boat<\/em>/,
    /<ul>/,
    /<table>/,
    /<img/,
    /footnote.*It leaks/s,
  ])
    assert.match(html, expected);
});

test("a copy that an earlier release sent can be merged", () => {
  const folder = new Folder();
  fs.cpSync(`${root}/tests/promises/copy`, folder.path, { recursive: true });
  folder.build("merge", "book.md", "edited.docx");
  assert.equal(folder.read("book.md"), folder.read("expected.md"));
});
