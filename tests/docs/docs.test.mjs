// The manual agrees with the program. A `markdown` block is a whole book; fragments are `text` or `yaml`.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { Folder, languages, root, textOf } from "../support/tabook.mjs";

const read = (name) => fs.readFileSync(path.join(root, name), "utf8");
const pages = ["README.md", ...fs.readdirSync(path.join(root, "docs")).map((name) => `docs/${name}`)].filter((name) =>
  name.endsWith(".md"),
);
const help = (topic) => new Folder().build("help", topic);
const captures = (text, pattern) => [...text.matchAll(pattern)].map((match) => match.slice(1).join(" "));

const fenced = /^(?<fence>`{3,})(?<kind>\w*)\n(?<code>[^]*?)^\k<fence>$/gm;
const proseOf = (page) => read(page).replace(fenced, "");

/** A page's fenced blocks and block quotes, in order. */
function blocksOf(page) {
  const text = read(page);
  return [...text.matchAll(new RegExp(`${fenced.source}|(?:^>.*\n)+`, "gm"))].map((match) => ({
    kind: match.groups.kind ?? "quote",
    text: match.groups.code ?? match[0].replace(/^> ?/gm, ""),
    place: `${page}:${text.slice(0, match.index).split("\n").length}`,
  }));
}

for (const { text, place } of pages.flatMap(blocksOf).filter((block) => block.kind === "markdown"))
  test(`${place} builds in all formats with no warning`, () => {
    const folder = new Folder({ "book.md": text });
    folder.build("--strict", "--format=all", "book.md");
    folder.build("--strict", "--format=markdown", "book.md");
  });

// In the tutorial, a quote is from the print edition of the source above it, and a `console` block is a run on it.
blocksOf("docs/tutorial.md").forEach(({ kind, text, place }, at, blocks) => {
  const folder = () => new Folder({ "book.md": blocks[at - 1].text });
  if (kind === "quote")
    test(`${place} is what the book prints`, () => {
      const printed = folder();
      printed.build("book.md", "-o", "book.html");
      const words = textOf(printed.read("book.html"));
      const shown = textOf(text.replaceAll("*", ""));
      assert.ok(words.includes(shown), `${shown}\nis not in\n${words}`);
    });
  if (kind === "console")
    test(`${place} is what the program says`, () => {
      const [, command, shown] = text.match(/^\$ tabook (.*)\n([^]*)/);
      const { stderr, stdout } = folder().run(command.split(" "));
      assert.equal(stderr + stdout, shown);
    });
});

test("settings.md is the output of `tabook help markdown`", () => {
  assert.equal(read("docs/settings.md"), help("markdown"));
});

test("diagnostics.md has every code, with its severity", () => {
  const rows = captures(read("docs/diagnostics.md"), /^\| `([\w-]+)` \| (error|warning|note) \|/gm);
  const codes = help("codes").trim().split("\n");
  assert.deepEqual(rows.sort(), codes.map((line) => line.split(" ").reverse().join(" ")).sort());
});

test("`tabook help phrases` gives lines that `wording` takes, in each language", () => {
  for (const lang of languages) {
    const phrases = new Folder().build("help", "phrases", `--lang=${lang}`);
    assert.equal(phrases === help("phrases"), lang === "en");
    const book = `---\nwording:\n${phrases.replace(/^/gm, "  ")}\n---\n\n# a\n\n[Go](#b)\n\n# b {.ending}\n\nThere.\n`;
    const printed = new Folder({ "book.md": book }).build("--strict", "-f", "markdown", "book.md");
    assert.equal(/turn to/.test(printed), lang === "en");
  }
});

test("the manual's contents list every page", () => {
  const listed = captures(read("docs/README.md"), /^\| \[.*?\]\((.*?)\)/gm).map((name) => `docs/${name}`);
  assert.deepEqual(listed.sort(), pages.filter((name) => !name.endsWith("README.md")).sort());
});

test("every relative link and anchor resolves", () => {
  const anchorOf = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, "")
      .replaceAll(" ", "-");
  const broken = pages.flatMap((page) =>
    captures(proseOf(page).replace(/`[^`]*`/g, ""), /\]\((?!\w+:)(.*?)\)/g)
      .filter((link) => {
        const [file, anchor] = link.split("#");
        const target = file ? path.join(path.dirname(page), file) : page;
        if (!fs.existsSync(path.join(root, target))) return true;
        return (
          anchor &&
          !captures(proseOf(target), /^#+ (.*)/gm)
            .map(anchorOf)
            .includes(anchor)
        );
      })
      .map((link) => `${page}: ${link}`),
  );
  assert.deepEqual(broken, []);
});
