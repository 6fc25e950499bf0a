// Plates and fillers; each printer's interior and cover; the booklet; drafts and free samples.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { assertValidEpub } from "../support/epub.mjs";
import { diceSample } from "../support/games.mjs";
import { Pdf } from "../support/pdf.mjs";
import { prose } from "../support/prose.mjs";
import { seeded } from "../support/books.mjs";
import { Folder, sample, textOf } from "../support/tabook.mjs";

const below = seeded(5);
const sections = Array.from({ length: 90 }, (_, i) => {
  const plate = i % 10 === 0 ? `![Plate](plate${i}.png){.plate}\n\n` : "";
  return `# s${i}\n\nQ${i}A ${prose(below, 40 + below(160))} Q${i}Z\n\n${plate}${i < 89 ? `[s${i + 1}]` : ""}\n`;
});
const folder = new Folder({
  "book.md": `---\ntitle: Plates\nauthor: Nobody\npapersize: 6x9in\n---\n${sections.join("\n")}`,
});
// Each plate is known by its width.
for (let i = 0; i < 90; i += 10)
  folder.tool("convert", ["-size", `${200 + i / 10}x300`, "gradient:#c02040-#000820", `plate${i}.png`]);
const rows = (text) =>
  text
    .trim()
    .split("\n")
    .slice(2)
    .map((line) => line.trim().split(/ +/));
const picturesIn = (name) =>
  rows(folder.tool("pdfimages", ["-list", name])).map(([page, , , width, , colour]) => ({
    page: Number(page),
    width: Number(width),
    colour,
  }));
const boxesOf = (name, page) =>
  folder.tool("pdfinfo", ["-box", "-f", `${page}`, "-l", `${page}`, name]).replace(/ +/g, " ");

for (const flags of [[], ["--columns=2"]])
  test(`each plate faces its section, before and after tuning away the spoilers [${flags}]`, () => {
    for (const tuned of [false, true]) {
      if (tuned) folder.build("tune", "--write", "--lock=tuned.lock", "--no-lock", "book.md", ...flags);
      const { print } = folder.report("book.md", "-o", "book.pdf", ...flags, ...(tuned ? ["--lock=tuned.lock"] : []));
      const pdf = new Pdf(folder, "book.pdf");
      assert.equal(print.pages, pdf.pages.length);
      assert.equal(picturesIn("book.pdf").length, 9);
      for (const { page, width } of picturesIn("book.pdf")) {
        const [first, last] = ["A", "Z"].map((end) => pdf.pageOf(`Q${10 * (width - 200)}${end}`));
        const opposite = page + (page % 2 ? -1 : 1);
        assert.ok(first <= opposite && opposite <= last + 2, `the plate on page ${page}, for ${first} to ${last}`);
        assert.deepEqual(pdf.pages[page - 1].words, []);
      }
      if (tuned) assert.equal(print.spoilers, 0);
    }
  });

test("a section's first plate faces it, although it has a second", () => {
  for (const lead of ["", "\\newpage\n\nMore."]) {
    const plates = "![One](plate0.png){.plate}\n\n![Two](plate10.png){.plate}";
    folder.write("two.md", `# a\n\n[b]\n\n${lead}\n\n# b {.ending}\n\nBefore\n\n${plates}\n\nAfter\n`);
    folder.build("two.md", "-o", "two.pdf", "--papersize=6x9in");
    const pdf = new Pdf(folder, "two.pdf");
    assert.deepEqual(
      [pdf.pageOf("Before"), ...picturesIn("two.pdf").map(({ page }) => page), pdf.pageOf("After")],
      [4, 5, 6, 7],
    );
  }
});

test("fillers stand below the text, and move no line", () => {
  fs.mkdirSync(folder.at("art"));
  folder.tool("convert", ["-size", "150x150", "xc:black", "art/dot.png"]);
  folder.build("book.md", "-o", "plain.pdf");
  folder.build("book.md", "-o", "filled.pdf", "--fillers=art");
  const [plain, filled] = ["plain.pdf", "filled.pdf"].map((name) => new Pdf(folder, name));
  assert.deepEqual(filled.pages, plain.pages);
  assert.ok(picturesIn("filled.pdf").some(({ width }) => width === 150));
});

test("KDP: no bleed at the spine, no metadata, no thin line, and grey", () => {
  const { codes } = folder.report("book.md", "-o", "kdp.pdf", "--printer=kdp", "--numberstyle=flanked");
  assert.deepEqual(new Set(codes), new Set(["low-resolution"]));
  assert.match(boxesOf("kdp.pdf", 1), /MediaBox: 0.00 0.00 441.00 666.00[^]*TrimBox: 0.00 9.00 432.00 657.00/);
  assert.match(boxesOf("kdp.pdf", 2), /TrimBox: 9.00 9.00 441.00 657.00/);
  assert.doesNotMatch(boxesOf("kdp.pdf", 1), /Title|Author|Creat/);
  const pdf = new Pdf(folder, "kdp.pdf");
  assert.equal(Math.min(...[...pdf.source().matchAll(/ ([\d.]+) re f/g)].map(([, height]) => Number(height))), 0.75);
  assert.ok(picturesIn("kdp.pdf").every(({ colour }) => colour === "gray"));
  assert.deepEqual(pdf.ink()[picturesIn("kdp.pdf")[0].page - 1], { left: 0, top: 0, right: 441, bottom: 666 });
});

