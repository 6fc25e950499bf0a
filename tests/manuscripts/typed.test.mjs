// Manuscripts with typed numbers, from a word processor or in plain text.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { Folder, textOf } from "../support/tabook.mjs";

/** Imports a file, and returns the book's links as `from>to`, in the numbers that it is built with. */
function linksOf(folder, file) {
  folder.build("import", "--force", file, "-o", "book.md");
  const { sections, links } = JSON.parse(folder.build("graph", "-f", "json", "book.md"));
  const number = (name) => sections.find((section) => section.name === name).number;
  return links.map(({ from, to }) => `${number(from)}>${number(to)}`).sort();
}

const ways = ["1>3", "1>4", "2>5", "3>2", "4>2", "4>5"];
const manuscript = (number, turn, loss = "Lose 3 points.") =>
  [
    "The Well",
    "Read this first.",
    number(1),
    `A well. ${loss} To climb, ${turn(3)}. To wait, ${turn(4)}.`,
    number(2),
    "STAMINA 4",
    `A toad, ${turn(5)}.`,
    number(3),
    `It is *very* wet, ${turn(2)}.`,
    number(4),
    `Dusk, ${turn(2)}. Or sleep, ${turn(5)}.`,
    number(5),
    "Home at last.\n",
  ].join("\n\n");

const styles = {
  alone: (n) => `${n}`,
  bold: (n) => `**${n}**`,
  heading: (n) => `## ${n}`,
  dotted: (n) => `${n}\\.`,
  worded: (n) => `Section ${n}`,
};
for (const [style, number] of Object.entries(styles))
  test(`${style} numbers come back from DOCX, ODT, text and Markdown`, () => {
    const folder = new Folder({ "old.md": manuscript(number, (n) => `turn to **${n}**`) });
    for (const [file, to] of Object.entries({ "old.docx": "docx", "old.odt": "odt", "old.txt": "plain" }))
      folder.tool("pandoc", ["old.md", "-t", to, "-o", file]);
    for (const file of ["old.docx", "old.odt", "old.txt", "old.md"]) {
      assert.deepEqual(linksOf(folder, file), ways, file);
      folder.build("--strict", "-o", "book.html", "book.md");
      assert.match(
        textOf(folder.read("book.html")),
        /Read this first.*Lose 3 points.*STAMINA 4.*very wet, turn to 2\./,
      );
    }
  });

test("references are found in each language, inflected, and in a book's own words", () => {
  for (const phrase of [
    "by turning to",
    "turn immediately to",
    "lies weiter bei",
    "pasa al número",
    "rendez-vous au",
    "vai al",
    "vá para",
    "otoč na",
    "przejdź do",
    "перейдите на",
    "gå till",
    "hasten unto",
  ]) {
    const folder = new Folder({ "old.txt": manuscript(styles.alone, (n) => `${phrase} ${n}`) });
    assert.deepEqual(linksOf(folder, "old.txt"), ways, phrase);
  }
});

test("emphasis, lists, tables, notes and pictures are kept", () => {
  const rich =
    "*Slant* and **weight**.[^n]\n\n[^n]: A note.\n\n1. rope\n2. lamp\n\n| foe | skill |\n|--|--|\n| toad | 4 |";
  const folder = new Folder({
    "old.md": manuscript(styles.bold, (n) => `turn to ${n}`).replace("STAMINA 4", `${rich}\n\nSee ![A map](map.png).`),
  });
  folder.tool("convert", ["-size", "40x30", "xc:red", "map.png"]);
  for (const file of ["old.docx", "old.odt"]) {
    folder.tool("pandoc", ["old.md", "-o", file]);
    assert.deepEqual(linksOf(folder, file), ways, file);
    folder.build("-o", "book.html", "book.md");
    for (const kept of [/<em>Slant/, /<strong>weight/, /A note/, /<ol[^]*rope[^]*lamp/, /<table[^]*toad/, /<img/])
      assert.match(folder.read("book.html"), kept, file);
    assert.equal(folder.read("book-pictures/1.png", "latin1"), folder.read("map.png", "latin1"));
  }
});

/** A folder with old.docx, made of these parts. */
function docx(parts, ...flags) {
  const folder = new Folder();
  for (const [name, xml] of Object.entries(parts))
    folder.write(`word/${name}.xml`, `<w:${name} xmlns:w="urn:w">${xml}</w:${name}>`);
  folder.tool("zip", ["-qr", ...flags, "old.docx", "word"]);
  return folder;
}
const run = (text) => `<w:r><w:t xml:space="preserve">${text}</w:t></w:r>`;
const paragraph = (...runs) => `<w:p>${runs.join("")}</w:p>`;

