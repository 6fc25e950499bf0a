// Input past a limit is refused, and input within them is built, in 1 GB. How long that takes is for the benchmark.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { deadLinks, heavy, png, refused } from "../support/extremes.mjs";
import { Folder, program, spawn } from "../support/tabook.mjs";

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

test("a linked file of more than 256 MB, and an SVG of more than 16 MB, are refused", () => {
  const folder = new Folder({
    "film.md": "# a\n\n[Watch](a.mp4)\n",
    "a.mp4": "",
    "drawing.md": "# a\n\n![A drawing](a.svg)\n",
    "a.svg": `<svg xmlns="http://www.w3.org/2000/svg">${"<g/>".repeat(4_200_000)}</svg>`,
  });
  fs.truncateSync(folder.at("a.mp4"), 256 * 2 ** 20 + 1);
  assert.match(folder.runCapped(["check", "film.md"]).stderr, /film\.md:3:1: error: "a.mp4" is larger than 256 MB/);
  assert.match(folder.runCapped(["check", "drawing.md"]).stderr, /drawing\.md:3:1: error: .* more than 16 MB/);
});

test("a refusal loses no warning that came before it", () => {
  const folder = new Folder({
    "book.md": "---\ntitel: A\ncss: a.css\n---\n\n# a\n",
    "a.css": "p { background: url(a.png) }",
    "a.png": png(20_000, 20_000),
  });
  assert.deepEqual(folder.report("check", "book.md").codes.sort(), ["too-large", "unknown-setting"]);
});

test("a section may have the number 100,000, and no higher", () => {
  const codes = (number) =>
    new Folder({ "book.md": `# a\n\n[${number}]\n\n# ${number}\n` }).report("check", "book.md").codes;
  assert.deepEqual([codes(100_000), codes(100_001)], [["number-hole"], ["too-large"]]);
});

test("more than 64 MB of Pandoc's JSON is refused", () => {
  const { status, stderr } = spawn(`${program}-pandoc`, ["html"], { input: " ".repeat(64 * 2 ** 20 + 1) });
  assert.equal(status, 1);
  assert.match(stderr, /longer than 64 MB/);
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