test("IngramSpark and DriveThruRPG: PDF/X in CMYK within the limit on ink, and whole signatures", () => {
  for (const [printer, multiple] of [
    ["ingram", 2],
    ["drivethru", 6],
  ]) {
    const { print } = folder.report("book.md", "-o", "x.pdf", `--printer=${printer}`, "--colour");
    assert.equal(print.pages % multiple, 0);
    assert.match(folder.tool("pdfinfo", ["x.pdf"]), /PDF version: +1.3[^]*PDF\/X-1/);
    const pdf = new Pdf(folder, "x.pdf");
    assert.doesNotMatch(pdf.source(), /DeviceRGB| rg$/m);
    const [{ object }] = pdf.json().pages[0].images;
    const inks = folder.tool("qpdf", [`--show-object=${parseInt(object)}`, "--filtered-stream-data", "x.pdf"], {
      encoding: "buffer",
    });
    const totals = Array.from({ length: inks.length / 4 }, (_, i) =>
      inks.subarray(4 * i, 4 * i + 4).reduce((a, b) => a + b),
    );
    const most = totals.reduce((a, b) => Math.max(a, b)) / 255;
    assert.ok(most > 2.3 && most <= 2.4, `${most}`);
  }
});

test("the cover has the spine of its pages, and a barcode that a reader reads", () => {
  const flags = ["-f", "cover", "--printer=kdp", "--paper=cream", "--section-pages", "book.md"];
  const { cover } = folder.report(...flags, "--isbn=0-306-40615-2");
  assert.equal(cover.pages, folder.report("-o", "inside.pdf", "--isbn=0-306-40615-2", ...flags.slice(2)).print.pages);
  const pdf = new Pdf(folder, "book-cover.pdf");
  assert.deepEqual(
    [pdf.pages[0].width.toFixed(2), pdf.pages[0].height],
    [(72 * (12.25 + 0.0025 * cover.pages)).toFixed(2), 666],
  );
  assert.equal(
    pdf.pages[0].words.filter(
      ({ text, xMin, xMax }) => text === "Plates" && xMin > 441 && xMax < pdf.pages[0].width - 441,
    ).length,
    1,
  );
  folder.tool("pdftoppm", ["-r", "200", "-png", "-singlefile", "book-cover.pdf", "cover"]);
  assert.equal(folder.tool("zbarimg", ["-q", "--raw", "--nodbus", "cover.png"]), "9780306406157\n");

  folder.tool("convert", ["-size", "90x60", "xc:red", "wide.png"]);
  const wide = folder.report(...flags, "--cover=wide.png");
  assert.deepEqual(wide.codes.sort(), ["low-resolution", "wrong-shape"]);
  for (const { hint } of wide.diagnostics) assert.match(hint, /pixels( wide)?$/);
  const thin = new Folder({ "book.md": "# a\n" }).report("-f", "cover", "--printer=lulu", "book.md");
  assert.match(thin.diagnostics.map(({ message }) => message).join(), /Lulu binds at least 32/);
});

for (const lang of ["en", "he"])
  test(`folded, a booklet's pages are in order (${lang})`, () => {
    const book = new Folder({
      "book.md": `# a\n\n${[3, 4, 5, 6, 7, 8, 9].map((page) => `P${page}`).join("\n\n\\newpage\n\n")}\n`,
    });
    book.build("book.md", "-o", "book.pdf", "--booklet", `--lang=${lang}`);
    const sides = new Pdf(book, "book.pdf").pages.map(({ words, width }) => {
      const halves = [false, true].map(
        (right) => words.find(({ text, xMin }) => /^P\d/.test(text) && xMin > width / 2 === right)?.text ?? "-",
      );
      return lang === "he" ? halves.reverse() : halves;
    });
    // The outer leaves come first. Going in, the front of a leaf shows its right half and its back its left; and so out again.
    const inwards = sides.map((halves, i) => halves[1 - (i % 2)]);
    const outwards = sides.map((halves, i) => halves[i % 2]).reverse();
    assert.equal([...inwards, ...outwards].join(" "), "- - P3 P4 P5 P6 P7 P8 P9 - - -");
  });

