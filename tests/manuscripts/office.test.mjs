// What Word and LibreOffice show is what is imported: numbering, tables, signs and pictures.
import assert from "node:assert/strict";
import test from "node:test";
import { docx, field, imported, odt, paragraph as p, run, zipped } from "../support/manuscripts.mjs";
import { Folder } from "../support/tabook.mjs";

/** A book of two sections, with this in the first. */
const wordBook = (inner, more) =>
  imported({ "old.docx": docx([p("1"), inner, p("Turn to 2."), p("2"), p("Home.")].join(""), more) });
const tp = (text) => `<text:p>${text}</text:p>`;
const writerBook = (inner, ...more) =>
  imported({ "old.odt": odt([tp(1), inner, tp("Turn to 2."), tp(2), tp("Home.")].join(""), ...more) });
const item = (list, text, level = 0) =>
  p(text, `<w:numPr><w:ilvl w:val="${level}"/><w:numId w:val="${list}"/></w:numPr>`);
const level = (at, format, text, more = "") =>
  `<w:lvl w:ilvl="${at}"><w:start w:val="1"/><w:numFmt w:val="${format}"/>${more}<w:lvlText w:val="${text}"/></w:lvl>`;
const list = (id, levels) =>
  `<w:abstractNum w:abstractNumId="${id}">${levels}</w:abstractNum><w:num w:numId="${id}"><w:abstractNumId w:val="${id}"/></w:num>`;

