// Books that survive as an EPUB or as web pages.
import assert from "node:assert/strict";
import test from "node:test";
import { docx, epub, imported, odt } from "../support/manuscripts.mjs";
import { Folder } from "../support/tabook.mjs";

const studio = new Folder();
studio.tool("convert", ["-size", "20x10", "xc:teal", "map.png"]);
const map = studio.read("map.png", null);

test("one book comes back alike from DOCX, ODT, EPUB and HTML", () => {
  studio.write(
    "old.md",
    "---\ntitle: Low Water\nauthor: Anonymous\n---\n\n# 1 {#dock}\n\nA *grey* dock.[^n] Turn to [3](#sea), or [wade](#mud).\n\n[^n]: It creaks.\n\n" +
      "# 2 {#mud}\n\n- oar\n- rope\n\n| foe | wit |\n|--|--|\n| crab | 4 |\n\nNow turn to 3.\n\n# 3 {#sea}\n\nSee ![a map](map.png) at **home**.\n",
  );
  const sources = ["docx", "odt", "epub", "html"].map((kind) => {
    studio.tool("pandoc", ["-s", "old.md", "-o", `old.${kind}`]);
    const book = imported({ [`old.${kind}`]: studio.read(`old.${kind}`, null), "map.png": map });
    assert.deepEqual(book.links, ["1>2", "1>3", "2>3"], kind);
    assert.deepEqual(book.folder.read("book-pictures/1.png", null), map);
    assert.match(book.source, /title: "Low Water"/);
    assert.match(book.source, /author: "Anonymous"/);
    return book.source
      .split("---\n\n")[1]
      .replace(/!\[.*\)(\{.*\})?/, "picture")
      .replace(/\| \*\*foe.*/, "| foe | wit |");
  });
  assert.match(sources[0], /A \*grey\* dock.\[\^1\][^]*\[\^1\]: It creaks/);
  assert.deepEqual(sources, Array(4).fill(sources[0]));
});

test("a note loses its number with the stop after it, and no other stop", () => {
  for (const [typed, kept] of [
    ['<a href="#r">1</a>. It creaks.', "It creaks."],
    ['<a href="#r">1</a>) <em>It</em> creaks.', "*It* creaks."],
    [".45 is its bore.", ".45 is its bore."],
    [': a colon. <a href="#r">↩</a>', "\\: a colon."],
  ]) {
    const page = `<h2>1</h2><p>A dock.<a id="r" class="footnote-ref" href="#n">1</a> Turn to 2.</p><h2>2</h2><p>Home.</p>
      <aside id="n"><p>${typed}</p></aside>`;
    assert.equal(imported({ "old.html": page }).source.match(/^\[\^1\]: (.*)/m)[1], kept);
  }
});

test("an EPUB is read in the order of its spine, with links across its pages", () => {
  const pages = {
    "z front.xhtml": "<p>Nimm einen Stift.</p>",
    "y.xhtml": '<h2 id="top">1</h2><p><a href="deep/x.xhtml">Waten</a> oder <a href="deep/x.xhtml#top">rudern</a>.</p>',
    "deep/x.xhtml":
      '<h2>2</h2><p>Schlick.</p><a id="top"/><h2>3</h2><p><img src="../map.png" alt=""/> <a href="../y.xhtml#top">Noch einmal</a></p>',
    "a.xhtml": "<p>Gedruckt im Herbst.</p>",
  };
  const metadata = "<dc:title>Ebbe</dc:title><dc:creator>Anonym</dc:creator><dc:language>de-AT</dc:language>";
  const book = imported({ "old.epub": epub(pages, { metadata, files: { "book/map.png": map } }) });
  assert.deepEqual(book.links, ["1>2", "1>3", "3>1"]);
  assert.match(
    book.source,
    /title: "Ebbe"\nauthor: "Anonym"\nlang: "de-AT"[^]*Stift[^]*# s1[^]*book-pictures\/1.png[^]*Herbst/,
  );
});

test("an EPUB with DRM is refused, but not one whose fonts alone are scrambled", () => {
  const locked = (method) =>
    epub(
      { "a.xhtml": "<h1>1</h1>Turn to 2.<h1>2</h1>Home." },
      {
        files: {
          "META-INF/encryption.xml": `<encryption><EncryptedData><EncryptionMethod Algorithm="${method}"/></EncryptedData></encryption>`,
        },
      },
    );
  assert.throws(
    () => imported({ "old.epub": locked("http://www.w3.org/2001/04/xmlenc#aes128-cbc") }),
    /locked with DRM/,
  );
  assert.deepEqual(imported({ "old.epub": locked("http://www.idpf.org/2008/embedding") }).links, ["1>2"]);
});

