// The PDF, read back by poppler and qpdf.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { fullBook, keptWords } from "../support/books.mjs";
import { diceSample } from "../support/games.mjs";
import { missingWords, Pdf } from "../support/pdf.mjs";
import { markedBook } from "../support/story.mjs";
import { Folder, root, sample, textOf } from "../support/tabook.mjs";

const specimen = path.join(root, "tests/data/blocks.md");
const story = markedBook(3, 60).text;
const near = (a, b) => assert.ok(Math.abs(a - b) < 1, `${a} is not ${b}`);
const oneSection = (body, settings = "") => `---\ntitle: T\n${settings}\n---\n# a {.ending}\n\n${body}\n`;

function print(text, ...flags) {
  const folder = typeof text === "string" ? new Folder({ "book.md": text }) : text;
  folder.build("book.md", "-o", "book.pdf", ...flags);
  return new Pdf(folder, "book.pdf");
}

/** The lines of a page, without its running head and its number. */
const bodyOf = (page) => page.lines.slice(1, -1);

/** The text from the first page of the story on, without running heads and page numbers. */
const storyOf = (pdf) =>
  pdf.pages
    .slice(2)
    .flatMap(bodyOf)
    .map((line) => line.text)
    .join("\n");

function assertInkWithin(pdf, side) {
  for (const [i, box] of pdf.ink().entries()) {
    const { width, height } = pdf.pages[i];
    const clear = !box || Math.min(box.left, width - box.right, box.top + 24, height - box.bottom + 24) >= side - 2;
    assert.ok(clear, `page ${i + 1}: ${JSON.stringify(box)}`);
  }
}

const marked = print(story);

for (const book of [sample, specimen])
  test(`${path.basename(book)} is sound, has its fonts, and is the same every time`, () => {
    const folder = new Folder();
    folder.build(book, "-o", "a.pdf");
    assert.equal(
      folder.run([book, "-o", "b.pdf"], { env: { ...process.env, TZ: "Asia/Tokyo", LC_ALL: "C" } }).status,
      0,
    );
    assert.ok(folder.read("a.pdf", null).equals(folder.read("b.pdf", null)));
    folder.tool("qpdf", ["--check", "a.pdf"]);
    const fonts = folder.tool("pdffonts", ["a.pdf"]).trim().split("\n").slice(2);
    assert.match(fonts.join(), /GentiumBookPlus/);
    for (const font of fonts) assert.match(font, / yes +yes +yes /);
  });

test("the sample has every word of its HTML, a cover, an outline, and links that land", () => {
  const folder = new Folder();
  folder.build("--format=print", sample);
  const pdf = new Pdf(folder, "lantern.pdf");
  assert.deepEqual(missingWords(textOf(folder.read("lantern.html")), pdf.text("-raw")), []);
  const links = pdf.links().filter((link) => /^\d+\W*$|\(turn to \d+\)/.test(link.text));
  assert.ok(links.length >= 100);
  for (const link of links) assert.equal(link.lands, link.text.match(/(\d+)\W*$/)[1]);
  assert.match(folder.tool("pdfinfo", ["lantern.pdf"]), /^Title: +The Last Lantern$/m);
  assert.ok(pdf.looseShare() < 0.06, `${pdf.looseShare()}`); // its short words and choices leave few places to divide
  assert.equal(pdf.json().outlines[0].title, "How to play");
  assert.equal(pdf.pageOf("supernumerary"), 5); // after the cover, the title page and their backs
});

test("every kind of block and image reaches the page", () => {
  const folder = fullBook(3);
  const pdf = print(folder);
  const unseen = ["kept22", "kept23", "kept24"]; // descriptions of images within a line
  assert.deepEqual(
    keptWords(pdf.text("-raw").replace(/(kept\d\d)\d/g, "$1")), // without the marks of notes
    keptWords(folder.read("book.md")).filter((word) => !unseen.includes(word)),
  );
  assert.equal(folder.tool("pdfimages", ["-list", "book.pdf"]).match(/ image +40 +30 /g).length, 4);
});

