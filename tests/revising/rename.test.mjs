// After any rename, the printed text, the numbers and the page names are the same, and no other byte has changed.
import assert from "node:assert/strict";
import test from "node:test";
import { seeded } from "../support/books.mjs";
import { booksToRevise, bytesOf, indexOf, randoms, savings, textIn } from "../support/saving.mjs";

/** The site's files without their text, and the printed book. */
function published(folder) {
  folder.build("--seal-rounds=1", "book.md", "-o", "site/");
  return {
    pages: folder.list("site").filter((name) => name.endsWith(".html")),
    print: folder.build("book.md", "-f", "markdown"),
  };
}

booksToRevise(randoms).forEach((book, seed) =>
  test(`renaming in ${book.name} changes nothing for readers`, () => {
    const below = seeded(seed + 1);
    const plain = book.folder(savings.plain);
    plain.build("lock", "book.md");
    const before = published(plain);
    const names = indexOf(plain, savings.plain).names.filter(({ kind, defines }) => defines && kind !== "heading");
    const unique = [...new Map(names.map((each) => [each.kind + each.name, each])).values()];

    // The book of every name has them all renamed; the others have a few, for each way of saving.
    const whole = book.name === "every name";
    const chosen = whole
      ? unique
      : Array.from({ length: Object.keys(savings).length }, () => unique[below(unique.length)]);
    const renames = [...new Set(chosen)].map(({ kind, name }, at) => [
      `${kind === "section" ? kind : "sheet"}:${name}`,
      `né_${at}`,
    ]);
    const done = renames.filter(([old, name]) => {
      const { status, diagnostics } = plain.report("rename", "book.md", old, name);
      // A rule without words prints the name of a table or of `let`, so that rename is refused.
      if (status !== 0)
        assert.ok(
          !whole && /what readers see/.test(diagnostics.find((each) => each.code === "bad-rename")?.message),
          `${old}: ${JSON.stringify(diagnostics)}`,
        );
      return status === 0;
    });
    assert.ok(done.length > 0);
    assert.deepEqual(published(plain), before);
    for (const [old] of done) assert.equal(plain.run(["rename", "book.md", old, "again"]).status, 2, `${old} is gone`);

    for (const saving of Object.values(savings).slice(1)) {
      const folder = book.folder(saving);
      folder.build("lock", "book.md");
      for (const [old, name] of done) folder.build("rename", "book.md", old, name);
      const bytes = folder.read("book.md", null);
      assert.equal(textIn(bytes, saving), plain.read("book.md"));
      assert.equal(folder.read("book.lock"), plain.read("book.lock"));
      // Each line that was not touched has its old bytes, and every line its old end.
      const lines = (all) => all.toString(saving.encoding).split(/(?<=\n)/);
      const old = new Map(lines(bytesOf(book.text, saving)).map((line) => [line.normalize(), line]));
      for (const line of lines(bytes)) {
        if (old.has(line.normalize())) assert.equal(line, old.get(line.normalize()));
        assert.equal(line.endsWith("\r\n"), saving.saved("\n").includes("\r"));
      }
      assert.deepEqual(bytes.subarray(0, 8), bytesOf(book.text, saving).subarray(0, 8));
    }
  }),
);
