// Pictures across the columns, and pictures that text flows round, in every edition.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { seeded } from "../support/books.mjs";
import { launch } from "../support/browser.mjs";
import { assertValidEpub } from "../support/epub.mjs";
import { missingWords, Pdf } from "../support/pdf.mjs";
import { prose } from "../support/prose.mjs";
import { markedBook, measure } from "../support/story.mjs";
import { Folder, program } from "../support/tabook.mjs";

const below = seeded(3);
const folder = new Folder();
// Each is known by its width.
folder.tool("convert", ["-size", "300x100", "xc:grey", "map.png"]);
folder.tool("convert", ["-size", "120x150", "xc:grey", "key.png"]);

function printed(source, ...flags) {
  folder.write("a.md", source);
  const report = folder.report("a.md", "-o", "a.pdf", ...flags);
  return Object.assign(new Pdf(folder, "a.pdf"), { report });
}
const overlap = (a, b, from, to) => a[from] < b[to] - 1 && b[from] < a[to] - 1;
const levelWith = (pdf, box) => pdf.pages[box.page - 1].words.filter((word) => overlap(word, box, "yMin", "yMax"));
function assertNothingCovered(pdf) {
  for (const picture of pdf.pictures()) {
    const covered = levelWith(pdf, picture).filter((word) => overlap(word, picture, "xMin", "xMax"));
    assert.deepEqual(covered, [], `page ${picture.page}`);
    assert.ok(picture.yMax < pdf.pages[picture.page - 1].height - 40, `page ${picture.page}`);
  }
}

const tour = `---
title: A Tour
columns: 2
papersize: a4
---
# hall

Opening ${prose(below, 150)} Above

![The caves](map.png){span=page}

Below ${prose(below, 30)}

![A key](key.png){wrap=left width=30%}

Beside ${prose(below, 110)}

![A lock](key.png){wrap=right} Turn to [yard].

# yard {.ending}

Outside ${prose(below, 20)}
`;

test("a picture spans both columns between the text before it and after it, and text flows round another", () => {
  const pdf = printed(tour);
  assert.deepEqual(pdf.report.codes, []);
  assertNothingCovered(pdf);
  const [map, key, lock] = pdf.pictures();
  const { words, width } = pdf.pages[map.page - 1];
  const word = (text) => words.find((each) => each.text === text);
  assert.ok(Math.abs(map.xMin - word("Opening").xMin) < 1 && map.xMax - map.xMin > 0.8 * width);
  assert.ok(word("Above").xMin > width / 2 && word("Above").yMax < map.yMin && map.yMin - word("Above").yMax < 45);
  assert.ok(word("Below").xMax < width / 2 && word("Below").yMin > map.yMax);
  assert.ok(word("Beside").xMin > key.xMax && Math.abs(word("Beside").yMin - key.yMin) < 8);
  assert.ok(words.some((each) => each.yMin > key.yMax && each.xMin < key.xMin + 1));
  assert.ok(word("Turn").xMax < lock.xMin && overlap(word("Turn"), lock, "yMin", "yMax"));
  assert.ok(word("Outside").yMin > lock.yMax);

  const tree = folder.tool("pdfinfo", ["-struct-text", "a.pdf"]).replace(/\s+/g, " ");
  assert.match(tree, /Above".* Figure.*"The caves".*"Below.* Figure.*"A key".*"Beside.* Figure.*"Turn to.*"Outside/);
  for (const description of ["The caves", "A key", "A lock"]) assert.ok(pdf.source().includes(`/Alt (${description})`));
});

test("a list of choices and an ending's last line stand below a wrapped picture", () => {
  const picture = "![](key.png){wrap=left}\n\nShort.\n\n";
  const pdf = printed(`# a\n\n${picture}- [Climb](#b)\n- [Dive](#b)\n\n# b {.victory}\n\n${picture}`);
  for (const box of pdf.pictures())
    assert.deepEqual(
      levelWith(pdf, box).map(({ text }) => text),
      ["Short."],
    );
});

for (const lang of ["en", "he"])
  test(`whatever follows a wrapped picture, nothing lies on it and no word is lost [${lang}]`, () => {
    const text = () => prose(below, 3 + below(50));
    const picture = () =>
      `![${below(2) ? "A key" : ""}](key.png){wrap=${below(2) ? "left" : "right"} width=${12 + below(40)}%}`;
    const blocks = [
      text,
      picture,
      picture,
      () => `${picture()} ${text()}`,
      () => `- ${text()}\n- ${text()}\n  1. ${text()}`,
      () => `1. ${picture()} ${text()}\n2. ${text()}`,
      () => `> ${text()}\n>\n> ${picture()}`,
      () => `::: ${["box", "verse", "stats", "letter"][below(4)]}\n${below(2) ? picture() : ""}\n\n${text()}\n:::`,
      () => `| Thing | Use |\n|-|-|\n| rope | ${text()} |`,
      () => `${text()} ![](key.png) ${text()}`,
      () => ["* * *", "## Later", "\\newpage", "    code"][below(4)],
    ];
    const body = Array.from({ length: 90 }, () => blocks[below(blocks.length)]()).join("\n\n");
    const pdf = printed(`---\nlang: ${lang}\n---\n# a {.ending}\n\n${body}\n`);
    assertNothingCovered(pdf);
    assert.equal(pdf.pictures().length, body.match(/key\.png/g).length);
    const words = body.replace(/!\[.*?\)(\{.*?\})?|^:::.*|\\newpage|\d\./gm, "");
    if (lang === "en") assert.deepEqual(missingWords(words, pdf.text("-raw")), []);
  });

test("tuning sees both kinds of picture, and the pages that run short before a plate", () => {
  const { text, links } = markedBook(2, 70);
  const kinds = ["![Map](map.png){span=page}", "![Key](key.png){wrap=left}", "![Key](key.png){.plate}"];
  const source = text.replace(/\n\n(?=If you dare)/g, () => `\n\n${kinds[[0, 0, 1, 1, 2][below(12)]] ?? ""}\n\n`);
  folder.write("book.md", source.replace("title:", "columns: 2\npapersize: 6x9in\ntitle:"));
  const spoilers = (...flags) => {
    const { print } = folder.report("book.md", "-o", "book.pdf", ...flags);
    const pdf = new Pdf(folder, "book.pdf");
    const found = measure(links, pdf.text());
    assert.deepEqual([print.spoilers, print.pages], [found.spoilers, pdf.pages.length]);
    assert.ok(Math.abs(print["mean-leafing"] - found.mean) < 0.01);
    return found.spoilers;
  };
  const before = spoilers("--stride=3");
  folder.build("tune", "--write", "book.md");
  assert.ok(spoilers() < before / 4);
});

test("the site, the EPUB and the printable HTML place them too", async (t) => {
  const book = new Folder({ "book.md": tour });
  for (const name of ["map.png", "key.png"]) fs.copyFileSync(folder.at(name), book.at(name));
  book.build("book.md", "--strict", "--format=all");
  assertValidEpub(book, "book.epub");
  book.tool("unzip", ["-q", "book.epub", "-d", "epub"]);
  const pages = Object.entries(book.tree()).filter(([name, text]) => /html$/.test(name) && text.includes("Beside"));
  assert.equal(pages.length, 3);
  const browser = await launch();
  t.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 700, height: 900 } });
  for (const [name] of pages) {
    await page.emulateMedia({ media: name === "book.html" ? "print" : "screen" });
    await page.goto(`file://${book.at(name)}`);
    const { pictures, beside, turn, chapter } = await page.evaluate(() => {
      const firstLine = (word) => {
        const range = new Range();
        range.selectNodeContents([...document.querySelectorAll("p")].find((p) => p.textContent.startsWith(word)));
        return range.getClientRects()[0].toJSON();
      };
      const box = (node) => node.getBoundingClientRect().toJSON();
      return {
        pictures: [...document.images].map(box),
        beside: firstLine("Beside"),
        turn: firstLine("Turn to"),
        chapter: box(document.images[0].closest(".sections") ?? document.images[0].closest(".chapter")),
      };
    });
    const [map, key, lock] = pictures;
    assert.ok(map.width > chapter.width - 2, name);
    assert.ok(beside.left > key.right && beside.top < key.bottom, name);
    assert.ok(turn.right < lock.left && turn.top < lock.bottom && lock.bottom <= chapter.bottom, name);
  }
});

