// Markdown that was written for other programs.
import assert from "node:assert/strict";
import test from "node:test";
import { Folder, textOf } from "../support/tabook.mjs";

function printed(files, book = "book.md") {
  const folder = files instanceof Folder ? files : new Folder(files);
  folder.build("--strict", "-o", "out.html", book);
  return textOf(folder.read("out.html"));
}

const tower = (heading, link) =>
  `${heading(1)}\n\nA door: ${link(3)}. A stair: ${link(2)}.\n\n${heading(2)}\n\nYou fall.\n\n${heading(3)}\n\nYou win.\n`;

for (const [kind, text] of Object.entries({
  "dotted numbers": tower(
    (n) => `# ${n}.`,
    (n) => `turn to [${n}](#${n})`,
  ),
  "a word before each number": tower(
    (n) => `# Section ${n}`,
    (n) => `turn to [${n}](#section-${n})`,
  ),
  "labels that hold the number": tower(
    (n) => `# ${n}`,
    (n) => `[turn to ${n}](#${n})`,
  ),
  "anchors before the headings": tower(
    (n) => `<a name="at${n}"></a>\n\n# ${n}`,
    (n) => `turn to [${n}](#at${n})`,
  ),
  "anchors in the headings": tower(
    (n) => `# <a id="at${n}"></a>${n}`,
    (n) => `turn to [${n}](#at${n})`,
  ),
}))
  test(`with ${kind}, a book keeps its numbers and shows each once`, () =>
    assert.match(printed({ "book.md": text }), /1 A door: turn to 3\. A stair: turn to 2\. 2 You fall\..* 3 You win/));

test("a bare target that is a section and no file is a choice", () =>
  assert.match(printed({ "book.md": "# door\n\n[Climb](roof)\n\n# roof\n\nStars.\n" }), /Climb \(turn to 2\)/));

test("Obsidian's links and pictures work, and its notes are not published in silence", () => {
  const folder = new Folder({ "vault/Start.md": "![[a.png]]\n\n[[High Roof|Climb]]", "vault/High Roof.md": "Stars." });
  folder.tool("convert", ["-size", "4x3", "xc:red", "vault/a.png"]);
  assert.match(printed(folder, "vault"), /Climb \(turn to 2\)/);
  assert.match(folder.read("out.html"), /<img/);
  folder.write("vault/High Roof.md", "Stars. %%a trap%%");
  assert.match(folder.run(["check", "vault"]).stderr, /Roof.md:1:\d+: warning: this note would be published/);
});

test("building a manuscript with typed numbers points to import", () => {
  const folder = new Folder({ "old.md": "**1**\n\nTurn to 2.\n\n**2**\n\nTurn to 3.\n\n**3**\n\nThe end.\n" });
  assert.match(folder.run(["check", "old.md"]).stderr, /tabook import/);
});

test("Magebook's title, author, numbers, flags and notes are imported", () => {
  const folder = new Folder({
    "old.md":
      "# The Tower\nauthor: Anonymous\n\n### Door {#1}\nKnock at [3] or climb at [](#2). `too easy`\n\n" +
      "### 2\n![][flag-death]\nYou fall.\n\n### 3\n![][flag-final]\nYou win.\n",
  });
  folder.build("import", "old.md", "-o", "book.md");
  for (const kept of [/title: "The Tower"/, /author: "Anonymous"/, /<!-- too easy -->/, /\.death/, /\.victory/])
    assert.match(folder.read("book.md"), kept);
  assert.match(printed(folder), /Knock at 3 or climb at 2\. 2 You fall/);
});

test("Gordian Book's matter, pins and skipped passages are imported", () => {
  const folder = new Folder({
    "old.twee":
      ":: gb-rules\nBring a pencil.\n\n:: Notes [skip]\nA trap.\n\n:: Start\nTo climb, [[turnto->Roof]]. Or [[#->Pit]].\n\n" +
      ":: Pit [death 3]\nYou fall.\n\n:: Roof [end]\nStars.\n",
  });
  folder.build("import", "old.twee", "-o", "book.md");
  assert.match(printed(folder), /Bring a pencil\. 1 To climb, turn to 2\. Or 3\. 2 Stars.* 3 You fall/);
  assert.doesNotMatch(printed(folder), /A trap/);
});
