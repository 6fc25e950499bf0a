// Copies that real LibreOffice has opened, edited with tracking and comments, and saved.
import assert from "node:assert/strict";
import test from "node:test";
import { booksToRevise, savings } from "../support/saving.mjs";
import { Folder, root } from "../support/tabook.mjs";

const books = booksToRevise(2).map((book) => ({ name: book.name, folder: book.folder(savings.plain) }));
const source = `---
title: The Mill
sheet:
  scores: {pluck: {start: 6}}
---

# yard

The wheel has stoped, and the water
is very still.[^w] You hear a *faint* voice. It calls your name.

Something bites you. {lose 2 pluck}

- [Go in at the door](#loft)
- [Run](#road)

[^w]: It is dammed upstreem.

# loft {.victory}

Flour lies everywhere, and nobody has swept.

You find the miller.

# road {.death}

The night takes you.
`;
const edited = new Folder({ "book.md": source });
const steps = [
  { find: "stoped", type: "stopped" },
  { find: "very ", type: "" },
  { find: "upstreem", type: "upstream" },
  { find: "faint", type: "thin, faint" },
  { find: " It calls", type: "\nIt calls" },
  { find: "your name", italic: true },
  { find: "Lose 2", type: "Lose 3" },
  { find: "at the door", type: "by the [back] door" },
  { find: "Flour", comment: "Too much --> flour? Ask <!-- him." },
  { find: "nobody has swept", comment: "Obvious." },
  { find: "the miller.", after: true, type: "\n# He is *asleep*." },
];

for (const { folder } of [...books, { folder: edited }]) folder.build("book.md", "-o", "sent.docx");
const jobs = [
  ...books.map(({ folder }) => ({ from: folder.at("sent.docx"), to: folder.at("saved.docx") })),
  { from: edited.at("sent.docx"), to: edited.at("edited.docx"), steps },
];
edited.tool("/usr/bin/python3", [`${root}/tests/revising/editor.py`], { input: JSON.stringify(jobs) });

for (const { name, folder } of books)
  test(`the copy of ${name} that LibreOffice has only saved changes no byte`, () => {
    assert.match(folder.unzip("saved.docx")["docProps/app.xml"], /LibreOffice/);
    const before = folder.tree();
    assert.deepEqual(folder.report("merge", "book.md", "saved.docx").merge, {
      changes: 0,
      comments: 0,
      refused: 0,
      earlier: 0,
    });
    assert.deepEqual(folder.tree(), before);
  });

test("tracked changes and comments from LibreOffice arrive beside the author's own, and once", () => {
  assert.match(edited.unzip("edited.docx")["word/document.xml"], /<w:del .*<w:ins /);
  const meanwhile = source.replace("The wheel", "The great wheel");
  edited.write("book.md", meanwhile);
  assert.deepEqual(edited.report("merge", "book.md", "edited.docx").codes, ["not-merged"]);
  const expected = meanwhile
    .replace("stoped", "stopped")
    .replace("very ", "")
    .replace("upstreem", "upstream")
    .replace("faint", "thin, faint")
    .replace(" It calls your name", "\n\nIt calls *your name*")
    .replace("pluck}", '$&<!-- not merged: "Lose 2 pluck" was changed to "Lose 3 pluck" -->')
    .replace("at the door", "by the \\[back\\] door")
    .replace("Flour", "$&<!-- Editor: Too much -- > flour? Ask <!- - him. -->")
    .replace("swept", "$&<!-- Editor: Obvious. -->")
    .replace("miller.", "$&\n\n\\# He is \\*asleep\\*.");
  assert.equal(edited.read("book.md"), expected);
  edited.build("merge", "book.md", "edited.docx");
  assert.equal(edited.read("book.md"), expected);
});