test("Word's automatic numbers, fields, tracked changes and comments", () => {
  const counted = (mark) =>
    paragraph(
      '<w:pPr><w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr></w:pPr>',
      `<w:bookmarkStart w:name="${mark}"/>`,
    );
  const step = (kind) => `<w:r><w:fldChar w:fldCharType="${kind}"/></w:r>`;
  const field = (mark, shown) =>
    `${step("begin")}<w:r><w:instrText>REF ${mark} \\r \\h</w:instrText></w:r>${step("separate")}${run(shown)}${step("end")}`;
  const body = [
    counted("a"),
    paragraph(run("A gate. Turn to "), field("c", "9"), run(".")),
    counted("b"),
    paragraph(
      run("The "),
      "<w:del><w:r><w:delText>bitter</w:delText></w:r></w:del>",
      `<w:ins>${run("happy")}</w:ins>`,
      run(" end."),
      '<w:r><w:commentReference w:id="1"/></w:r>',
    ),
    paragraph(run("* * *"), '<w:r><w:commentReference w:id="2"/></w:r>'),
    counted("c"),
    paragraph(run("A lane. Turn to "), `<w:hyperlink w:anchor="b">${run("2")}</w:hyperlink>`, run(".")),
  ];
  const folder = docx({
    document: `<w:body>${body.join("")}</w:body>`,
    comments: `<w:comment w:id="1">${paragraph(run("Too soon?"))}</w:comment><w:comment w:id="2">${paragraph(run("Cut?"))}</w:comment>`,
    numbering:
      '<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/>' +
      '<w:lvlText w:val="%1"/></w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>',
  });
  assert.deepEqual(linksOf(folder, "old.docx"), ["1>3", "3>2"]);
  assert.match(folder.read("book.md"), /The happy end\. ?<!-- Too soon\? -->\s+<!-- Cut\? -->/);
});

test("the import lists what to look at", () => {
  const folder = new Folder({
    "old.txt": "1\n\nTurn to 2. Or turn to 9.\n\n2\n\nTurn to 3.\n\n3\n\nEnd.\n\n3\n\nAgain.\n\n5\n\nTurn to 1.\n",
  });
  const { stderr } = folder.run(["import", "old.txt"]);
  for (const said of [/lead to no section.*9 in 1/, /earlier one: 3/, /no section was found for: 4/, /secret: 5/])
    assert.match(stderr, said);
});

test("a shortened reference is a link, and a number that may be either is listed", () => {
  const folder = new Folder({
    "old.txt": manuscript(styles.alone, (n) => `turn to ${n}`)
      .replace("To wait, turn to 4", "If not, to 4")
      .replace("Home at last.", "You turn to 2 friends, and climb the stair (3)."),
  });
  assert.match(folder.run(["import", "old.txt"]).stderr, /may be references, but stay text: 2 in 5.*; 3 in 5/);
  assert.deepEqual(linksOf(folder, "old.txt"), ways);
});

test("matter, an author and a scene break are known by their looks", () => {
  const text = manuscript(styles.alone, (n) => `turn to ${n}`).replace("Read this", "by Anonymous\n\nRULES\n\n$&");
  const folder = new Folder({ "old.txt": `${text}\n* * *\n\nTHE END\n\nTHANKS\n\nTo all.\n` });
  folder.build("import", "old.txt");
  assert.match(folder.read("old.md"), /author: "Anonymous"[^]*\n# RULES[^]*\n\* \* \*\n\nTHE END\n\n# THANKS/);
});

test("a subtitle is not taken for the title", () => {
  const folder = new Folder({
    "old.md": `---\nsubtitle: A Tale\n---\n${manuscript(styles.bold, (n) => `turn to ${n}`)}`,
  });
  folder.build("import", "old.md", "-o", "book.md");
  assert.match(folder.read("book.md"), /^title: "The Well"$/m);
});

test("a file that cannot be imported is named for what it is, and nothing is written", () => {
  const cut = docx({ document: `<w:body>${paragraph(run("1"))}</w:body>` });
  fs.truncateSync(cut.at("old.docx"), 100);
  const unpackingTo = (size) => {
    const bomb = docx({ document: "" });
    const bytes = fs.readFileSync(bomb.at("old.docx"));
    bytes.writeUInt32LE(size, bytes.lastIndexOf("PK\x01\x02") + 24);
    bomb.write("old.docx", bytes);
    return bomb;
  };
  const named = (content) => new Folder({ "old.docx": Buffer.from(content, "latin1") });
  for (const [folder, said] of [
    [named("\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"), /old format, \.doc/],
    [named(""), /is empty/],
    [named("%PDF-1.4\n"), /is a PDF/],
    [named("{\\rtf1 text}"), /Rich Text/],
    [named("Only prose.\n"), /no numbered sections/],
    [docx({ document: "" }, "-P", "sesame"), /password/],
    [docx({ document: "<w:body>" }), /damaged/],
    [docx({ other: "" }), /no file of Word/],
    [cut, /damaged/],
    [unpackingTo(2 ** 31), /more than 512 MB/],
    [unpackingTo(2 ** 28), /more than 128 MB/],
    [docx({ document: "<a/>".repeat(5_000_000) }), /more than 5,000,000 tags/],
  ]) {
    const before = folder.list();
    const { status, stderr } = folder.run(["import", "old.docx"]);
    assert.match(stderr, said);
    assert.deepEqual([status, folder.list()], [1, before]);
  }
});

test("a lock is replaced only with --force, as a book is", () => {
  const folder = new Folder({ "old.txt": manuscript(styles.alone, (n) => `turn to ${n}`), "book.lock": "mine" });
  assert.match(folder.run(["import", "old.txt", "-o", "book.md"]).stderr, /book.lock exists already/);
  assert.deepEqual([folder.list(), folder.read("book.lock")], [["book.lock", "old.txt"], "mine"]);
});
