// The look of the paperback and its matter, the tags, and the fonts.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { launch } from "../support/browser.mjs";
import { assertValidEpub } from "../support/epub.mjs";
import { diceSample } from "../support/games.mjs";
import { missingWords, Pdf } from "../support/pdf.mjs";
import { Folder, root, sample, textOf } from "../support/tabook.mjs";

const specimen = fs.readFileSync(path.join(root, "tests/data/paperback.md"), "utf8");
const fontFile = (pattern) => new Folder().tool("fc-match", ["-f", "%{file}", pattern]);
function printed(source, ...flags) {
  const folder = new Folder({ "book.md": source });
  const report = folder.report("book.md", "-o", "book.pdf", ...flags);
  return Object.assign(new Pdf(folder, "book.pdf"), { report });
}

for (const [design, font] of [
  ["classic", "Gentium"],
  ["antique", "Vollkorn"],
  ["modern", "Lato-Black"],
]) {
  test(`${design}: the specimen has its matter in order, in its own type`, () => {
    const pdf = printed(specimen, `--design=${design}`);
    assert.deepEqual(pdf.report.codes, []);
    pdf.folder.tool("qpdf", ["--check", "book.pdf"]);
    assert.match(pdf.folder.tool("pdffonts", ["book.pdf"]), new RegExp(font));
    const title = pdf.pageOf("Pencil");
    assert.deepEqual(
      ["Made", "tide", "Contents"].map((word) => pdf.pageOf(word) - title),
      [1, 2, 4],
    );
    const text = pdf.text("-layout").replace(/ +/g, " ");
    assert.match(text, /2026\.\s+No part of this specimen is worth copying\.\s+ISBN 978-0-306-40615-7/);
    assert.match(text, /The salt goes down,\n ?the sea comes up,/);
    assert.match(text, /• climbing/);
    const rules = pdf.pageOf("1,234");
    assert.equal(pdf.pageOf("punctuation"), rules);
    assert.match(text, new RegExp(`How to read page ${rules}\\n[^]*how\\s+to\\s+read\\s+\\(page\\s${rules}\\)`));
  });

  test(`${design}: the sample keeps every word and its margins, and is alike in Poppler and MuPDF`, () => {
    const folder = new Folder();
    for (const name of ["book.pdf", "book.html"]) folder.build(sample, "-o", name, `--design=${design}`);
    const pdf = new Pdf(folder, "book.pdf");
    assert.deepEqual(missingWords(textOf(folder.read("book.html")), pdf.text("-raw")), []);
    for (const box of pdf.ink().slice(1).filter(Boolean))
      assert.ok(box.left > 40 && box.right < 380 && box.bottom < 562);
    const numbers = pdf.links().filter((link) => /^\d+\W*$/.test(link.text));
    assert.ok(numbers.length > 0);
    for (const { text, lands } of numbers) assert.equal(lands, text.match(/\d+/)[0]);
    assertRendersAlike(folder, [1, 9, 12]);
  });
}

/** Blurred, as the two smooth their edges in different ways. Another page must not pass for the same. */
function assertRendersAlike(folder, pages) {
  for (const page of pages.map(String)) {
    folder.tool("pdftoppm", ["-r", "100", "-f", page, "-l", page, "-singlefile", "book.pdf", `poppler${page}`]);
    folder.tool("mutool", ["draw", "-q", "-r", "100", "-o", `mupdf${page}.ppm`, "book.pdf", page]);
  }
  const distance = (a, b) =>
    Number(
      folder.tool("convert", [
        `poppler${a}.ppm`,
        `mupdf${b}.ppm`,
        "-blur",
        "0x2",
        "-compose",
        "difference",
        "-composite",
        "-format",
        "%[fx:mean]",
        "info:",
      ]),
    );
  pages.forEach((page, i) => assert.ok(distance(page, page) < distance(page, pages.at(i - 1)) / 2, `page ${page}`));
}

test("the dice sample's cover and plates are alike in Poppler and MuPDF, and stay lines", () => {
  const folder = new Folder();
  folder.build(diceSample, "--strict", "-o", "book.pdf");
  assertRendersAlike(folder, [1, 12, 13]);
  assert.equal(folder.tool("pdfimages", ["-list", "book.pdf"]).trim().split("\n").length, 2);
});

