// An import delivers a book that builds, with all of its files or none.
import assert from "node:assert/strict";
import test from "node:test";
import { Folder, traced } from "../support/tabook.mjs";

const command = ["import", "old.docx", "-o", "book.md"];
const renames = "rename,renameat,renameat2";

/** A manuscript that makes two pictures, a lock and a source. */
function illustrated() {
  const folder = new Folder({ "old.md": "# 1\n\n![A well](a.png) Turn to 2.\n\n# 2\n\n![A toad](b.png) Home.\n" });
  for (const name of ["a.png", "b.png"]) folder.tool("convert", ["-size", "4x4", "plasma:", name]);
  folder.tool("pandoc", ["old.md", "-o", "old.docx"]);
  return folder.read("old.docx", null);
}
const manuscript = illustrated();
const whole = new Folder({ "old.docx": manuscript });
whole.build(...command);

for (const nth of [1, 2, 3, 4]) {
  const failing = (folder, how, ...flags) =>
    traced(["-f", "-e", `inject=${renames}:${how}:when=${nth}`], [...command, ...flags], { cwd: folder.path });

  test(`a full disk at rename ${nth} leaves the folder as it was`, () => {
    const older = { "book.md": "old", "book.lock": "older", "book-pictures/1.png": "oldest" };
    for (const there of [{}, older]) {
      const folder = new Folder({ "old.docx": manuscript, ...there });
      const before = [folder.list(), folder.tree()];
      assert.match(failing(folder, "error=ENOSPC", "--force").stderr, /No space left/);
      assert.deepEqual([folder.list(), folder.tree()], before);
    }
  });

  test(`after a kill at rename ${nth}, the same command finishes the import`, () => {
    const folder = new Folder({ "old.docx": manuscript });
    failing(folder, "signal=KILL");
    assert.ok(!folder.list().includes("book.md"));
    folder.build(...command);
    assert.deepEqual(folder.tree(), whole.tree());
  });
}

test("a book that would not build is not written", () => {
  const folder = new Folder({ "old.md": "---\nstride: wide\n---\n\n# 1\n\nTurn to 2.\n\n# 2\n\nHome.\n" });
  const { status, stderr } = folder.run(["import", "old.md", "-o", "book.md"]);
  assert.match(stderr, /nothing is written, as the book would have an error.*wide/);
  assert.deepEqual([status, folder.list()], [1, ["old.md"]]);
});
