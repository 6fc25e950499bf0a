// The finer points of the PDF's pages: tables, figures, initials, loose lines and gaps.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { seeded } from "../support/books.mjs";
import { launch } from "../support/browser.mjs";
import { missingWords, Pdf } from "../support/pdf.mjs";
import { prose } from "../support/prose.mjs";
import { Folder } from "../support/tabook.mjs";

const folder = new Folder();
function printed(source, ...flags) {
  folder.write("a.md", source);
  folder.build("a.md", "-o", "a.pdf", ...flags);
  return new Pdf(folder, "a.pdf");
}
const table = (...rows) =>
  [rows[0], rows[0].map(() => "-"), ...rows.slice(1)].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
const chain = (bodies) =>
  bodies
    .map(
      (body, i) =>
        `# s${i}${i + 1 < bodies.length ? "" : " {.ending}"}\n\n${body.replaceAll("[next]", `[s${(i + 1) % bodies.length}]`)}\n`,
    )
    .join("\n");
/** Without the running head and the page's number. */
const bodyOf = (page) => page.lines.filter(({ yMin, yMax }) => yMin > 50 && yMax < page.height - 50);

const advice = "Mends three wounds whenever you swallow it after dark";
const ledger = `# a {.ending}\n\n${table(["Spell", "Use", "Source"], ["w".repeat(120), advice, "x".repeat(90)])}\n`;

test("a word that no table could hold takes only its column's share, and leaves the type its size", () => {
  const { words } = printed(ledger).pages[2];
  const mends = words.find(({ text }) => text === "Mends");
  const texts = words.map(({ text }) => text);
  for (const word of advice.split(" ")) assert.ok(texts.includes(word), word);
  assert.equal(words.find(({ text }) => text === "three").yMax, mends.yMax);
  const plain = printed(`# a {.ending}\n\n${table(["Use"], [advice])}\n`).pages[2].words;
  const width = (word) => (word.xMax - word.xMin).toFixed(1);
  assert.equal(width(mends), width(plain.find(({ text }) => text === "Mends")));
});