test("the screen's PDF is tagged in the order of reading, with its languages and descriptions", () => {
  const folder = new Folder({ "book.md": `${specimen}\n![A grey square](a.png)\n\n![](a.png)\n` });
  folder.tool("convert", ["-size", "9x9", "xc:grey", "a.png"]);
  const { diagnostics } = folder.report("book.md", "-o", "book.pdf");
  assert.deepEqual(
    diagnostics.map(({ code }) => code),
    ["no-description"],
  );
  assert.match(folder.tool("pdfinfo", ["book.pdf"]), /Tagged: +yes/);
  const tree = folder.tool("pdfinfo", ["-struct-text", "book.pdf"]).replace(/\s+/g, " ");
  assert.match(tree, /^Document Sect H1 \(block\) "The Salt Stair"/);
  assert.match(tree, /TR TD P \(block\) "high" TD TR/);
  assert.match(tree, /LI \(block\) Lbl \(block\) "•" LBody \(block\) P \(block\) "climbing"/);
  assert.match(tree, /Link \(inline\) (Object \d+ 0 )?"down \(turn to 3\)"/);
  assert.doesNotMatch(tree, /"page \d+" Sect H1 \(block\) "\d/);
  assert.match(
    new Pdf(folder, "book.pdf").source(),
    /\/Lang \(fr\)[^]*\/Alt \(A grey square\)|\/Alt \(A grey square\)[^]*\/Lang \(fr\)/,
  );
});

test("a font beside the book goes into every edition, with its bold", () => {
  const folder = new Folder({
    "book.md": specimen.replace("contents: true", "mainfont: type/Own-Regular.ttf\nornament: o.svg\ndropcaps: true"),
    "type/Own-Regular.ttf": fs.readFileSync(fontFile("Lato")),
    "o.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 3"><circle r="2"/></svg>',
  });
  assert.match(folder.report("book.md", "-o", "a.pdf").diagnostics[0].message, /has no bold/);
  folder.write("type/Own-Bold.ttf", fs.readFileSync(fontFile("Lato:bold")));
  folder.build("book.md", "--strict", "--format=all");
  assert.match(folder.tool("pdffonts", ["book.pdf"]), /Lato-Bold /);
  assert.equal(folder.read("book.html").match(/@font-face/g).length, 2);
  for (const names of [folder.list("book-site"), Object.keys(folder.unzip("book.epub"))])
    assert.equal(names.filter((name) => name.endsWith(".ttf")).length, 2);
  assert.match(folder.unzip("book.epub")["EPUB/package.opf"], /urn:isbn:9781402894626[^]*>ill<[^]*>trl</);
  assertValidEpub(folder, "book.epub");
});

test("a browser shows the book's own font and ornament in the site, the EPUB and the printable HTML", async (t) => {
  const folder = new Folder({
    "book.md": "---\nmainfont: Own.ttf\nornament: o.svg\n---\n# a {.ending}\n\nBefore.\n\n* * *\n\nAfter.\n",
    "Own.ttf": fs.readFileSync(fontFile("Lato")),
    "o.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="4" height="3"><circle r="2"/></svg>',
  });
  folder.build("book.md", "--format=all");
  folder.tool("unzip", ["-q", "book.epub", "-d", "epub"]);
  const pages = Object.entries(folder.tree()).filter(([name, text]) => /html$/.test(name) && text.includes("Before."));
  assert.equal(pages.length, 3);
  const browser = await launch();
  t.after(() => browser.close());
  const page = await browser.newPage();
  for (const [name] of pages) {
    await page.goto(`file://${folder.at(name)}`);
    const shown = await page.evaluate(async () => {
      const picture = new Image();
      picture.src = getComputedStyle(document.querySelector("hr")).backgroundImage.slice(5, -2);
      await picture.decode();
      const faces = await document.fonts.load(`1em ${getComputedStyle(document.body).fontFamily}`);
      return { ornament: picture.naturalWidth, faces: faces.map((face) => face.status) };
    });
    assert.deepEqual(shown, { ornament: 4, faces: ["loaded"] }, name);
  }
});

test("on a narrow page of an EPUB, drop caps have the headings' font and the riddles' table keeps its numbers whole", async (t) => {
  const folder = new Folder();
  folder.build(sample, "-o", "book.epub", "--dropcaps", "--headingfont=Lato");
  folder.tool("unzip", ["-q", "book.epub", "-d", "epub"]);
  const browser = await launch();
  t.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 300, height: 500 } });
  const first = async (name) => {
    const [file] = Object.entries(folder.tree()).find(([, text]) => text.includes(`class="${name}"`));
    await page.goto(`file://${folder.at(file)}`);
    return page.locator(`.${name}`).first();
  };
  const opening = await first("opening");
  assert.match(await opening.evaluate((node) => getComputedStyle(node, "::first-letter").fontFamily), /^"?Lato/);
  const rows = await (
    await first("letters")
  )
    .locator("tr")
    .evaluateAll((all) => all.map((row) => row.getBoundingClientRect().toJSON()));
  for (const { height, right } of rows) assert.ok(height < 1.5 * rows[0].height && right <= 300, JSON.stringify(rows));
});