test("LibreOffice's headings are counted as it counts them", () => {
  const styles =
    '<text:outline-style style:name="Outline"><text:outline-level-style text:level="1" style:num-format="1"/></text:outline-style>' +
    '<style:style style:name="Bare" style:family="paragraph" style:list-style-name=""/>';
  const heading = (words, more = "") => `<text:h text:outline-level="1" ${more}>${words}</text:h>`;
  const body = [
    heading("Preface", 'text:style-name="Bare"') + tp("Bring a pencil."),
    heading("Dock") + tp("Turn to 2, or turn to 7."),
    heading("Raft") + tp("Turn to 9."),
    heading("Weir", 'text:restart-numbering="true" text:start-value="7"') + tp("Turn to 9."),
    `<text:section text:display="none">${heading("Draft")}</text:section>`,
    heading("Sea") + tp("Home."),
  ];
  const book = imported({ "old.odt": odt(body.join(""), styles) });
  assert.deepEqual(book.links, ["1>2", "1>7", "2>9", "7>9"]);
  assert.match(book.source, /# Preface \{-\}[^]*# Dock \{#s1-dock\}[^]*# Weir \{#s7-weir\}/);
});

test("Word's sections may count on through parts, be fields, or follow a line break", () => {
  const numbering = list(1, level(0, "upperRoman", "Book %1") + level(1, "decimal", "%2", '<w:lvlRestart w:val="0"/>'));
  const texts = ["Mist. Turn to 2.", "Rain. Turn to 3.", "Sun."];
  const bodies = [
    texts.map((text, at) => (at === 1 ? "" : item(1, "Weather")) + item(1, run(""), 1) + p(text)),
    texts.map((text) => p(field(" AUTONUM ")) + p(text)),
    texts.map((text) => p(field("SEQ part")) + p(text)),
    [
      p(
        texts
          .map((text, at) => `${run(at + 1)}<w:r><w:br/></w:r>${run(text)}`)
          .join('<w:r><w:br w:type="page"/></w:r>'),
      ),
    ],
    [
      `<w:tbl>${texts.map((text, at) => `<w:tr><w:tc>${p(`${at + 1}`)}</w:tc><w:tc>${p(text)}</w:tc></w:tr>`).join("")}</w:tbl>`,
    ],
  ];
  for (const body of bodies)
    assert.deepEqual(imported({ "old.docx": docx(body.join(""), { parts: { numbering } }) }).links, ["1>2", "2>3"]);
});

test("lists keep their bullets and letters, and two in a row stay two", () => {
  const numbering =
    list(1, level(0, "bullet", "•")) +
    list(2, '<w:numStyleLink w:val="Spots"/>') +
    list(3, level(0, "lowerLetter", "(%1)")) +
    list(4, level(0, "decimal", "%1.")) +
    list(5, level(0, "decimal", "%1."));
  const styles = '<w:style w:styleId="Spots"><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>';
  const items = [
    [2, "oar"],
    [4, "row"],
    [4, "rest"],
    [5, "bail"],
    [3, "eel"],
    [3, "pike"],
  ].map(([id, text]) => item(id, text));
  const book = wordBook(items.join(""), { parts: { numbering, styles } });
  assert.match(book.text, /oar row rest bail \(a\) eel \(b\) pike/);
  assert.match(book.folder.read("book.html"), /<ul[^]*oar[^]*<ol[^]*rest[^]*<\/ol>\s*<ol[^]*bail/);
});

test("merged cells keep their columns, and tabs make a table of a stat block alone", () => {
  const cell = (text, more = "") => `<table:table-cell ${more}>${tp(text)}</table:table-cell>`;
  const rows = [
    cell("Foe") + cell("Skill"),
    cell("Gulls", 'table:number-rows-spanned="2"') + cell("four"),
    `<table:covered-table-cell/>${cell("five")}`,
  ];
  const table = `<table:table>${rows.map((row) => `<table:table-row>${row}</table:table-row>`).join("")}</table:table>`;
  assert.match(writerBook(table).source, /\| Gulls \| four \|\n\| {2}\| five \|/);

  const lines = [
    "\tWIT\tGRIT",
    "Old CRAB\t\t7\t9",
    "Young CRAB\t3\t4",
    "Then:",
    "GULL\tWIT 2\tGRIT 3",
    "SEAL\tWIT 5\tGRIT 8",
  ];
  const tabbed = (line) =>
    line
      .split("\t")
      .map((text) => run(text))
      .join("<w:r><w:tab/></w:r>");
  for (const book of [
    wordBook(lines.map((line) => p(tabbed(line))).join("")),
    wordBook(p(lines.map(tabbed).join("<w:r><w:br/></w:r>"))),
    writerBook(lines.map((line) => tp(line.replaceAll("\t", "<text:tab/>"))).join("")),
    imported({ "old.txt": `1\n${lines.join("\n")}\nTurn to 2.\n2\nHome.\n` }),
  ]) {
    assert.match(book.source, /\| {2}\| WIT \| GRIT \|\n.*\n\| Old CRAB \| 7 \| 9 \|\n\| Young CRAB \| 3 \| 4 \|/);
    assert.match(book.source, /^GULL WIT 2 GRIT 3\\?\n+SEAL WIT 5 GRIT 8$/m);
  }
});

test("drop caps, signs, fractions, stress within italics and addresses read as they look", () => {
  const term = (part, digit) => `<m:${part}><m:r><m:t>${digit}</m:t></m:r></m:${part}>`;
  const body = [
    p("F", '<w:framePr w:dropCap="drop"/>') + p("og lifts."),
    p(
      `<w:r><w:sym w:font="Wingdings" w:char="F0FC"/></w:r>${run("a", '<w:rFonts w:ascii="Symbol"/>')}<w:r><w:sym w:font="Runes" w:char="F041"/></w:r>`,
    ),
    p(`<m:oMath><m:f>${term("num", 3)}${term("den", 4)}</m:f></m:oMath>`),
    p(run("Not ") + run("that", '<w:rStyle w:val="Slant"/>'), '<w:pStyle w:val="Slant"/>'),
    p(field('HYPERLINK "https://example.org/a" \\l "b"', run("tides"))),
  ];
  const book = wordBook(body.join(""), {
    parts: { styles: '<w:style w:styleId="Slant"><w:rPr><w:i/></w:rPr></w:style>', head: p("Second draft") },
    links: { header: "head.xml" },
  });
  assert.match(book.text, /Fog lifts\. ✓α 3\/4 Not that tides/);
  assert.match(book.folder.read("book.html"), /<em>Not<\/em> that[^]*href="https:\/\/example.org\/a#b"/);
  assert.match(book.said, /a sign from the font "Runes"/);
  assert.match(book.said, /Second draft/);
});

test("a picture is cropped, mirrored and turned as the page shows it", () => {
  const studio = new Folder();
  studio.tool("convert", [
    "-size",
    "8x4",
    "plasma:",
    "-depth",
    "8",
    "-units",
    "PixelsPerCentimeter",
    "-density",
    "10",
    "png24:a.png",
  ]);
  const files = { "a.png": studio.read("a.png", null) };
  const pixels = (folder, ...args) =>
    folder.tool("convert", [
      ...args,
      "+repage",
      "-alpha",
      "off",
      "-depth",
      "8",
      "-compress",
      "none",
      "-strip",
      "ppm:-",
    ]);
  const inWord = (crop, turn) =>
    wordBook(
      p(
        `<w:r><w:drawing><wp:inline><a:graphic><a:graphicData><pic:pic><pic:blipFill><a:blip r:embed="a"/><a:srcRect ${crop}/></pic:blipFill>` +
          `<pic:spPr><a:xfrm ${turn}/></pic:spPr></pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>`,
      ),
      { links: { a: "a.png" }, files },
    );
  const inWriter = (look, turn) =>
    writerBook(
      tp(`<draw:frame draw:style-name="F" draw:transform="${turn}"><draw:image xlink:href="a.png"/></draw:frame>`),
      `<style:style style:name="F" style:family="graphic"><style:graphic-properties ${look}/></style:style>`,
      files,
    );
  for (const [book, steps] of [
    [inWord('l="25000" b="50000"', ""), "-crop 6x2+2+0"],
    [inWord('r="50000"', 'rot="5400000"'), "-crop 4x4+0+0 -rotate 90"],
    [inWord("", 'rot="16200000" flipH="1"'), "-flop -rotate 270"],
    [inWord("", 'rot="10800000" flipV="1"'), "-flip -rotate 180"],
    [inWriter('fo:clip="rect(1mm, 2mm, 0mm, 0mm)"', "rotate (1.5707963)"), "-crop 6x3+0+1 -rotate 270"],
    [inWriter('style:mirror="horizontal"', ""), "-flop"],
  ])
    assert.equal(pixels(book.folder, "book-pictures/1.png"), pixels(studio, "a.png", ...steps.split(" ")), steps);
  assert.match(
    wordBook(p('<w:r><w:pict><v:shape><v:imagedata r:id="a"/></v:shape></w:pict></w:r>'), {
      links: { a: "a.png" },
      files: { "a.png": files["a.png"].subarray(0, 60) },
    }).said,
    /damaged/,
  );
});

test("the main part may have any name, and a title left over in the file gives way to the one that shows", () => {
  const book = imported({
    "old.docx": zipped({
      "_rels/.rels":
        '<Relationships><Relationship Id="a" Type="urn:kind/officeDocument" Target="/text/main7.xml"/></Relationships>',
      "text/main7.xml": `<w:document xmlns:w="urn:w"><w:body>${["THE WEIR", "1", "Turn to 2.", "2", "Home."].map((text) => p(text)).join("")}</w:body></w:document>`,
      "docProps/core.xml": "<core><title>Letter to the bank</title></core>",
    }),
  });
  assert.match(book.source, /title: "THE WEIR"/);
  assert.match(book.said, /Letter to the bank/);
});

test("a caption that repeats its picture's description is there once", () => {
  const folder = new Folder({
    "old.md": "1\n\n![The dead lighthouse](a.png)\n\n![A gull](a.png)\\ \n\nA gull cries. Turn to 2.\n\n2\n\nHome.\n",
  });
  folder.tool("convert", ["-size", "20x20", "xc:gray", "a.png"]);
  for (const file of ["old.docx", "old.odt"]) {
    folder.tool("pandoc", ["old.md", "-o", file]);
    folder.build("import", "--force", file, "-o", "book.md");
    assert.equal(folder.read("book.md").match(/The dead lighthouse/g).length, 1, file);
    assert.match(folder.read("book.md"), /^A gull cries/m);
  }
});