test("Markdown keeps the attributes, and the filter says them in each format's terms", () => {
  folder.write("a.md", tour);
  assert.match(folder.build("a.md", "-f", "markdown"), /\{span="?page"?\}[^]*wrap="?left[^]*\{wrap="?right"?\}/);
  const pandoc = (...args) => folder.tool("pandoc", ["--filter", `${program}-pandoc`, "--wrap=none", "a.md", ...args]);
  const html = pandoc("-t", "html");
  assert.match(html, /column-span:all[^]*The caves[^]*float:left[^>]*width:30%[^]*Beside[^]*float:right[^]*Turn to/);
  assert.doesNotMatch(html, /\b(span|wrap)=/);
  assert.match(pandoc("-s", "-t", "latex"), /\{wrapfig\}[^]*\{figure\*\}[^]*\{wrapfigure\}\{l\}\{0.3\\linewidth\}/);
  assert.match(pandoc("-t", "markdown"), /span="page"[^]*wrap="left"/);
});

test("a wrong value is an error, and a picture that cannot be placed as it asks says why", () => {
  for (const [picture, code, said, ...flags] of [
    ["![K](key.png){wrap=middle}", "bad-attribute", /wrap cannot be "middle".*wrap=left or wrap=right/],
    ["![K](key.png){span=2}", "bad-attribute", /span cannot be "2".*span=page/],
    ["![K](key.png){span=page wrap=left}", "bad-attribute", /two ways/],
    ["![K](key.png){.plate wrap=left}", "bad-attribute", /two ways/],
    ["See ![K](key.png){span=page} here.", "unknown-attribute", /not alone/],
    ["*![K](key.png){wrap=left} here*", "unknown-attribute", /within a link/],
    ["![K](map.png){wrap=left width=90%}\n\nText.", "ignored", /too little room/],
    ["> ![K](map.png){span=page}", "ignored", /cannot span/, "--columns=2"],
  ]) {
    folder.write("a.md", `# a {.ending}\n\n${picture}\n`);
    const { diagnostics } = folder.report("a.md", "-o", "a.pdf", ...flags);
    assert.deepEqual(
      diagnostics.map((each) => [each.code, each.line]),
      [[code, 3]],
      picture,
    );
    assert.match(`${diagnostics[0].message} ${diagnostics[0].hint}`, said);
  }
});

test("a picture keeps its caption in every kind of div", () => {
  const kinds = ["verse", "letter", "stats", "box", "center"];
  const divs = kinds.map((kind) => `::: ${kind}\n![Within ${kind}](map.png){width=2cm}\n\nA line.\n:::\n`);
  const text = printed(`# a {.ending}\n\n${divs.join("\n")}`).text();
  for (const kind of kinds) assert.match(text, new RegExp(`Within ${kind}`));
});