test("a built-in class that is nearly spelt right draws a note, and an author's own does not", () => {
  const body = ["stat", "Box", "verses", "right", "state"].map((name) => `::: ${name}\nText.\n:::\n`).join("\n");
  const folder = new Folder({ "book.md": `# a {.ending}\n\n${body}` });
  assert.deepEqual(
    folder.report("check", "book.md").diagnostics.map(({ hint }) => hint),
    ["stats", "box", "verse"].map((name) => `did you mean ${name}?`),
  );
});

test("a font that is damaged or may not be embedded, and a mistyped ISBN, are errors that leave the old file", () => {
  const locked = fs.readFileSync(fontFile("Lato"));
  locked.writeUInt16BE(2, locked.readUInt32BE(locked.indexOf("OS/2") + 8) + 8);
  for (const [setting, said] of [
    ["headingfont: bad.otf", /"bad.otf" is no TrueType or OpenType font/],
    ["numberfont: locked.ttf", /"locked.ttf" may not be embedded/],
    ["isbn: 978-0-306-40615-8", /as it was issued, .* it would be 7/],
  ]) {
    const folder = new Folder({
      "book.md": `---\n${setting}\n---\n# a\n`,
      "bad.otf": "OTTO",
      "locked.ttf": locked,
      "book.pdf": "old",
    });
    const { status, stderr } = folder.run(["book.md", "-o", "book.pdf"]);
    assert.deepEqual([status, folder.read("book.pdf")], [1, "old"]);
    assert.match(stderr, said);
  }
});

test("a book that had these keys for its own ends still builds", () => {
  const { report } = printed("---\ndraft: true\nisbn: to come\npaper: a4\ndesign: mine\n---\n# a\n");
  assert.deepEqual(report.codes, Array(4).fill("unknown-setting"));
});

test("a list's marker never lies on its text, however narrow the column", () => {
  const levels = [0, 1, 2, 3, 4].map((depth) => `${"   ".repeat(depth)}1. level`).join("\n");
  const { pages } = printed(`# a\n\n${levels}\n`, "--papersize=a6", "--columns=2");
  const lines = pages.flatMap((page) => page.lines).filter(({ text }) => text.includes("level"));
  assert.deepEqual(
    lines.map(({ text }) => text),
    Array(5).fill("1. level"),
  );
  for (const { words } of lines) assert.ok(words[0].xMax < words[1].xMin);
});

test("French keeps its quotation marks with their words, and divides a word after an apostrophe", () => {
  const speech = Array.from({ length: 40 }, (_, i) => `${"Oh ".repeat(i % 7)}il crie : « l'extraordinaire ! »`).join(
    " ",
  );
  const pdf = printed(`---\nlang: fr\n---\n# a\n\n${speech}\n`, "--papersize=a6");
  assert.doesNotMatch(pdf.text("-layout"), /«$|^ *[»!:]/m);
  assert.match(pdf.text("-layout"), /l’ex\w*-$/m);
  assert.doesNotMatch(pdf.folder.build("book.md", "-f", "markdown"), /« | »/);
  assert.ok(!printed("---\nlang: no\n---\n# a\n").report.codes.includes("missing-hyphenation"));
});