test("no cell's word is divided while smaller type would keep it whole", () => {
  const below = seeded(8);
  const cell = () => prose(below, 1 + below(5)).replace(/[.']/g, "");
  const tables = Array.from({ length: 40 }, (_, i) => {
    const columns = 4 + below(4);
    const row = (blank) => Array.from({ length: columns }, (_, at) => (blank && at % 2 ? "" : cell()));
    const text = table(row(), row(i % 4 === 0), row(i % 4 === 0));
    return i % 4 === 0 ? `::: sheet\n${text}\n:::` : text;
  });
  const pdf = printed(`# a {.ending}\n\n${tables.join("\n\n")}\n`, "--papersize=a6");
  assert.deepEqual(
    missingWords(tables.join(" ").replaceAll("::: sheet", ""), pdf.text("-raw").replaceAll("-", "")),
    [],
  );
});

const figures = `---
design: antique
shuffle: none
---
# a

In the year 555 it rained. Turn to [b], and remember [b]{.number}.

::: stats
TROLL 66
:::

${table(["Roll", "Find"], ["77", "rope"])}

8. Climb.

# b {.ending number=last}

Dry.
`;

test("among old-style figures, whatever is looked up has lining ones", () => {
  const glyphs = (...flags) => {
    const trace = printed(figures, ...flags)
      .traces()
      .at(-1);
    const found = [...trace.matchAll(/<g unicode="(\d)" glyph="([^"]+)"/g)];
    return found.map(([, digit, glyph]) => ({ digit, glyph }));
  };
  const [own, lining] = [glyphs(), glyphs("--figures=lining")];
  assert.match(own.map(({ digit }) => digit).join(""), /55522.*66.*77.*8/);
  assert.deepEqual(
    own.filter(({ glyph }, i) => glyph !== lining[i].glyph).map(({ digit }) => digit),
    ["5", "5", "5"],
  );
});

test("in a browser too, figures to look up are lining, and a long word leaves the other columns their share", async (t) => {
  const book = new Folder({ "book.md": figures.replace("8. Climb.", ledger.replace(/^#.*/, "")) });
  book.build("book.md", "--format=all");
  book.tool("unzip", ["-q", "book.epub", "-d", "epub"]);
  const pages = Object.entries(book.tree()).filter(([name, text]) => /html$/.test(name) && text.includes("TROLL"));
  assert.equal(pages.length, 3);
  const browser = await launch();
  t.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 400, height: 700 } });
  for (const [name] of pages) {
    await page.goto(`file://${book.at(name)}`);
    const oldStyle = await page.evaluate(() => {
      const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
      const found = [];
      while (texts.nextNode())
        if (!getComputedStyle(texts.currentNode.parentElement).fontVariantNumeric.includes("lining"))
          found.push(...(texts.currentNode.data.match(/\d+/g) ?? []));
      return found;
    });
    assert.deepEqual(oldStyle, ["555"], name);
    const cell = await page.locator("td", { hasText: "Mends" }).boundingBox();
    assert.ok(cell.width > 90 && cell.x + cell.width < 320, `${name}: ${JSON.stringify(cell)}`);
  }
});

test("every drop cap has one size, and nothing lies on one that begins a short paragraph", () => {
  const long = prose(seeded(1), 40);
  const pdf = printed(
    chain([`Wet ${long} [next]`, `Wet.\n\nNext ${long} [next]`, "Wet.\n\n- Listed [next]", "Wet."]),
    "--design=antique",
  );
  const sizes = [
    ...pdf
      .traces()
      .join("")
      .matchAll(/trm="([\d.]+) /g),
  ].map(([, size]) => Number(size));
  const initials = sizes.filter((size) => size > 14 && size !== 17).slice(-4);
  assert.deepEqual(initials, Array(4).fill(initials[0]));
  assert.ok(initials[0] > 25);
  const { words } = pdf.pages[pdf.pageOf("Next") - 1];
  const [next, listed] = ["Next", "Listed"].map((text) => words.find((word) => word.text === text));
  const margin = Math.min(...words.map(({ xMin }) => xMin));
  assert.ok(next.xMin > margin + 0.8 * initials[0]);
  assert.ok(listed.yMax - words.findLast(({ text, yMax }) => /et\.$/.test(text) && yMax < listed.yMax).yMax > 26);
});

test("a line is not stretched to keep 'Turn to' with its number", () => {
  const below = seeded(4);
  const pdf = printed(chain(Array.from({ length: 150 }, () => `${prose(below, 7 + below(8))} Turn to [next].`)));
  const lines = pdf.pages.slice(2).flatMap(bodyOf);
  const space = ({ words }) => words[2].xMin - words[1].xMax;
  const before = lines.filter((_, i) => /^Turn to \d+\.$/.test(lines[i + 1]?.text));
  assert.ok(before.length > 20);
  const usual = space(lines.find(({ text }) => /^Turn to \d+\.$/.test(text)));
  for (const line of before) assert.ok(space(line) < 1.75 * usual, line.text);
  for (const { text } of lines) assert.doesNotMatch(text, /Turn( to)?$/);
});

test("a section does not leave two lines above a gap", () => {
  const below = seeded(9);
  const choices = Array(6).fill("- Go to [next] now.").join("\n");
  const pdf = printed(chain(Array.from({ length: 70 }, () => `${prose(below, 14 + below(16))}\n\n${choices}`)));
  const feet = pdf.pages.slice(2, -1).map((page) => bodyOf(page).at(-1));
  const foot = Math.max(...feet.map(({ yMax }) => yMax));
  assert.ok(feet.length > 15);
  for (const { yMax, text } of feet) assert.ok(/now\.$|The End/.test(text) || foot - yMax < 5, text);
});

test("no page is left nearly empty by a section that waits for its plate", () => {
  folder.tool("convert", ["-size", "70x100", "xc:grey", "plate.png"]);
  const below = seeded(6);
  const plate = (i) => (i % 13 === 12 ? "![Plate](plate.png){.plate}\n\n" : "");
  const pdf = printed(
    chain(Array.from({ length: 150 }, (_, i) => `${plate(i)}Q${i} ${prose(below, 40 + below(90))} [next]`)),
  );
  const plates = pdf.pictures().map(({ page }) => page);
  assert.equal(plates.length, 11);
  for (const [index, page] of pdf.pages.entries())
    if (index >= 2 && index + 2 < pdf.pages.length && !plates.includes(index + 1))
      assert.ok(bodyOf(page).at(-1)?.yMax > 0.5 * page.height, `page ${index + 1}`);
});

test("a filler stands only where a section has ended", () => {
  fs.mkdirSync(folder.at("art"));
  folder.tool("convert", ["-size", "150x150", "xc:black", "art/dot.png"]);
  folder.tool("convert", ["-size", "200x350", "xc:grey", "tall.png"]);
  const below = seeded(2);
  const bodies = Array.from({ length: 14 }, (_, i) => {
    const text = prose(below, 80 + below(100));
    return `${i % 2 ? `${text}\n\n![](tall.png)\n\n` : `![](tall.png)\n\n${text}\n\n`}Go to [next] now.`;
  });
  const pdf = printed(chain(bodies), "--fillers=art", "--shuffle=none");
  const lastLines = pdf
    .pictures()
    .filter(({ pixels }) => pixels === 150)
    .map(({ page }) => bodyOf(pdf.pages[page - 1]).at(-1).text);
  assert.ok(lastLines.length > 1);
  for (const line of lastLines) assert.match(line, /now\.$|the end/i);
});
