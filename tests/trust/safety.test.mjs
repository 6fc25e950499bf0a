// Someone else's book is safe to build. strace shows what the program opens.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { Folder, traced } from "../support/tabook.mjs";

const svg = (inside, before = "") =>
  `${before}<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="9" height="9">${inside}</svg>`;

/** Builds book/book.md from its own folder, beside a folder that it must not touch. */
function build(files, args = ["-f", "all"]) {
  const outside = {
    "private/a.svg": svg("<desc>PRIVATE</desc>"),
    "private/a.css": "PRIVATE",
    "private/a.pdf": "PRIVATE",
    "private/a.lock": "PRIVATE",
    "private/a.md": "PRIVATE",
    "private/site/page.html": "PRIVATE",
  };
  const folder = new Folder(outside);
  for (const [name, content] of Object.entries(files))
    if (typeof content === "object") fs.symlinkSync(content.link, folder.at("book", name));
    else folder.write(`book/${name}`, content.replaceAll("HOME", folder.path));
  const watched = ["-f", "-e", "trace=?open,openat,%network,execve"];
  const result = traced(watched, args, { cwd: folder.at("book"), log: "../calls" });
  const calls = folder.read("calls");
  assert.doesNotMatch(calls, /open.*private|socket\(|connect\(/);
  assert.equal(calls.match(/execve\(/g).length, 1);
  assert.deepEqual(folder.list(), ["book", "calls", "private"]);
  assert.equal(Object.keys(folder.tree("private")).length, Object.keys(outside).length);
  assert.doesNotMatch(result.stderr + Object.values(folder.tree("book")).join(), /PRIVATE/);
  return { ...result, folder };
}
const all = ["-f", "all", "book.md"];

for (const [name, files] of Object.entries({
  "an image above the folder": { "book.md": "# a\n![x](../private/a.svg)" },
  "an image by its full path": { "book.md": "# a\n<img src='HOME/private/a.svg'>" },
  "an image by escapes": { "book.md": "# a\n![x](%2e%2e%2fprivate/a.svg)" },
  "an image through a link": { "book.md": "# a\n![x](a.svg)", "a.svg": { link: "../private/a.svg" } },
  "a linked file": { "book.md": "# a\n[x](../private/a.pdf)" },
  ...Object.fromEntries(
    ["cover: ../private/a.svg", "css: ../private/a.css", "theme: ../private", "lock: ../private/a.lock"].map((line) => [
      line,
      { "book.md": `---\n${line}\n---\n# a\n` },
    ]),
  ),
  "a lock through a link": { "book.md": "# a\n", "book.lock": { link: "../private/a.lock" } },
  "a template through a link": {
    "book.md": "---\ntheme: .\n---\n# a\n",
    "site/keep.js": "",
    "site/page.html": { link: "../../private/a.css" },
  },
}))
  test(`${name} is not read`, () => {
    const { status, stderr } = build(files, ["--strict", ...all]);
    assert.equal(status, 1);
    assert.match(stderr, /outside the book's folder/);
  });

test("a folder's link to a file elsewhere is not read", () => {
  assert.match(build({ "start.md": "x", "b.md": { link: "../private/a.md" } }, ["check", "."]).stderr, /leads outside/);
});

test("--resource-path allows one more folder", () => {
  const folder = new Folder({ "book/book.md": "# a\n![x](../art/a.svg) ![y](a.svg)", "art/a.svg": svg("") });
  assert.equal(folder.run(["--resource-path=../art", "check", "book.md"], { cwd: folder.at("book") }).status, 0);
});

test("a book cannot choose where files go, or grant itself what only a flag can", () => {
  for (const line of ["prefix: ../x", "entry-page: ../x.html", "prefix: HOME/x"])
    assert.equal(build({ "book.md": `---\n${line}\n---\n# a\n` }, all).status, 1);
  assert.equal(build({ "book.md": "---\nlock: ../private/b.lock\n---\n# a\n" }, ["lock", "book.md"]).status, 1);
  const { folder } = build(
    { "book.md": "---\ntitle: x\noutput: ../x\nunsafe-html: true\n---\n# a\n<script>alert(1)</script>\n" },
    all,
  );
  assert.doesNotMatch(Object.values(folder.tree("book/book-site")).join(), /alert\(/);
});

test("--unsafe-html keeps a script on the site alone", () => {
  const { folder } = build(
    { "book.md": '# a\n\n<script>alert("1")</script>\n\n<b onclick="alert(2)">x</b> [y](javascript:alert(3))\n' },
    ["--unsafe-html", "--strict", ...all],
  );
  assert.match(
    Object.values(folder.tree("book/book-site")).join(),
    /<script>alert\("1"\)<\/script>.*onclick="alert\(2\)".*javascript:alert\(3\)/s,
  );
  assert.doesNotMatch(Object.values(folder.unzip("book/book.epub")).join() + folder.read("book/book.html"), /alert/);
});

test("no external or nested XML entity is expanded", () => {
  for (const entity of ['SYSTEM "file://HOME/private/a.css"', '"&f;"><!ENTITY f "x"', `"${"x".repeat(9000)}"`]) {
    const { status, stderr } = build(
      {
        "book.md": "# a\n![x](a.svg)",
        "a.svg": svg(`<text>${"&e;".repeat(9000)}</text>`, `<!DOCTYPE svg [<!ENTITY e ${entity}>]>`),
      },
      all,
    );
    assert.deepEqual([status, /declares an XML entity/.test(stderr)], [1, true]);
  }
});

test("an SVG brings no script into any edition, and fetches nothing", () => {
  const inside = `<script>alert(1)</script><g onload="alert(2)"/><a xlink:href="javascript:alert(3)"><set attributeName="href" to="javascript:alert(4)"/></a>
    <foreignObject><body xmlns="http://www.w3.org/1999/xhtml"><script>alert(5)</script></body></foreignObject><h:script xmlns:h="http://www.w3.org/1999/xhtml">alert(6)</h:script>
    <image href="http://127.0.0.1:1/alert"/><image href="HOME/private/a.svg"/><style>@import "http://127.0.0.1:1/alert";</style><circle r="4"/>`;
  const before = '<?xml-stylesheet href="http://127.0.0.1:1/alert"?><!DOCTYPE svg SYSTEM "file://HOME/private/a.css">';
  const { status, stderr, folder } = build(
    { "book.md": "# a\n![x](a.svg) ![y](http://127.0.0.1:1/y.png)", "a.svg": svg(inside, before) },
    all,
  );
  assert.deepEqual([status, /<script> is dropped/.test(stderr)], [0, true]);
  const drawings = Object.entries({ ...folder.tree("book/book-site"), ...folder.unzip("book/book.epub") }).filter(
    ([name, text]) => name.endsWith(".svg") && text.includes("<circle"),
  );
  assert.equal(drawings.length, 2);
  for (const [, text] of drawings) assert.doesNotMatch(text, /alert|private/);
});