test("a draft marks every page of every edition, and shows no answers", () => {
  const drafts = new Folder();
  drafts.build(sample, "--format=all", "--draft=Playtest <3>");
  const pages = Object.entries({ ...drafts.tree("lantern-site"), ...drafts.unzip("lantern.epub") }).filter(
    ([name, html]) => /html$/.test(name) && !html.includes('data-kind="relay"'),
  );
  const unmarked = pages.filter(
    ([name, html]) => /<main>|xhtml|^404/.test(name + html) && !textOf(html).includes("Playtest <3>"),
  );
  assert.deepEqual(
    unmarked.map(([name]) => name),
    [],
  );
  const pdf = new Pdf(drafts, "lantern.pdf");
  assert.ok(pdf.pages.every(({ lines }) => lines.some(({ text }) => text.includes("Playtest <3>"))));
  assert.doesNotMatch(pdf.text(), /only its bed/);
});

test("a free sample keeps its numbers, ends in one section, and holds nothing else of the book", () => {
  const numbersIn = (...flags) =>
    Object.fromEntries(
      JSON.parse(folder.build("graph", "-f", "json", diceSample, ...flags)).sections.map(({ name, number }) => [
        name,
        number,
      ]),
    );
  const [whole, part] = [numbersIn(), numbersIn("--demo-until=hill")];
  const { "end-of-the-sample": closing, ...kept } = part;
  assert.equal(closing, whole.hill);
  for (const [name, number] of Object.entries(kept)) assert.equal(number, whole[name]);
  assert.ok(kept.leavings);
  for (const name of ["porch", "crow"]) assert.ok(whole[name] && !kept[name], name);

  const demo = new Folder();
  demo.build(diceSample, "--format=all", "--strict", "--demo-until=hill");
  assertValidEpub(demo, "mornings-sample.epub");
  const files = [
    ...Object.values(demo.tree("mornings-sample-site")),
    ...Object.values(demo.unzip("mornings-sample.epub")),
    demo.read("mornings-sample.html"),
    new Pdf(demo, "mornings-sample.pdf").text(),
  ].join();
  demo.build(diceSample, "-o", "whole/");
  const wholeSite = Object.values(demo.tree("whole")).join();
  for (const secret of ["Porter", "cloakroom", "ferryman", "crowned with candles", "M226 250h148"]) {
    assert.ok(wholeSite.includes(secret), `the whole book has no "${secret}"`);
    assert.ok(!files.includes(secret), secret);
  }
  assert.match(files, /Here the sample ends/);
  assert.deepEqual(demo.report("check", diceSample, "--demo-until=hil").codes, ["bad-setting"]);
  assert.deepEqual(demo.report("check", diceSample, "--demo-until=wood").codes, ["open-demo"]);
});

test("a plate of the size that the hint names is sharp at every printer", () => {
  const book = new Folder({ "book.md": "# a {.ending}\n\n![Red](a.png){.plate}\n" });
  book.tool("convert", ["-size", "90x60", "xc:red", "a.png"]);
  const [{ hint }] = book.report("book.md", "-o", "a.pdf").diagnostics;
  assert.match(hint, /1824 by 2556 pixels/);
  book.tool("convert", ["-size", "1824x2556", "xc:red", "a.png"]);
  for (const printer of ["kdp", "lulu", "ingram", "drivethru"])
    assert.deepEqual(
      book.report("book.md", "-o", "a.pdf", `--printer=${printer}`).codes,
      ["press-rule"],
      "too few pages",
    );
});

test("a long description is set flush, and one that is too long is told by how much", () => {
  const book = new Folder({ "book.md": "# a {.ending}\n" });
  const flags = (count) => ["book.md", "-f", "cover", `--description=${"Up the long stair. ".repeat(count)}`];
  book.run(flags(25));
  const { words, width } = new Pdf(book, "book-cover.pdf").pages[0];
  const back = words.filter(({ text, xMin }) => text !== "book" && xMin < width / 2);
  const edge = Math.min(...back.map(({ xMin }) => xMin));
  assert.equal(back.filter(({ xMin }) => xMin - edge < 0.1).length, new Set(back.map(({ yMax }) => yMax)).size);
  assert.match(book.run([...flags(400), "--strict"]).stderr, /shorten it by about \d\d%[^]*nothing was written/);
});

test("a way round the cut that gives most of the book away draws a warning, with no victory marked", () => {
  const rest = [1, 2, 3, 4, 5].map((at) => `# s${at}\n\n[s${at + 1}]\n`).join("\n");
  const book = new Folder({ "book.md": `# gate\n\n[door] or [s1]\n\n# door\n\n[s1]\n\n${rest}\n# s6 {.ending}\n` });
  const said = (cut) =>
    book.report("check", "book.md", `--demo-until=${cut}`).diagnostics.map(({ message }) => message);
  assert.deepEqual(said("door"), ["the sample holds 7 of the book's 8 sections"]);
  assert.deepEqual(said("s6"), []);
  assert.doesNotMatch(book.run(["book.md", "-o", "a.pdf", "--demo-until=s6"]).stderr, /tune/);
});
