// The filter, in the real Pandoc. PANDOC names another than the one on the path.
import assert from "node:assert/strict";
import test from "node:test";
import { randomBook } from "../support/books.mjs";
import { lockedNumbers } from "../support/story.mjs";
import { Folder, program, sample, spawn, textOf } from "../support/tabook.mjs";

const pandoc = process.env.PANDOC ?? "pandoc";
const filter = `${program}-pandoc`;
const through = (folder, ...args) => folder.tool(pandoc, ["--filter", filter, "--wrap=none", ...args]);

function mapping(folder, ...args) {
  const entries = Object.entries(JSON.parse(through(folder, "-t", "json", ...args)).meta["pangamebook-mapping"].c);
  return Object.fromEntries(entries.map(([name, { c }]) => [name.slice(1), Number(c)]));
}

function directNumbers(folder, ...args) {
  folder.build("lock", "--lock=direct.lock", "--no-lock", ...args);
  return lockedNumbers(folder.read("direct.lock"));
}

const tale = `---
title: Tale
secret: xyzzy-plugh
gamebook-gap: 2
---

# How to play

See [the sheet](#sheet) and [Dice]. <!-- frobnitz -->

## Dice

Term
:   A definition with $x^2$ and \\LaTeX.

# 1

Run![2nd_door] or [Go *in*](#kitchen), [[Peek->cellar]], ["Leap"][3] or [well].^[A note to [cellar].]

# 2nd_door

::: only-site
Online.
:::

\`\`\`riddle
owl -> cellar
\`\`\`

# Kitchen {#kitchen}

+------+----------+
| Pots | [cellar] |
+------+----------+

# The Old Well {#well}

Down to [3].

# cellar

Dark.

# 3

Done.

# Sheet

Blank.
`;

test("the filter's numbers are those of a direct build", () => {
  const folder = new Folder({ "tale.md": tale, "long.md": randomBook(3, 120).text });
  for (const args of [
    [sample],
    ["tale.md"],
    ["long.md"],
    ["long.md", "-M", "gamebook-gap=0", "-M", "gamebook-randomseed=7"],
    ["long.md", "-M", "gamebook-shuffle=false"],
  ])
    assert.deepEqual(mapping(folder, ...args), directNumbers(folder, ...args), args.join(" "));
});

test("the sample has the same words through the filter as through Markdown output", () => {
  const folder = new Folder();
  const words = (html) => textOf(html).replace(/[^\p{L}\p{N}]/gu, "");
  folder.build("-o", "direct.md", sample);
  assert.equal(words(through(folder, "-t", "html", sample)), words(folder.tool(pandoc, ["-t", "html", "direct.md"])));
});

test("HTML: links are worded and land, and what tabook does not know survives", () => {
  const html = through(new Folder({ "tale.md": tale }), "-t", "html", "tale.md");
  assert.match(textOf(html), /Run!4 or Go in \(turn to 6\), Peek \(turn to 5\), “Leap” \(turn to 3\) or 2\./);
  for (const kept of [
    /<dt>Term<\/dt>/,
    /class="math inline"|<math /,
    /<td[^>]*>.*href="#section-5"/,
    /A note to <a/,
    /id="how-to-play"/,
    /href="#sheet"/,
    /Add up the letters/,
  ])
    assert.match(html, kept);
  assert.doesNotMatch(html, /Online|frobnitz|owl|cellar|2nd_door/);
  for (const [, id] of html.matchAll(/href="#([^"]*)"/g)) assert.ok(html.includes(`id="${id}"`), id);
});

