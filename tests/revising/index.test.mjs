// Every range of the index holds the text that it names, in the file as it is on the disk.
import assert from "node:assert/strict";
import test from "node:test";
import { booksToRevise, everyName, indexOf, randoms, savings } from "../support/saving.mjs";
import { Folder } from "../support/tabook.mjs";

/** The ways to write a character that is not written as itself. */
const spellings = {
  "“": /^"$/,
  "”": /^"$/,
  "‘": /^'$/,
  "’": /^'$/,
  "–": /^--$/,
  "—": /^---$/,
  "…": /^\.\.\.$/,
  "\n": /^ *\n[ >]*$/,
};
const entities = { "&amp;": "&", "&eacute;": "é", "&agrave;": "à", "&nbsp;": "\u00a0", "&emsp;": "\u2003" };

for (const book of booksToRevise(randoms))
  test(`the index of ${book.name} is exact, however it is saved`, () => {
    for (const saving of Object.values(savings)) {
      const { names, prose } = indexOf(book.folder(saving), saving);
      assert.ok(names.length > 8 && prose.length > 8);
      for (const { name, written, kind, defines } of names) {
        const byTitle = kind === "heading" || written === "Le Café";
        if (!byTitle) assert.equal(written, name.replace(/^foe\./, ""));
        else if (!defines) assert.match(book.text, new RegExp(`^#+ .*${written.replaceAll("-", ".")}`, "im"));
      }
      for (const { text, stretches } of prose) {
        assert.equal(
          stretches
            .map((each) => each.text)
            .join("")
            .trim(),
          text.trim(),
        );
        for (const { text: shown, written, verbatim } of stretches)
          if (verbatim) assert.equal(written, shown);
          else
            assert.ok(
              written === `\\${shown}` || entities[written] === shown || spellings[shown]?.test(written),
              written,
            );
      }
    }
  });

test("the index has every use of a name, and one definition", () => {
  const { names } = indexOf(new Folder({ "book.md": everyName }), savings.plain);
  // What is left of each name's occurrences is prose: a title, a shown name, an answer, a link's tooltip.
  const inProse = { café: 1, écus: 1, pains: 1, épée: 1, pot: 1, été: 2 };
  for (const name of new Set(names.map((each) => each.name.replace("foe.", "")))) {
    const own = names.filter((each) => each.written === name);
    const all = everyName.match(new RegExp(`(?<![\\p{L}_])${name}(?![\\p{L}_])`, "gu"));
    assert.equal(own.length, all.length - (inProse[name] ?? 0), name);
    assert.equal(own.filter((each) => each.defines).length, name === "vigueur" ? 2 : 1, name);
  }
});

test("a book with errors has an index, with the names that lead nowhere", () => {
  const folder = new Folder({ "book.md": "# gate\n\n[On](#yard) [back](#gate) ![A map](map.png)\n" });
  assert.equal(folder.run(["check", "book.md"]).status, 1);
  assert.deepEqual(
    indexOf(folder, savings.plain).names.map(({ kind, written }) => `${kind} ${written}`),
    ["section gate", "section yard", "section gate", "file map.png"],
  );
});

test("a column counts the characters that the file holds", () => {
  const line = "Déjà né [go](#nowhere)";
  for (const saving of Object.values(savings)) {
    const folder = new Folder();
    folder.write("book.md", saving.saved(`# gate\n\n${line}\n`), saving.encoding);
    const [{ line: number, column }] = folder.report("check", "book.md").diagnostics;
    assert.deepEqual([number, column], [3, saving.saved(line).replace("\ufeff", "").indexOf("[") + 1]);
  }
});