test("the specimen keeps its scripts and ligatures, repeats a table's header, and obeys \\newpage", () => {
  const pdf = print(fs.readFileSync(specimen, "utf8"));
  const words = "office shuffled affidavits γρήγορη французских עולם الحارس";
  assert.deepEqual(missingWords(words, pdf.text()), []);
  assert.match(pdf.text(), /你站在门前/);
  const ledger = pdf.pages.filter((page) => page.words.some((word) => word.text === "Fog"));
  assert.ok(ledger.length > 1);
  assert.equal(bodyOf(ledger[1])[0].text, "Day Entry");
  assert.match(bodyOf(pdf.pages[pdf.pageOf("After") - 1])[0].text, /^After the break/);
  assert.ok(pdf.text().indexOf("A footnote stays") < pdf.text().indexOf("Fog"));
});

test("lines are justified, hyphenated to be less often loose, and lose no word", () => {
  const undivided = print(story.replace("title:", "lang: zxx\ntitle:"));
  assert.ok(marked.looseShare() < undivided.looseShare(), `${marked.looseShare()}, ${undivided.looseShare()}`);
  assert.match(storyOf(marked), /[a-z]-\n/);
  assert.deepEqual(missingWords(story.replace(/^---.*?---|^#.*?$|\[s\d+\]/gms, ""), storyOf(marked)), []);
});

test("a number stays with 'turn to', and a heading with two lines", () => {
  assert.doesNotMatch(storyOf(marked), /\bturn( to)?\n(to )?\d/);
  for (const page of marked.pages.slice(2))
    for (const line of bodyOf(page).slice(-2)) assert.doesNotMatch(line.text, /^\d+$/);
});

test("no paragraph leaves one line on a page, or ends with the stub of a word", () => {
  const paragraphs = Array.from({ length: 90 }, (_, i) => `First ${"a wall and ".repeat(14 + (i % 17))}nevertheless.`);
  const pages = print(oneSection(paragraphs.join("\n\n")))
    .pages.slice(2)
    .map(bodyOf);
  assert.ok(pages.some((lines) => !lines[0].text.startsWith("First")));
  for (const lines of pages) {
    assert.doesNotMatch(lines[0].text, /less\.$/);
    assert.doesNotMatch(lines.at(-1).text, /^First/);
    for (const line of lines) assert.doesNotMatch(line.text, /^(er)?(the)?less\.$/);
  }
});

test("running heads give the spread's sections, margins are mirrored, and pages are called pages", () => {
  const { pages } = marked;
  for (let left = 3; left + 1 < pages.length; left += 2) {
    const lines = pages
      .slice(left, left + 2)
      .flatMap(bodyOf)
      .map((line) => line.text);
    const numbers = lines.filter((line) => /^\d+$/.test(line));
    const range = `${numbers[0] - (lines[0] === numbers[0] ? 0 : 1)}–${numbers.at(-1)}`;
    assert.equal(pages[left].lines[0].text, `${range} A Marked Book`);
    assert.equal(pages[left + 1].lines[0].text, `A Marked Book ${range}`);
    assert.equal(pages[left].lines.at(-1).text, `page ${left + 1}`);
    near(pages[left].lines[0].xMin, pages[left + 1].width - pages[left + 1].lines[0].xMax);
  }
});

for (const [flags, width, height] of [
  [[], 419.5, 595.3],
  [["--papersize=a4", "--columns=2"], 595.3, 841.9],
  [["--papersize=letter", "--fontsize=24pt"], 612, 792],
  [["--papersize=100x150mm", "--columns=2", "--linestretch=1.4"], 283.5, 425.2],
])
  test(`ink stays within the margins with [${flags.join(" ")}], and the HTML has the same page`, () => {
    const folder = new Folder();
    folder.build("--format=print", specimen, "--geometry=margin=50pt", ...flags);
    const pdf = new Pdf(folder, "blocks.pdf");
    const [, htmlWidth, htmlHeight] = folder.read("blocks.html").match(/size: ([\d.]+)pt ([\d.]+)pt;\s+margin: 50pt/);
    for (const each of [pdf.pages[0].width, htmlWidth]) near(each, width);
    for (const each of [pdf.pages[0].height, htmlHeight]) near(each, height);
    assertInkWithin(pdf, 50);
  });

test("sections can have a page each, two columns, or no titles", () => {
  const book = "# The Gate {#a}\n\nOne [b].\n\n# b {.ending}\n\nTwo.\n";
  assert.equal(storyOf(print(book)).split("\n").slice(0, 4).join("|"), "1|The Gate|One 2.|2");
  const paged = print(book, "--section-pages", "--titles=false");
  assert.deepEqual([paged.pageOf("One"), paged.pageOf("Two."), paged.pageOf("Gate")], [3, 4, 0]);
  const [left, right] = print(oneSection("Line.\n\n".repeat(60)), "--columns=2").pages[2].lines.find(
    (line) => line.text === "Line. Line.",
  ).words;
  assert.ok(left.xMax < 210 && right.xMin > 210);
});

test("what is too wide or too tall is broken or scaled", () => {
  const row = (cell) => `${`| ${cell} `.repeat(14)}|\n`;
  const blocks = [
    "ж".repeat(300),
    row("Head") + row("-") + row("ψ".repeat(20)),
    `| a |\n|-|\n| ${"tall ".repeat(900)} |`,
    `~~~\n${"ю".repeat(200)}\n~~~`,
    "![Wide](wide.png)\n\n![High](high.png)",
  ];
  const folder = new Folder({ "book.md": oneSection(blocks.join("\n\n")) });
  folder.tool("convert", ["-size", "3000x20", "xc:black", "-write", "wide.png", "-rotate", "90", "high.png"]);
  const pdf = print(folder, "--margin=50pt");
  assertInkWithin(pdf, 50);
  assert.deepEqual(
    [/ж/g, /ψ/g, /tall/g, /ю/g].map((each) => pdf.text().match(each).length),
    [300, 280, 900, 200],
  );
});

test("pictures keep their colours and stand as their EXIF says", () => {
  const folder = new Folder();
  const draw = (...rest) =>
    folder.tool("convert", ["-size", "60x60", "xc:blue", "-fill", "red", "-draw", "rectangle 0,0 30,30", ...rest]);
  for (const name of ["a.png", "a.jpg", "a.gif", "a.webp"]) draw(name);
  draw("-colorspace", "CMYK", "inks.jpg");
  draw("-rotate", "-90", "turned.jpg");
  const jpeg = folder.read("turned.jpg", null);
  const turnRight = Buffer.from("ffe100224578696600004d4d002a00000008000101120003000000010006000000000000", "hex");
  folder.write("turned.jpg", Buffer.concat([jpeg.subarray(0, 2), turnRight, jpeg.subarray(2)]));
  const names = folder.list();
  folder.write("book.md", oneSection(names.map((name) => `\\newpage\n\n![x](${name}){width=100%}`).join("\n\n")));
  print(folder, "--margin=50pt");
  for (const [i, name] of names.entries()) {
    const colourAt = (x, y) => {
      const args = `-f ${i + 4} -l ${i + 4} -r 72 -x ${x} -y ${y} -W 1 -H 1 book.pdf`.split(" ");
      const [red, , blue] = folder.tool("pdftoppm", args, { encoding: "buffer" }).subarray(-3);
      return red > 200 && blue < 60 ? "red" : blue > 200 && red < 60 ? "blue" : "other";
    };
    assert.deepEqual([colourAt(100, 100), colourAt(300, 100), colourAt(100, 320)], ["red", "blue", "blue"], name);
  }
});

test("a right-to-left book is bound on the right, and only its foreign paragraphs and code turn round", () => {
  const body = "Tom עומד ליד השער\n\n***\n\nPlain English\n\n~~~\n1 + 2\n~~~";
  const page = print(oneSection(body, "lang: he"), "--geometry=inner=80pt,outer=40pt").pages[2];
  const word = (text) => page.words.find((each) => each.text === text);
  near(word("Tom").xMax, page.width - 80);
  near(word("Plain").xMin, 40);
  assert.ok(page.lines.some((line) => line.text === "1 + 2"));
});

for (const [lang, sentence] of [
  ["th", "คุณเดินเข้าไปในถ้ำที่มืดมิดและได้ยินเสียงน้ำหยดจากเพดานหิน"],
  ["hi", "आप अंधेरी गुफ़ा में प्रवेश करते हैं और टपकते पानी की आवाज़ सुनते हैं। "],
])
  test(`a script with stacked marks fills its lines, and copies as it was written (${lang})`, () => {
    const pdf = print(oneSection(sentence.repeat(8), `lang: ${lang}`), "--geometry=inner=60pt,outer=60pt");
    assert.ok(pdf.text().replace(/\s/g, "").includes(sentence.replaceAll(" ", "").repeat(8)));
    const { lines, width } = pdf.pages[2];
    const story = lines.filter((line) => /[\p{sc=Thai}\p{sc=Devanagari}]/u.test(line.text));
    assert.ok(story.length > 3);
    for (const line of story.slice(0, -1)) near(line.xMax, width - 60);
  });

test("German is divided by its own patterns, but a title is not divided", () => {
  const word = "Geschwindigkeitsbegrenzungen";
  const pdf = print(oneSection(`${word} `.repeat(30), "lang: de"), `--title=Die ${word}überwachung`);
  const heads = storyOf(pdf).match(/\S+(?=-\n)/g);
  for (const head of heads) assert.match(head, /(Ge|schwin|dig|keits|be|gren|zun)$/);
  assert.equal(pdf.pageOf(`${word}überwachung`), 1);
});

test("a missing font, dictionary or character draws a warning that says what to do", () => {
  const folder = new Folder({ "book.md": oneSection("One\nand \u{10FFFD}.", "mainfont: No Such Face\nlang: kl") });
  const { status, stderr } = folder.run(["book.md", "-o", "book.pdf"]);
  assert.equal(status, 0);
  assert.match(stderr, /book.md:3:\d+: warning: .*"No Such Face" is not installed, so Gentium Book Plus stands in/);
  assert.match(stderr, /Debian has none/);
  assert.match(stderr, /book.md:9:5: warning: no installed font has .*U\+10FFFD/);
});

test("a corrupt image or a page with no room is an error, and the old PDF stays", () => {
  const folder = new Folder({ "book.pdf": "old", "plain.md": oneSection("Text.") });
  const refuses = (code, ...args) => {
    assert.ok(folder.report(...args, "-o", "book.pdf").codes.includes(code), args.join(" "));
    assert.equal(folder.read("book.pdf"), "old");
  };
  refuses("bad-setting", "plain.md", "--margin=7cm");
  for (const name of ["a.png", "a.jpg", "a.gif", "a.webp"]) {
    folder.tool("convert", ["-seed", "1", "-size", "90x90", "plasma:", name]);
    const bytes = folder.read(name, null);
    folder.write(name, bytes.subarray(0, bytes.length * 0.7));
    folder.write("book.md", oneSection(`![x](${name})`));
    refuses("bad-image", "book.md");
  }
});

test("every edition of a book with rules, fonts of several kinds and pictures comes out the same twice", () => {
  const twice = new Folder();
  for (const output of ["one", "two"]) twice.build("-f", "all", "-o", output, diceSample);
  assert.deepEqual(twice.tree("one"), twice.tree("two"));
});
