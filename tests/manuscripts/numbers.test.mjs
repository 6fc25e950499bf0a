// Which numbers of a manuscript are its sections, where its links lead, and what the sections are called.
import assert from "node:assert/strict";
import test from "node:test";
import { docx, field, imported, paragraph as p, run } from "../support/manuscripts.mjs";

const numbered = (...texts) => texts.map((text, at) => `${at + 1}\n\n${text}\n\n`).join("");
const mark = (name) => `<w:bookmarkStart w:name="${name}"/>`;
const link = (name, text) => `<w:hyperlink w:anchor="${name}">${run(text)}</w:hyperlink>`;

test("a bookmark just before a heading belongs to that heading", () => {
  const books = {
    "old.md":
      '# 1\n[Wade](#b) or [row](#c).\n<a name="b"></a>\n\n# 2\nMud.\n\n- boots <a name="c"></a>\n\n---\n\n# 3\nHome.\n',
    "old.html":
      '<h2>1</h2><p><a href="#b">Wade</a> or <a href="#c">row</a>.<a name="b"></a></p><h2>2</h2>Mud.<a name="c"></a><hr><h2>3</h2>Home.',
    "old.docx": docx(
      [
        p("1"),
        p(link("b", "Wade") + run(" or ") + link("c", "row") + mark("b")),
        p("2"),
        p(run("Mud.") + mark("c")),
        p(run("")),
        p("3"),
        p("Turn to 3."),
      ].join(""),
    ),
  };
  for (const [name, content] of Object.entries(books))
    assert.deepEqual(imported({ [name]: content }).links.slice(0, 2), ["1>2", "1>3"], name);
});

test("a number that disagrees with its link is reported, and the likelier wins", () => {
  const leading = (inner) =>
    imported({
      "old.docx": docx(
        [
          p("1"),
          p(run("Turn to ") + inner),
          p(mark("top") + run("2")),
          p(run("Mud, ") + mark("mid") + run("and reeds.")),
          p("3"),
          p("Home."),
        ].join(""),
      ),
    });
  for (const [inner, way] of [
    [link("mid", "3"), "1>3"],
    [link("top", "3"), "1>3"],
    [link("top", "30"), "1>2"],
    [field("REF top \\h", run("3")), "1>2"],
  ]) {
    const book = leading(inner);
    assert.deepEqual(book.links, [way]);
    assert.match(book.said, /show one number, but led to another section: 30? in 1 .* led to 2/);
  }
  assert.doesNotMatch(leading(field("PAGEREF top", run("3"))).said, /show one number/);
  assert.match(leading(link("top", "the mud") + run(" (turn to 3)")).said, /3 in 1 .* stands beside a link to s2/);
  assert.match(leading(link("top", "3 doors")).text, /3 doors/);
  assert.match(leading(link("gone", "the mill") + run(", or turn to 3.")).said, /lead to no section.*the mill/);
  assert.match(imported({ "old.md": "# 1\nTurn to 2.\n\n# 2 {#3}\nHome.\n" }).said, /"2" is taken for 2, not 3/);
});

test("a section's number that links to the web is a choice, and other addresses stay", () => {
  const book = imported({
    "old.md":
      "# 1\nSee [2](https://example.org/tides). Turn to [3](https://example.com/b.html#p3).\n\n# 2\nMud.\n\n# 3\nHome.\n",
  });
  assert.deepEqual(book.links, ["1>3"]);
  assert.match(book.source, /example.org\/tides/);
});

