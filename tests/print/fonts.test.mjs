// What a font's maker allows; variable fonts and collections; and a character that no font has.
import assert from "node:assert/strict";
import test from "node:test";
import { launch } from "../support/browser.mjs";
import { collectionFile, fontFile, installedFont, withFsType, withWeights } from "../support/fonts.mjs";
import { Pdf } from "../support/pdf.mjs";
import { Folder } from "../support/tabook.mjs";

const lato = installedFont("Lato");
const story = "# a {.ending}\n\nPlain, **bold** and *slanted*.\n";
const fontsIn = (folder) =>
  [...folder.tool("pdffonts", ["book.pdf"]).matchAll(/^\w+\+(\S+)/gm)].map(([, name]) => name);

test("an installed font that may not be embedded is refused by name, and never stands in for another", () => {
  const folder = new Folder({
    "book.md": story,
    "type/free.ttf": fontFile(installedFont("DejaVu Sans")),
    "type/locked.ttf": fontFile(withFsType(lato, 2)),
  });
  folder.write(
    "fonts.conf",
    `<fontconfig><dir>${folder.at("type")}</dir><cachedir>${folder.at("cache")}</cachedir></fontconfig>`,
  );
  const env = { ...process.env, FONTCONFIG_FILE: folder.at("fonts.conf") };
  const print = (font) => folder.run(["book.md", "-o", "book.pdf", `--mainfont=${font}`], { env });
  const { status, stderr } = print("Lato");
  assert.match(stderr, /error: the font "Lato" may not be embedded/);
  assert.deepEqual([status, folder.list().includes("book.pdf")], [1, false]);

  folder.write("type/free.ttf", fontFile(withFsType(installedFont("DejaVu Sans"), 2)));
  folder.write("type/locked.ttf", fontFile(withFsType(lato, 4)));
  assert.match(print("Absent").stderr, /Lato stands in/);
  assert.deepEqual(fontsIn(folder), ["Lato-Regular"]);
});

test("a file that is marked for print alone goes into the PDF, and draws a warning wherever it is published whole", () => {
  const folder = new Folder({ "book.md": story, "Own.ttf": fontFile(withFsType(lato, 4)) });
  const codes = (output) => folder.report("book.md", "-o", output, "--headingfont=Own.ttf").codes;
  assert.deepEqual(codes("book.pdf"), []);
  for (const output of ["site/", "book.epub", "book.html"]) assert.deepEqual(codes(output), ["font-licence"], output);
  folder.write("Own.ttf", fontFile(withFsType(lato, 8)));
  assert.deepEqual(codes("site/"), []);
});

test("a variable font gives its regular and its bold on paper, and a browser is told its weights", async (t) => {
  const folder = new Folder({
    "book.md":
      "---\nmargin: 20pt\nfontsize: 20pt\n---\n# a {.ending}\n\nOne.\n\n\\newpage\n\nI\n\n\\newpage\n\n**I**\n",
    "Fixed.ttf": fontFile(lato),
    "Own[wght].ttf": fontFile(withWeights(lato)),
  });
  const tops = () =>
    new Pdf(folder, "book.pdf")
      .ink()
      .slice(3, 5)
      .map(({ top }) => top);
  folder.build("book.md", "-o", "book.pdf", "--mainfont=Fixed.ttf");
  const fixed = tops();
  folder.build("book.md", "--format=all", "--strict", "--mainfont=Own[wght].ttf");
  assert.deepEqual(
    tops().map((top, i) => fixed[i] - top),
    [6, 12],
  );

  const browser = await launch();
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`file://${folder.at("book-site/index.html")}`);
  const faces = await page.evaluate(async () => {
    const bold = await document.fonts.load(`bold 1em ${getComputedStyle(document.body).fontFamily}`);
    return bold.map(({ weight, status }) => [weight, status]);
  });
  assert.deepEqual(faces, [["100 900", "loaded"]]);

  folder.write("Own-Italic[wght].ttf", fontFile(withWeights(installedFont("Lato:italic"))));
  folder.write("book.md", story);
  folder.build("book.md", "-o", "book.pdf", "--strict", "--mainfont=Own[wght].ttf");
  assert.ok(fontsIn(folder).includes("Lato-Italic"));
});

test("a collection gives its first family's styles, each as a font of its own", () => {
  const fonts = ["Lato:bold", "DejaVu Sans:italic", "Lato", "Lato:italic"].map(installedFont);
  const folder = new Folder({ "book.md": story, "Own.ttc": collectionFile(fonts), "Lone.ttc": fontFile(lato) });
  folder.build("book.md", "--format=all", "--strict", "--mainfont=Own.ttc", "--monofont=Lone.ttc");
  assert.deepEqual(fontsIn(folder).sort(), ["Lato-Bold", "Lato-Italic", "Lato-Regular"]);
  const types = folder.unzip("book.epub")["EPUB/package.opf"].match(/\.tt.".*?media-type="[^"]*/g);
  assert.deepEqual(types, Array(4).fill('.ttf" media-type="font/ttf'));
  const published = folder.list("book-site").filter((name) => /\.tt.$/.test(name));
  assert.deepEqual(
    published.map((name) => folder.tool("fc-scan", ["-f", "%{postscriptname}", `book-site/${name}`])).sort(),
    ["Lato-Bold", "Lato-Italic", "Lato-Regular", "Lato-Regular"],
  );

  folder.write("Own.ttc", collectionFile([lato, withFsType(fonts[0], 2)]));
  assert.match(folder.run(["check", "book.md", "--mainfont=Own.ttc"]).stderr, /\(bold\)" may not be embedded/);
  folder.write("Own.ttc", "ttcf");
  assert.deepEqual(folder.report("check", "book.md", "--mainfont=Own.ttc").codes, ["bad-font"]);
});

test("a PDF claims PDF/UA only if every character has a glyph, and its lists say how they are marked", () => {
  for (const [sign, codes, claims] of [
    ["x", [], true],
    ["\u{10FFF0}", ["missing-glyph"], false],
  ]) {
    const folder = new Folder({ "book.md": `---\ntitle: Signs\n---\n# a {.ending}\n\n1. ${sign}\n   - inner\n` });
    assert.deepEqual(folder.report("book.md", "-o", "book.pdf").codes, codes);
    assert.equal(folder.tool("pdfinfo", ["-meta", "book.pdf"]).includes("pdfuaid"), claims);
    assert.match(folder.tool("pdfinfo", ["book.pdf"]), /Title: +Signs[^]*Tagged: +yes/);
    assert.match(folder.tool("pdfinfo", ["-struct", "book.pdf"]), /ListNumbering \/Decimal[^]*ListNumbering \/Disc/);
  }
});
