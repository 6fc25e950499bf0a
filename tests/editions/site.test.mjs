// The names of a site's pages, and what a build may do to the folder that holds them.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { randomBook } from "../support/books.mjs";
import { Folder } from "../support/tabook.mjs";

const { text, answers } = randomBook(3, 30);
const build = ["-o", "site/", "book.md"];

function built() {
  const folder = new Folder({ "book.md": text, "other.md": randomBook(4, 10).text });
  folder.build(...build);
  return folder;
}

/** The file that holds each passage. */
function pagesOf(source, ...flags) {
  const folder = new Folder({ "book.md": source });
  folder.build(...flags, ...build);
  const pages = Object.entries(folder.tree("site")).map(([name, html]) => [html.match(/Passage (\d+)\./)?.[1], name]);
  return Object.fromEntries(pages.filter(([passage]) => passage));
}

test("prose, a new plain section and the stride rename no page", () => {
  const pages = pagesOf(text);
  assert.equal(Object.keys(pages).length, 30);
  assert.deepEqual(pagesOf(text.replaceAll("Take way", "Follow path")), pages);
  assert.deepEqual(pagesOf(text.replace("\n# s2\n", "\n# new\n\n[s2]\n\n# s2\n")), pages);
  assert.deepEqual(pagesOf(text, "--stride=4"), pages);
});

test("another secret renames every page", () => {
  const names = [pagesOf(text), pagesOf(text, "--secret=another")].flatMap(Object.values);
  assert.equal(new Set(names).size, 60);
});

test("a second build goes into the same folder, however that is written", () => {
  const folder = built();
  const before = folder.tree();
  for (const output of ["site", "site/", "./site/.", folder.at("site")]) {
    folder.build("--format=site", "-o", output, "book.md");
    assert.deepEqual(folder.tree(), before);
  }
});

test("stale files go, and files that are not the book's stay", () => {
  const folder = built();
  const before = folder.list("site");
  const foreign = { CNAME: "example.org", ".git/HEAD": "main", "404.html": "Ours", "ta_0123456789abcdef.html": "Ours" };
  for (const [name, content] of Object.entries(foreign)) folder.write(`site/${name}`, content);
  folder.write("book.md", text.replace(answers[0].answer, "something else"));
  folder.build(...build);
  folder.build("-o", "fresh/", "book.md");
  assert.ok(before.some((name) => !folder.list("fresh").includes(name)));
  assert.deepEqual(folder.tree("site"), { ...folder.tree("fresh"), ...foreign });
});

test("another book is refused, unless it is forced or has names of its own", () => {
  const folder = built();
  const before = folder.tree("site");
  for (const flags of [[], ["--entry-page=other.html"], ["--prefix=ob_"]]) {
    const { status, stderr } = folder.run([...flags, "-o", "site/", "other.md"]);
    assert.equal(status, 2);
    assert.match(stderr, /another book/);
    assert.deepEqual(folder.tree("site"), before);
  }
  folder.build("--prefix=ob_", "--entry-page=other.html", "-o", "site/", "other.md");
  const shared = folder.tree("site");
  assert.deepEqual({ ...shared, ...before }, shared);
  folder.build(...build);
  assert.deepEqual(folder.tree("site"), shared);

  const forced = built();
  forced.build("--force", "-o", "site/", "other.md");
  forced.build("-o", "fresh/", "other.md");
  assert.deepEqual(forced.tree("site"), forced.tree("fresh"));
});

test("an entry page that is not the book's is refused", () => {
  const folder = new Folder({ "book.md": text, "site/index.html": "Ours" });
  assert.equal(folder.run(build).status, 2);
  assert.deepEqual(folder.tree("site"), { "index.html": "Ours" });
});

test("a book with errors leaves the previous editions as they were", () => {
  const folder = built();
  const outputs = ["site/", "book.epub", "book.html"];
  for (const output of outputs) folder.build("-o", output, "book.md");
  folder.write("book.md", `${text}[Nowhere](#nowhere)\n`);
  const before = folder.tree();
  for (const output of outputs) assert.equal(folder.run(["-o", output, "book.md"]).status, 1);
  assert.deepEqual(folder.tree(), before);
});

test("a write that fails leaves the previous edition as it was", () => {
  const folder = built();
  fs.rmSync(folder.at("site/index.html"));
  folder.write("site/index.html/file", "A folder is in the way.");
  const before = folder.tree();
  const { status, stderr } = folder.run(["--force", "--secret=another", ...build]);
  assert.equal(status, 2);
  assert.match(stderr, /cannot write/);
  assert.deepEqual(folder.tree(), before);
});

test("the source is never overwritten, under any of its names", () => {
  const folder = new Folder({ "book.md": text });
  fs.symlinkSync("book.md", folder.at("link.md"));
  fs.symlinkSync(".", folder.at("here"));
  for (const output of ["book.md", "link.md", "here/book.md", "./"]) {
    const { status, stderr } = folder.run(["--force", "--format=markdown", "-o", output, "book.md"]);
    assert.equal(status, 2);
    assert.match(stderr, /would overwrite book\.md/);
  }
  assert.equal(folder.read("book.md"), text);
});
