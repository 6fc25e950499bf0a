// The interior for print on demand, against the printers' rules.
import assert from "node:assert/strict";
import test from "node:test";
import { fullBook } from "../support/books.mjs";
import { Pdf } from "../support/pdf.mjs";
import { Folder } from "../support/tabook.mjs";

const folder = fullBook(20);
folder.tool("convert", ["-size", "40x30", "xc:rgba(255,0,0,0.5)", "a.png"]);
folder.write("a.svg", '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 3"><circle r="2" opacity=".5"/></svg>');
folder.build("book.md", "-o", "screen.pdf", "--papersize=6x9in");
const flags = ["--papersize=6x9in", "--press", "--bleed=0.125in"];
const report = folder.report("book.md", "-o", "press.pdf", ...flags);
const [screen, press] = ["screen.pdf", "press.pdf"].map((name) => new Pdf(folder, name));

test("it is sound, and the same every time", () => {
  folder.tool("qpdf", ["--check", "press.pdf"]);
  folder.build("book.md", "-o", "again.pdf", ...flags);
  assert.ok(folder.read("again.pdf", null).equals(folder.read("press.pdf", null)));
});

test("it has no annotations, outline, transparency or black of three colours", () => {
  const [onScreen, inPress] = [screen.source(), press.source()];
  for (const banned of [/\/Annots/, /\/Outlines/, /\/SMask \d/, /\/Transparency/, /\/ca 0/, /^0 0 0 rg/m]) {
    assert.match(onScreen, banned);
    assert.doesNotMatch(inPress, banned);
  }
});

test("the bleed lies round the trimmed page", () => {
  const boxes = folder.tool("pdfinfo", ["-box", "press.pdf"]).replace(/ +/g, " ");
  assert.match(boxes, /MediaBox: 0.00 0.00 450.00 666.00/);
  assert.match(boxes, /TrimBox: 9.00 9.00 441.00 657.00/);
});

test("its pages hold the screen's lines, half an inch clear of the trim", () => {
  const lines = (pdf) => pdf.pages.map((page) => page.lines.map((line) => line.text));
  assert.deepEqual(lines(press).slice(0, screen.pages.length), lines(screen));
  for (const box of press.ink().filter(Boolean))
    assert.ok(box.left >= 45 && box.top >= 45 && box.right <= 405 && box.bottom <= 621, JSON.stringify(box));
});

test("the count is even and the last page blank, with no cover", () => {
  for (const breaks of [0, 1]) {
    folder.write("short.md", `# a {.ending}\n\nOne.\n${"\n\\newpage\n\nMore.\n".repeat(breaks)}`);
    const { print } = folder.report("short.md", "-o", "short.pdf", "--press", "--cover=a.jpg");
    const inked = new Pdf(folder, "short.pdf").ink().map(Boolean);
    assert.deepEqual(inked, [true, false, true, ...(breaks ? [true, false] : []), false]);
    assert.equal(print.pages, inked.length);
  }
});

test("each bitmap under 300 dpi draws a warning", () => {
  assert.equal(report.codes.filter((code) => code === "low-resolution").length, 4);
  folder.write("sharp.md", "# a {.ending}\n\n![Sharp](a.jpg){width=0.13in}\n");
  assert.deepEqual(folder.report("sharp.md", "-o", "sharp.pdf", "--press").codes, []);
});

test("a thick book's text moves away from the spine, and margins that are too small draw a warning", () => {
  const thick = new Folder({ "book.md": `# a {.ending}\n\n${"Word.\n\n\\newpage\n\n".repeat(510)}` });
  assert.deepEqual(thick.report("book.md", "-o", "book.pdf", "--press", "--geometry=inner=.5in,outer=.9in").codes, []);
  const words = thick.tool("pdftotext", ["-bbox", "-f", "5", "-l", "5", "book.pdf", "-"]);
  assert.equal(Math.round(words.match(/xMin="([\d.]+)".*>Word/)[1]), 0.75 * 72);
  thick.write("book.md", "# a {.ending}\n");
  assert.deepEqual(thick.report("book.md", "-o", "book.pdf", "--press", "--margin=1cm").codes, [
    "press-rule",
    "press-rule",
  ]);
});

