// Rules on paper and in the EPUB.
import assert from "node:assert/strict";
import test from "node:test";
import { assertValidEpub } from "../support/epub.mjs";
import { fair } from "../support/fair.mjs";
import { diceSample, diceText, randomGame } from "../support/games.mjs";
import { Folder, languages, program, textOf } from "../support/tabook.mjs";

test("every language words every rule, and leaves no slot unfilled", () => {
  const folder = new Folder({ "fair.md": fair });
  for (const lang of languages) {
    const text = folder.build("-f", "markdown", `--lang=${lang}`, "fair.md");
    assert.doesNotMatch(text, /\{[a-z]+\\?\}/);
    if (lang !== "en") assert.doesNotMatch(text, /\byou\b(?! sleep)|your|turn to/i);
  }
});

test("the EPUB is valid, and each section links to the numbers", () => {
  const folder = new Folder({ "game.md": randomGame(3) });
  folder.build("--strict", "-o", "sample.epub", diceSample);
  folder.build("-o", "game.epub", "--proof", "game.md");
  for (const name of ["sample.epub", "game.epub"]) assertValidEpub(folder, name);
  const text = Object.values(folder.unzip("sample.epub")).join("");
  assert.equal(text.match(/>Turn to a number<\/a>/g).length, text.match(/class="number"/g).length);
});

test("the adventure sheet has one page, and names nothing that must be found", () => {
  const folder = new Folder();
  folder.build("-o", "book.pdf", diceSample);
  const sheet = folder
    .tool("pdftotext", ["book.pdf", "-"])
    .split("\f")
    .find((page) => page.includes("Adventure sheet"));
  assert.match(sheet, /2d6\s\+\s12.*Beast-lore.*your pole.*GUARD.*At 0, turn.*has a box/s);
  assert.doesNotMatch(sheet, /billhook|cockerel|BROCK/);
});

test("the Pandoc filter gives the text of the Markdown edition", () => {
  const folder = new Folder({ "fair.md": fair, "sample.md": diceText });
  const pandoc = process.env.PANDOC ?? "pandoc";
  // Pandoc sorts the sheet's scores by name, so the comparison begins after it.
  const story = (html) => textOf(html.slice(html.search(/<h1[^>]*"section-1"/)));
  for (const name of ["fair.md", "sample.md"])
    assert.equal(
      story(folder.tool(pandoc, ["--wrap=none", "--filter", `${program}-pandoc`, name])),
      story(folder.tool(pandoc, ["--wrap=none"], { input: folder.build("-f", "markdown", name) })),
    );
});
