// Input past a limit is refused, and input within them is built, in 1 GB. How long that takes is for the benchmark.
import assert from "node:assert/strict";
import test from "node:test";
import { deadLinks, heavy, refused } from "../support/extremes.mjs";
import { Folder } from "../support/tabook.mjs";

for (const [name, [files, message]] of Object.entries(refused))
  test(`${name}: refused`, () => {
    const { status, stderr } = new Folder(files()).runCapped(["check", "book.md"]);
    assert.equal(status, 1, stderr.slice(0, 500));
    assert.match(stderr, /^book\.md:\d+:\d+: error: .* \[too-large\]$/m);
    assert.match(stderr, message);
  });

for (const [name, files] of Object.entries(heavy))
  test(`${name}: built`, () => {
    const { status, stderr } = new Folder(files()).runCapped(["-o", "book.html", "book.md"]);
    assert.equal(status, 0, stderr.slice(-500));
  });

test("10,000 dead links are all reported, the first of them with suggestions", () => {
  const { status, stderr } = new Folder(deadLinks()).runCapped(["check", "book.md"]);
  assert.equal(status, 1);
  assert.equal(stderr.match(/\[dead-link\]/g).length, 10_000);
  assert.match(stderr, /"sectoin1".*\n.*\n.*\n.*did you mean section1\?/);
});

test("nesting up to the limit is built in every edition", () => {
  const folder = new Folder({ "book.md": `# a\n\n${">".repeat(99)} deep\n\n${"- ".repeat(99)}deeper\n` });
  folder.build("-f", "all", "book.md");
  assert.match(folder.tool("pdftotext", ["book.pdf", "-"]), /deep\b.*deeper/s);
});
