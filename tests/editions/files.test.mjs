// Pictures, fonts, style sheets, scripts and addresses: what `check` accepts, every edition carries whole.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { assertValidEpub } from "../support/epub.mjs";
import { Folder, program } from "../support/tabook.mjs";

const outputs = ["site/", "book.epub", "book.pdf", "book.html"];
const statuses = (folder) =>
  [["check"], ...outputs.map((output) => ["-o", output])].map((args) => folder.run([...args, "book.md"]).status);
const showing = (name) => new Folder({ "book.md": `# a\n\n![A picture](${name})\n` });
const rule = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><rect width="9" height="2"/></svg>';

for (const type of ["png", "jpg", "gif", "webp"])
  test(`a ${type} whose pixels are damaged is refused by check and by every edition`, () => {
    const folder = showing(`a.${type}`);
    folder.tool("convert", ["-seed", "1", "-size", "200x200", "plasma:", `a.${type}`]);
    const bytes = folder.read(`a.${type}`, null);
    folder.write(`a.${type}`, Buffer.concat([bytes.subarray(0, bytes.length >> 1), bytes.subarray(-12)]));
    assert.deepEqual(statuses(folder), [1, 1, 1, 1, 1]);
    assert.deepEqual(folder.report("check", "book.md").codes, ["bad-image"]);
  });

test("an animated WebP, and a PNG of 40,000 by 100, are shown in every edition", () => {
  const folder = new Folder({ "book.md": "# a\n\n![Moving](a.webp)\n\n![Long](a.png)\n" });
  folder.tool("convert", ["-size", "40x30", "xc:red", "xc:blue", "frame%d.png"]);
  folder.tool("img2webp", ["frame0.png", "frame1.png", "-o", "a.webp"]);
  folder.write(
    "a.png",
    folder.tool("pnmtopng", [], { input: `P1 40000 100\n${"0 1\n".repeat(2_000_000)}`, encoding: "latin1" }),
    "latin1",
  );
  assert.deepEqual(statuses(folder), [0, 0, 0, 0, 0]);
  assert.equal(folder.tool("pdfimages", ["-list", "book.pdf"]).match(/\d image /g).length, 2);
});

test("an SVG with the entities of a drawing program is shown", () => {
  const folder = showing("a.svg");
  const entities = '<!DOCTYPE svg [<!ENTITY ns "http://www.w3.org/2000/svg"><!ENTITY st "fill:red">]>';
  folder.write(
    "a.svg",
    `${entities}<svg xmlns="&ns;" viewBox="0 0 9 9"><rect style="&st;" width="9" height="9"/></svg>`,
  );
  assert.deepEqual(statuses(folder), [0, 0, 0, 0, 0]);
  assert.match(folder.unzip("book.epub")["EPUB/image-1.svg"], /^<svg [^&]*style="fill:red"[^&]*$/);
});

for (const [setting, sheet] of [
  ["css: looks/main.css", "looks/main.css"],
  ["theme: looks", "looks/html/book.css"],
])
  test(`the files that a style sheet names travel with each edition (${setting})`, () => {
    const beside = (name) => sheet.replace(/\w+\.css/, name);
    const folder = new Folder({
      "book.md": `---\n${setting}\n---\n# a\n\nText.\n`,
      [sheet]: `@import "more.css"; @import url(https://example.org/far.css);
        /* url(unused.png) */ @font-face { font-family: Face; src: url(face.ttf); }`,
      [beside("more.css")]: `q::before { content: "\\""; } hr { background: URL( 'rule.svg' ); }`,
      [beside("rule.svg")]: rule,
    });
    fs.copyFileSync(folder.tool("fc-match", ["-f", "%{file}", "DejaVu Sans Mono"]), folder.at(beside("face.ttf")));
    assert.deepEqual(folder.report("-f", "all", "book.md").codes, ["ignored"]);

    for (const [files, within] of [
      [folder.tree("book-site"), ""],
      [folder.unzip("book.epub"), "EPUB/"],
    ]) {
      const css = Object.entries(files).find(([name]) => name.endsWith(".css"))[1];
      const named = [...css.matchAll(/url\("([^":]*)"\)/g)].map(([, name]) => name);
      assert.deepEqual(
        named.map((name) => within + name in files && name.slice(-3)),
        ["svg", "ttf"],
      );
    }
    assert.match(folder.read("book.html"), /url\("data:image\/svg.*url\("data:font\/ttf/s);
    assertValidEpub(folder, "book.epub");
  });

test("an imported style sheet keeps its layer and its conditions", () => {
  const folder = new Folder({
    "book.md": "---\ncss: a.css\n---\n# a\n",
    "a.css": '@import "b.css" layer(base) supports((display: grid) and (color: red)) print;',
    "b.css": "hr { color: red }",
  });
  folder.build("-o", "book.html", "book.md");
  assert.match(
    folder.read("book.html"),
    /@layer base \{\s*@supports \(\(display: grid\) and \(color: red\)\) \{\s*@media print \{\s*hr/,
  );
});

test("a theme's script runs as it is written", () => {
  const folder = new Folder({
    "book.md": "---\ntheme: looks\n---\n# a\n",
    "looks/site/script/main.js": `import {
        six as factor,
      } from "./more.js";
      const text = \`
import { nothing } from "./text.js";
// \${factor + "}"}\`;
      const product = factor
        * 7;
      console.log(JSON.stringify([product, text, /['"\`]/.test("'"), product / 2 / 3]));`,
    "looks/site/script/more.js": "const six = 6;\nexport { six };",
  });
  folder.build("-o", "site/", "book.md");
  const script = folder.list("site").find((name) => name.endsWith(".js"));
  assert.deepEqual(JSON.parse(folder.tool("node", [`site/${script}`])), [
    42,
    '\nimport { nothing } from "./text.js";\n// 6}',
    true,
    7,
  ]);

  folder.write("looks/site/script/more.js", "\nexport default 6;");
  assert.match(folder.run(["check", "book.md"]).stderr, /more\.js:2:1: error: this export cannot be joined/);
});

test("a host beyond ASCII, and a scheme that stores refuse, leave the EPUB clean", () => {
  const folder = new Folder({ "book.md": "# a\n\n[Shop](https://bücher.de/ä) or [open](obsidian://vault/x)\n" });
  assert.deepEqual(folder.report("-f", "all", "book.md").codes, ["ignored"]);
  assert.match(
    folder.unzip("book.epub")["EPUB/section-1.xhtml"],
    /"https:\/\/xn--bcher-kva\.de\/%C3%A4">Shop<\/a> or open/,
  );
  assert.match(folder.read("book.html"), /href="obsidian:/);
  assertValidEpub(folder, "book.epub");
});

test("an EPUB is modified at the later of its date and SOURCE_DATE_EPOCH; Kindle's has no cover page", () => {
  const folder = new Folder({ "book.md": "---\ndate: 2020-05-17\n---\n# a\n" });
  const built = (epoch, ...flags) => {
    const env = { ...process.env, SOURCE_DATE_EPOCH: epoch };
    folder.tool(program, [...flags, "-o", "book.epub", "book.md"], { env });
    return folder.unzip("book.epub");
  };
  const modified = (epoch) => built(epoch)["EPUB/package.opf"].match(/dcterms:modified">(.{10})/)[1];
  assert.deepEqual(["", "86400", "1900000000"].map(modified), ["2020-05-17", "2020-05-17", "2030-03-17"]);
  assert.ok("EPUB/cover.xhtml" in built(""));
  assert.doesNotMatch(Object.entries(built("", "--epub-profile=kindle")).join(), /cover\.xhtml/);
});