/** A book whose press interior has this even count of pages. */
const bookOf = (pages) =>
  new Folder({
    "book.md": `# a {.ending}\n\n${Array(pages - 3)
      .fill("Word.")
      .join("\n\n\\newpage\n\n")}\n`,
  });
const rulesBroken = (book, ...flags) =>
  book.report("book.md", "-o", "book.pdf", ...flags).diagnostics.map(({ message }) => message);

test("a size that the printer does not take draws a warning, for the interior and for the cover", () => {
  const book = bookOf(40);
  const roomy = ["--printer=kdp", "--margin=1in"];
  for (const size of ["a3", "a6", "9x7in"])
    assert.match(rulesBroken(book, ...roomy, `--papersize=${size}`).join(), /KDP takes 4 to 8.5 by 6 to 11.69 in/);
  assert.match(rulesBroken(book, ...roomy, "--papersize=a3", "--format=cover").join(), /KDP takes 4 to/);
  for (const size of ["a4", "letter", "4x6in"])
    assert.deepEqual(rulesBroken(book, ...roomy, `--papersize=${size}`), []);
  assert.match(rulesBroken(book, "--printer=lulu", "--papersize=a3").join(), /Lulu takes/);
});

test("KDP's most pages, and its spine, follow from the size, the paper and the ink", () => {
  const book = bookOf(790);
  const kdp = (...flags) =>
    rulesBroken(book, "--printer=kdp", ...flags)
      .join()
      .match(/binds at \w+ \d+/)?.[0];
  assert.deepEqual(
    [kdp(), kdp("--papersize=a4"), kdp("--papersize=a4", "--paper=cream"), kdp("--colour=standard")],
    [undefined, "binds at most 780", "binds at most 730", "binds at most 600"],
  );
  const thin = bookOf(70);
  assert.deepEqual(rulesBroken(thin, "--printer=kdp", "--colour=standard"), [
    "the book has 70 pages, and KDP binds at least 72",
  ]);
  assert.deepEqual(rulesBroken(thin, "--printer=kdp", "--colour", "--paper=cream"), [
    "KDP prints colour only on white paper",
  ]);
  for (const [colour, leaf] of [
    ["standard", 0.002252],
    ["true", 0.002347],
  ]) {
    rulesBroken(thin, "--printer=kdp", "--format=cover", "--papersize=6x9in", `--colour=${colour}`);
    assert.equal(new Pdf(thin, "book.pdf").pages[0].width.toFixed(1), (72 * (12.25 + 70 * leaf)).toFixed(1));
  }
});

test("Lulu's inside margin grows with the pages, and a warning names the margins that leave room for it", () => {
  for (const [pages, inches] of [
    [60, 0.5],
    [62, 0.625],
    [152, 1],
    [400, 1.125],
    [602, 1.25],
  ]) {
    const book = bookOf(pages);
    assert.deepEqual(rulesBroken(book, "--printer=lulu", "--geometry=inner=.5in,outer=1.25in"), []);
    const words = book.tool("pdftotext", ["-bbox", "-f", "5", "-l", "5", "book.pdf", "-"]);
    assert.equal(Math.round(words.match(/xMin="([\d.]+)".*>Word/)[1]), 72 * (0.125 + inches));
  }
  const book = bookOf(210);
  assert.match(
    book.run(["book.md", "-o", "book.pdf", "--printer=lulu"]).stderr,
    /set margin-inside to 1in and margin-outside to 0.5in/,
  );
  assert.deepEqual(rulesBroken(book, "--printer=lulu", "--margin-inside=1in", "--margin-outside=0.5in"), []);
});