test("neither a title nor a step of the rules becomes a section", () => {
  const story = "## 1\nA dock. Turn to 2.\n\n## 2\nA raft. Turn to 3.\n\n## 3\nHome.\n";
  for (const front of ["# 3 Wishes\n\n", "## 2. Edition\n\n", "## 1. Roll\nOne die.\n\n## 2. Pack\nOne bag.\n\n"]) {
    const { source } = imported({ "old.md": front + story });
    assert.deepEqual(source.match(/^# s.*/gm), ["# s1-dock", "# s2-raft", "# s3-home"], front);
  }
});

test("links are found in HTML tables, in Markdown by another name, glued, in brackets, and between named sections", () => {
  for (const [name, content] of Object.entries({
    "table.md": "# 1\n\n<table><tr><td>[wade](#2)</td><td>[3](#3)</td></tr></table>\n\n# 2\nMud.\n\n# 3\nHome.\n",
    "named.txt": "# 1\n\n<!-- unseen -->\n\n[Wade](#2) or [row](#3).\n\n# 2\nMud.\n\n# 3\nHome.\n",
    "glued.txt": numbered("Turn to2, or go to3.", "Mud.", "Home."),
    "brackets.txt": numbered("Will you wade (2) or row (3)?", "Mud.", "Home."),
    "dotted.md": "# 0.Dock\n[Wade](1.a.Mud) or [row](1.b.Sea).\n\n# 1.a.Mud\nMud.\n\n# 1.b.Sea\nHome.\n",
  })) {
    const book = imported({ [name]: content });
    assert.deepEqual(book.links, ["1>2", "1>3"], name);
    assert.doesNotMatch(book.text, /unseen|\]\(|to\d/, name);
  }
});

const wrapped = "The tide runs out across the flats and leaves the little boats\nlying on their sides";

test("page numbers and running heads go, and are named", () => {
  const section = (n, gap) => `${n}\n${wrapped.replace("\n", gap)} in the sun. Turn to ${(n % 12) + 1}.\n\n`;
  for (const gapOf of [
    (page) => `\n\n      ${page}\n\f`,
    (page) => `\n${page}\n`,
    (page) => `\n\n- ${page} -\n\fLow Water\n\n`,
  ]) {
    const text = Array.from({ length: 12 }, (_, at) => section(at + 1, at % 3 === 2 ? gapOf((at + 1) / 3) : "\n")).join(
      "",
    );
    const book = imported({ "old.txt": text });
    assert.equal(book.source.match(/little boats lying on their sides/g).length, 12);
    assert.equal(book.links.length, 12);
    assert.match(book.said, /the page numbers.*1.*2.*3.*4/);
  }
});

test("a page's label opens no section, in any language", () => {
  for (const word of ["Page", "Seite", "Strona", "Strana", "Страница"]) {
    const book = imported({
      "old.md": `# 1\n\nTurn to 2.\n\n# 2\n\nTurn to 3 or turn to 4.\n\n${word} 3\n\nA hall.\n\n# 4\n\nHome.\n`,
    });
    assert.doesNotMatch(book.source, /^# s3/m, word);
    assert.match(book.source, /^# s4/m);
  }
});

test("in wrapped text, each choice and each stat line keeps a line of its own", () => {
  const lines = ["CRAB   WIT 4   GRIT 6", "Dig for bait? Turn to 2", "Sleep? Turn to 3"];
  const { source } = imported({
    "old.txt": numbered(
      `${wrapped} in the sun, where the gulls pick at the weed.\n${lines.join("\n")}`,
      "Worms.",
      "Dusk.",
    ),
  });
  assert.match(source, /weed\.\n\nCRAB WIT 4 GRIT 6\n\nDig for bait\? Turn to \[s2-worms\]\n\nSleep\?/);
});

test("a noted or hidden number is warned of, and outlasts a shuffle", () => {
  const texts = [
    "A token has the number 5 on it. Make a note of section 4, and turn to 2.",
    "“Which way?” Turn to 3, or turn to the number on your token.",
    "A wave. Now go back to the section that you noted.",
    "Sand. Turn to 5, or turn to 6.",
    "A vault. Turn to 6.",
    "Home.",
  ];
  const book = imported({ "old.txt": numbered(...texts) });
  assert.match(book.said, /back to a noted number.*: 3 .*\{return\}.*\{note name\}/);
  assert.match(book.said, /a number that they do not give.*: 2 \S+ “Turn to .*from=/);
  assert.match(book.said, /hidden numbers.*5 in 1 .*\[name\]\{\.number\}/);
  assert.ok(book.links.includes("3>4"));
  for (const seed of [1, 2, 3])
    assert.match(
      book.folder.build("-f", "markdown", "--shuffle=random", `--seed=${seed}`, "book.md"),
      /# 4\b[^#]*(#[^#]*)?Sand[^]*# 5\b[^#]*(#[^#]*)?A vault/,
    );
});

test("a section is named by its old number, and its title or what is rare in it", () => {
  const { source } = imported({
    "old.md":
      "# 1\nRoll two dice. If you pass, turn to 2.\n\n# 2\nRoll two dice. The miller swings. If you beat the MILLER, turn to 3.\n\n" +
      "# 3\nRoll two dice. You pass a copper bell. Turn to 4.\n\n# 4. The Long Way Home\nRoll two dice.\n",
  });
  assert.match(source, /^# s2-miller$[^]*^# s3-copper-bell$[^]*\{#s4-long-way-home\}/m);
});

test("the number on a thing is no link, and links by a phrase that the book seldom uses are reported", () => {
  const texts = Array.from({ length: 70 }, (_, at) => `Walk on, and turn to ${at + 2}.`);
  for (const [at, number] of [45, 52, 57, 61, 66].entries()) {
    texts[at] += ` A tooth bears the number ${number}.`;
    texts[at + 10] += ` If you are lost, consult ${number + 1}.`;
  }
  const { links, said } = imported({ "old.txt": numbered(...texts, "Home.") });
  assert.ok(!links.includes("1>45"));
  assert.ok(links.includes("11>46"));
  assert.match(said, /taken for references.*46 in 11/);
});