test("DOCX holds no secret, and LaTeX has its raw commands and page breaks", () => {
  const folder = new Folder({ "tale.md": tale });
  through(folder, "tale.md", "-M", "gamebook-pagebreaks=4", "-o", "tale.docx");
  const parts = folder.unzip("tale.docx");
  assert.doesNotMatch(Object.values(parts).join(), /xyzzy/);
  // Pandoc 3 renames the bookmarks, so they are only counted and matched with their links.
  const anchors = new Set([...parts["word/document.xml"].matchAll(/w:anchor="([^"]*)"/g)].map(([, name]) => name));
  assert.equal(anchors.size, 7);
  for (const name of anchors) assert.ok(parts["word/document.xml"].includes(`w:name="${name}"`), name);
  assert.equal(parts["word/document.xml"].match(/<w:br w:type="page"/g).length, 6);
  assert.match(
    through(folder, "tale.md", "-M", "gamebook-pagebreaks=2", "-t", "latex"),
    /\\LaTeX.*\\pagebreak\[2\].*\\label\{section-1\}/s,
  );
});

test("Pangamebook's settings word the links alike in the filter and in a direct build", () => {
  const folder = new Folder({ "b.md": "# Book\n\n## gate\n\nGo [yard].\n\n## yard\n\nStop.\n" });
  const flags = (settings) => settings.flatMap((setting) => ["-M", `gamebook-${setting}`]);
  for (const [settings, expected] of [
    [["header-level=2", "pre-link=to §", "post-link=!"], /Go <a[^>]*><strong>to §2!<\/strong><\/a>/],
    [["strong-links=false"], /Go <a[^>]*>2<\/a>/],
    [["numbers=false"], />gate<\/h2>.*<strong>yard<\/strong>/s],
  ]) {
    assert.match(through(folder, "b.md", ...flags(settings)), expected);
    folder.build("-o", "b.html", "b.md", ...flags(settings));
    assert.match(folder.read("b.html").replace(/<\/?span[^>]*>/g, ""), expected);
  }
});

test("the filter takes a lock by its setting", () => {
  const folder = new Folder({ "long.md": randomBook(4, 30).text });
  const locked = directNumbers(folder, "--stride=4", "long.md");
  assert.notDeepEqual(mapping(folder, "long.md"), locked);
  assert.deepEqual(mapping(folder, "long.md", "-M", "lock=direct.lock"), locked);
});

test("a dead link stops Pandoc, and names its section", () => {
  const { status, stderr } = spawn(pandoc, ["--filter", filter], { input: "# gate\n\n[Go](#yrad)\n\n# yard\n" });
  assert.notEqual(status, 0);
  assert.match(stderr, /no section "yrad" \[dead-link\]\n +under the heading "gate"\n +hint: did you mean yard\?/);
});

test("JSON that is cut short, or is not Pandoc's, gets a clear error", () => {
  const json = new Folder().tool(pandoc, ["-t", "json", sample]);
  for (const input of [
    json.slice(0, 5000),
    "",
    "[]",
    '{"blocks":1}',
    json.replace('"Header","c":[1,', '"Header","c":[[],'),
  ]) {
    const { status, stdout, stderr } = spawn(filter, ["html"], { input });
    assert.deepEqual([status, stdout], [2, ""]);
    assert.match(stderr, /standard input is not Pandoc's JSON/);
  }
});

test("Twine's links and edition classes read as when the book is built directly", () => {
  const folder = new Folder({
    "a.md":
      "# start\n\nGo [[cave]], [[Go->cave]], [[Go in|cave]], [cave]{.big} or [on](#pit). [Hidden]{.only-site}\n\n# cave\n\nEnd.\n",
    "b.md": "# pit\n\n[[cave]] or [back](#start) [never](#cave){.not-print}\n",
  });
  const direct = textOf(
    folder.tool(pandoc, ["--wrap=none"], { input: folder.build("-f", "markdown", "a.md", "b.md") }),
  );
  assert.doesNotMatch(direct, /cave|Hidden|never|\[/);
  const readings = [[], ["--file-scope"]];
  // Pandoc 2 has no such extensions.
  for (const extension of folder.tool(pandoc, ["--list-extensions"]).match(/wikilinks\w+/g) ?? [])
    readings.push(["-f", `markdown+${extension}`]);
  for (const flags of readings)
    assert.equal(textOf(through(folder, ...flags, "a.md", "b.md")), direct, flags.join(" "));
});

test("the filter does not compare its lock with pages that Pandoc makes", () => {
  const folder = new Folder({ "book.md": "---\npapersize: 6x9in\nmy-variable: 1\n---\n# a\n\n[b]\n\n# b\n" });
  folder.build("lock", "book.md");
  const { status, stderr } = spawn(pandoc, ["--filter", filter, "-M", "lock=book.lock", "book.md"], {
    cwd: folder.path,
  });
  assert.deepEqual([status, stderr], [0, ""]);
});

test("a bare no, which Pandoc reads as false, draws a hint to quote it", () => {
  const folder = new Folder({ "book.md": "---\nlang: no\n---\n# a\n\n[b]\n\n# b\n" });
  assert.match(
    spawn(pandoc, ["--filter", filter, "book.md"], { cwd: folder.path }).stderr,
    /quote it, as in lang: "no"/,
  );
  folder.write("book.md", folder.read("book.md").replace("no", '"no"'));
  assert.match(through(folder, "-s", "book.md"), /lang="no"/);
  folder.write("book.md", "---\nlang: false\n---\n# a\n");
  assert.doesNotMatch(folder.run(["check", "book.md"]).stderr, /Pandoc/);
});