test("a folder with a page for each section loses only what all its pages repeat", () => {
  const page = (body, next) =>
    `<h1>Low Water</h1>${body}<p><a href="index.htm">Start</a> <a href="p${next}.htm">Next</a></p>`;
  const files = { "site/index.htm": page("<p>Bring a pencil.</p>", 1), "site/rules.htm": page("<p>Roll well.</p>", 1) };
  for (let n = 1; n <= 10; n++)
    files[`site/p${n}.htm`] = page(
      `<table><tr><td><h3>${n}</h3>Wave ${n} breaks. <a href="p${((n + 2) % 10) + 1}.htm">Swim</a></table>`,
      n + 1,
    );
  const book = imported(files, "site");
  assert.deepEqual(book.links, Array.from({ length: 10 }, (_, at) => `${at + 1}>${((at + 3) % 10) + 1}`).sort());
  assert.match(book.source, /title: "Low Water"[^]*Bring a pencil[^]*# s1-[^]*# s2-[^]*# s10-[^]*Roll well/);
  assert.doesNotMatch(book.source, /Next/);
  assert.match(book.said, /left out: .*Start Next/);
});

test("pages without numbers are sections too", () => {
  const files = {
    "a.html": '<p>A dock. <a href="b.html">Wade</a></p>',
    "b.html": '<p>Mud. <a href="c.html">Row</a></p>',
    "c.html": "<p>Home.</p>",
  };
  assert.equal(imported(files, ...Object.keys(files)).links.length, 2);
});

test("a book keeps its language's region, and its own phrases outweigh a stated English", () => {
  for (const [stated, phrase, lang] of [
    ["en-GB", "Turn to", "en-GB"],
    ["PT_BR", "Vá para", "pt-BR"],
    ["en-US", "Turn to", undefined],
    ["und", "Turn to", undefined],
    ["en-GB", "Weiter bei", "de"],
    ["x-none", "Weiter bei", "de"],
  ]) {
    const page = `<html lang="${stated}"><meta charset="utf-8"><h2>1</h2><p>${phrase} 2.</p><h2>2</h2><p>Home.</p></html>`;
    assert.equal(imported({ "old.html": page }).source.match(/^lang: "(.*)"/m)?.[1], lang, stated);
  }
});

test("an old page is read in its own encoding, however untidy", () => {
  const sections = Array.from(
    { length: 300 },
    (_, at) => `<P><FONT SIZE=2><B>${at + 1}</B><BR>Лес &#151; перейдите на ${((at + 1) % 300) + 1}`,
  );
  const html = `<HTML><META HTTP-EQUIV="Content-Type" CONTENT="text/html; charset=koi8-r"><BODY>${sections.join("\n")}</BODY></HTML>Конец`;
  const book = imported({
    "old.htm": studio.tool("iconv", ["-f", "utf-8", "-t", "koi8-r"], { input: Buffer.from(html), encoding: "buffer" }),
  });
  assert.equal(book.source.match(/Лес — перейдите на \[s/g).length, 300);
  assert.match(book.source, /lang: "ru"[^]*Конец/);
});

test("a page cannot bring in a file from outside its folder", () => {
  const outside = studio.at("map.png");
  const book = imported({ "old.html": `<h1>1</h1><img src="${"../".repeat(20)}${outside}">Turn to 2.<h1>2</h1>Home.` });
  assert.match(book.said, /cannot be found/);
  assert.ok(!book.folder.list().includes("book-pictures"));
});

test("deep nesting is refused in each kind of file", () => {
  const nested = (tag) => `<${tag}>`.repeat(100_000) + `</${tag}>`.repeat(100_000);
  for (const [name, content] of Object.entries({
    "old.html": nested("div"),
    "old.epub": epub({ "a.xhtml": nested("span") }),
    "old.docx": docx(nested("w:sdt")),
    "old.odt": odt(nested("text:section")),
  }))
    assert.throws(() => imported({ [name]: content }), /nested more than 250 deep/, name);
});
