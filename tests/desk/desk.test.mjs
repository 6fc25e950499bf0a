// Starting, proofreading and restyling.
import assert from "node:assert/strict";
import test from "node:test";
import { Folder, program, sample, spawn, textOf } from "../support/tabook.mjs";

test("a new book builds without a word of complaint, and has a secret and an identity of its own", () => {
  const folder = new Folder();
  assert.match(folder.run(["new", "old mill"]).stderr, /tabook serve 'old mill\/book.md'/);
  folder.build("new", "other");
  assert.deepEqual(folder.report("-f", "all", "old mill/book.md").codes, []);
  const line = (book, key) => folder.read(`${book}/book.md`).match(new RegExp(`^${key}: (.*)`, "m"))[1];
  assert.equal(line("old mill", "title"), '"Old Mill"');
  for (const key of ["secret", "identifier"]) assert.notEqual(line("old mill", key), line("other", key));
  const before = folder.tree();
  assert.equal(folder.run(["new", "other"]).status, 2);
  assert.deepEqual(folder.tree(), before);
});

test("a proof is in source order, shows what readers never see, and says so on every page", () => {
  const folder = new Folder();
  for (const output of ["p.pdf", "p.html", "p.epub", "p.md"]) folder.build("--proof", "-o", output, sample);
  const pages = folder.tool("pdftotext", ["p.pdf", "-"]).split("\f").slice(0, -1);
  const epub = folder.unzip("p.epub");
  const files = [...epub["EPUB/package.opf"].matchAll(/idref="(.*)"/g)].map(([, id]) =>
    textOf(epub[`EPUB/${id}.xhtml`]),
  );
  for (const page of [...pages, ...files]) assert.match(page, /Proof: not for readers/);
  for (const text of [
    pages.join(" "),
    files.join(" "),
    textOf(folder.read("p.html")),
    folder.read("p.md").replace(/[*\\]/g, ""),
  ])
    assert.match(
      text.replace(/\s+/g, " "),
      /staithe · .*broken pane convicts.*voysey · .*Reached from .*\(staithe\).*inn · .*Daisy →/,
    );
  folder.build("--proof", "-o", "site/", sample);
  assert.doesNotMatch(Object.values(folder.tree("site")).join(), /convicts|not for readers/);
});

test("the copied templates make the same editions, and each can be replaced alone", () => {
  const folder = new Folder({ "extra.css": "p { color: teal } /* </style> */" });
  folder.build("new", "--theme", "looks");
  folder.build("-f", "all", "-o", "built-in", sample);
  folder.build("-f", "all", "-o", "copied", "--strict", "--theme=looks", sample);
  assert.deepEqual(folder.tree("copied"), folder.tree("built-in"));

  folder.write("one/site/reply.html", '<p id="reply">{{title}} says: {{reply}}</p>');
  folder.build("-f", "all", "-o", "themed", "--theme=one", "--css=extra.css", sample);
  const site = Object.values(folder.tree("themed/lantern-site")).join();
  assert.match(site, /The Last Lantern says: /);
  for (const text of [site, folder.unzip("themed/lantern.epub")["EPUB/style.css"], folder.read("themed/lantern.html")])
    assert.match(text, /color: teal/);
  assert.equal(folder.read("themed/lantern.html").match(/<\/style>/g).length, 1);
});

test("--help fits one screen, and colour appears only on a terminal that wants it", () => {
  const folder = new Folder({ "b.md": "# a\n[go](#b)\n" });
  const lines = folder.build("--help").trimEnd().split("\n");
  assert.ok(lines.length <= 24 && lines.every((line) => line.length <= 80), lines.join("\n"));
  assert.match(lines.at(-1), /^ {2}tabook /);
  assert.match(folder.build("--version"), /^tabook \d+\.\d+\.\d+\n$/);
  const onTerminal = (env) =>
    spawn("script", ["-qc", '"$TABOOK" check b.md', "/dev/null"], {
      cwd: folder.path,
      env: { ...process.env, TERM: "xterm", TABOOK: program, ...env },
    }).stdout;
  assert.ok(onTerminal({ NO_COLOR: "" }).includes("\x1b["));
  for (const plain of [onTerminal({ NO_COLOR: "1" }), folder.run(["check", "b.md"]).stderr])
    assert.ok(plain.includes("error") && !plain.includes("\x1b"));
});
