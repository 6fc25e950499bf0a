// What every edition must hold, and what none may.
import assert from "node:assert/strict";
import test from "node:test";
import { fullBook, keptWords } from "../support/books.mjs";
import { Folder, sample, textOf } from "../support/tabook.mjs";

const outputs = ["site/", "book.epub", "book.html", "numbered.md"];

function buildAll(folder, into, source = "book.md") {
  for (const output of outputs) folder.build("-o", `${into}/${output}`, source);
  return folder.tree(into);
}

const full = fullBook(20);
const editions = buildAll(full, "out");

test("the site, print and Markdown lose no word", () => {
  const wanted = keptWords(full.read("book.md"));
  assert.deepEqual(keptWords(Object.values(full.tree("out/site")).join("")), wanted);
  assert.deepEqual(keptWords(editions["book.html"]), wanted);
  const html = full.tool("pandoc", ["--fail-if-warnings", "--to=html", "out/numbered.md"]);
  assert.deepEqual(keptWords(html), wanted);
});

test("the same input gives the same bytes", () => {
  assert.deepEqual(buildAll(full, "again"), editions);
});

test("Pandoc finds the target of every link in the numbered sample", () => {
  const html = full.tool("pandoc", ["--fail-if-warnings", "--to=html"], {
    input: full.build("--format=markdown", sample),
  });
  const targets = [...html.matchAll(/href="#(.*?)"/g)].map((link) => link[1]);
  assert.ok(targets.length > 100);
  for (const id of targets) assert.ok(html.includes(`id="${id}"`), id);
});

test("text that looks like markup comes through Pandoc as text", () => {
  const lines = ["a. One", "(iv) Two", "1986. Three", "$5 and $6 @home x^2^ H~2~O", ": Four", "% Five", "<b> {.x} a|b"];
  const escaped = lines.map((line) => line.replace(/[^\w ]/g, "\\$&"));
  const folder = new Folder({ "book.md": `# 1\n\n${escaped.join("\n\n")}\n` });
  const html = folder.tool("pandoc", ["--wrap=none"], { input: folder.build("--format=markdown", "book.md") });
  assert.equal(textOf(html), `1 ${lines.join(" ")}`);
});

test("subheadings and hard breaks keep their meaning through Pandoc", () => {
  const folder = new Folder({ "book.md": "# 1\n[2]\n## Section 2\n<h1>1986</h1>\n\n<b>Bold<br></b>text<br>\n# 2\n" });
  const input = folder.build("--format=markdown", "book.md");
  const html = folder.tool("pandoc", ["--fail-if-warnings"], { input });
  assert.deepEqual(html.match(/<h1.*/g), ['<h1 id="section-1">1</h1>', '<h1 id="section-2">2</h1>']);
  assert.match(html, /<strong>Bold<\/strong><br \/>\stext<\/p>/);
});

test("text for some editions is in those alone", () => {
  const divs = ["only-site", "only-epub", "only-print", "not-site", "not-epub", "not-print"];
  const folder = new Folder({ "book.md": `# 1\n${divs.map((name) => `::: ${name}\nFor ${name}.\n:::\n`).join("")}` });
  buildAll(folder, "out");
  const found = (files) =>
    Object.values(files)
      .join("")
      .match(/(?<=For )(only|not)-\w+/g);
  assert.deepEqual(found(folder.tree("out/site")), ["only-site", "not-epub", "not-print"]);
  assert.deepEqual(found(folder.unzip("out/book.epub")), ["only-epub", "not-site", "not-print"]);
  for (const file of ["out/book.html", "out/numbered.md"])
    assert.deepEqual(found([folder.read(file)]), ["only-print", "not-site", "not-epub"]);
});

test("no answer, section name, comment or secret is published", () => {
  const folder = new Folder({
    "book.md": `---
title: Quiet <!-- zorbtitle -->
secret: zorbsecret
start: zorbstart
# zorbyaml
---
<!-- zorbfirst -->

# Rules <!-- zorbheading -->

Start at [zorbstart].

# zorbstart

Go <!-- zorbinline --> to [zorbhall], [on](#zorbhall), [in][zorbhall] or [[through->zorbhall]].[^zorbnote]
<a href="#zorbhall">Raw</a> [By reference][zorblabel] ![A map <!-- zorbalt -->](map.svg)

<!-- zorbblock -- and

# zorbdraft
-->

<div><!-- zorbdiv -->Seen</div>

| a <!-- zorbcell --> |
|---|

[//]: # (zorbremark)
[zorblabel]: #zorbhall
[^zorbnote]: Seen <!-- zorbinnote -->

# The Hall {#zorbhall apart="zorbend"}

~~~riddle
zorbanswer | zorbotherspelling -> zorbend <!-- zorbline -->
zorbnearly -> "Close."
hint: Think. <!-- zorbhint -->
~~~

# zorbend {.ending}
`,
    "map.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><!-- zorbdrawing --></svg>',
  });
  const files = { ...buildAll(folder, "out"), ...folder.unzip("out/book.epub") };
  assert.ok(Object.keys(files).length > 20);
  const decoded = (text) => text.replace(/base64,([\w+/]+)/g, (_, data) => Buffer.from(data, "base64").toString());
  const leaks = Object.entries(files).flatMap(([name, text]) =>
    (`${name} ${decoded(text)}`.match(/zorb\w+/gi) ?? []).map((word) => `${word} in ${name}`),
  );
  assert.deepEqual(leaks, []);
});
