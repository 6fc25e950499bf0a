import assert from "node:assert/strict";
import test from "node:test";
import { fullBook, keptWords } from "../support/books.mjs";
import { assertValidEpub } from "../support/epub.mjs";
import { sample, textOf } from "../support/tabook.mjs";

const sections = 310;
const folder = fullBook(sections);
const books = {};
for (const profile of ["standard", "kindle"])
  for (const [name, source] of Object.entries({ sample, full: "book.md" })) {
    const file = `${name}-${profile}.epub`;
    folder.build(`--epub-profile=${profile}`, "-o", file, source);
    books[file] = folder.unzip(file);
    test(`EPUBCheck finds no fault in ${file}`, () => assertValidEpub(folder, file));
  }

const pagesOf = (book) => Object.entries(books[book]).flatMap(([name, text]) => (name.endsWith(".xhtml") ? text : []));
const choicesOf = (book) =>
  [
    ...pagesOf(book)
      .join("")
      .matchAll(/class="choice" href="(.*?)"/g),
  ].map((link) => link[1]);

test("a section has a file of its own, and links to it have no fragment", () => {
  const names = Object.keys(books["full-standard.epub"]);
  assert.equal(names.filter((name) => name.includes("section-")).length, sections);
  const links = choicesOf("full-standard.epub");
  assert.ok(links.length > sections);
  for (const link of links) assert.match(link, /^section-\d+\.xhtml$/);
});

test("Kindle gets fewer than 300 files, and links to empty anchors", () => {
  const pages = pagesOf("full-kindle.epub");
  assert.ok(pages.length < 300);
  const links = choicesOf("full-kindle.epub");
  assert.ok(links.length > sections);
  for (const [file, id] of links.map((link) => link.split("#")))
    assert.ok(books["full-kindle.epub"][`EPUB/${file}`].includes(`<div id="${id}"></div>`), id);
});

test("the contents list matter and ranges of numbers, and no section's title", () => {
  const files = books["sample-standard.epub"];
  const contents = textOf(files["EPUB/contents.xhtml"]);
  assert.match(contents, /How to play The tide table .*1–10 11–20 .*Afterword/);
  assert.doesNotMatch(contents + files["EPUB/toc.ncx"], /Ice House|Leeks|Not Relieved/);
});

test("neither profile loses a word", () => {
  for (const book of ["full-standard.epub", "full-kindle.epub"])
    assert.deepEqual(keptWords(pagesOf(book).join("")), keptWords(folder.read("book.md")));
});
