// Files as people save them, and books in other languages.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { Folder, languages, root, textOf } from "../support/tabook.mjs";

const clean = `---
title: Café
secret: some-secret
stride: 2
---

# entrée

Go to [château] or [the end](#fin).

- one
- two

\`\`\`riddle
crème | the cream -> château
milk -> "Not quite."
hint: It is white.
\`\`\`

# A Castle {#château apart="fin"}

::: only-print
Paper.
:::

![Map](<mon plan é.svg>) On to [fin].

# fin {.ending}

Done.
`;
const map = { "mon plan é.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>' };

function editions(folder, source = "b.md", env = {}) {
  for (const output of ["out/site/", "out/b.epub", "out/b.html", "out/b.pdf"]) {
    const { status, stderr } = folder.run(["--strict", "-o", output, source], { env: { ...process.env, ...env } });
    assert.equal(status, 0, stderr);
  }
  return folder.tree("out");
}
const expected = editions(new Folder({ ...map, "b.md": clean }));

const variants = {
  "a byte order mark": `\uFEFF${clean}`,
  "UTF-16, little end first": Buffer.from(`\uFEFF${clean.replaceAll("\n", "\r\n")}`, "utf16le"),
  "UTF-16, big end first": Buffer.from(`\uFEFF${clean}`, "utf16le").swap16(),
  "UTF-16 without a mark": Buffer.from(clean, "utf16le"),
  CRLF: clean.replaceAll("\n", "\r\n"),
  CR: clean.replaceAll("\n", "\r"),
  "no last newline": clean.trimEnd(),
  "blank lines first": `\n \n${clean}`,
  "a space after each line": clean.replaceAll("\n", " \n"),
  "decomposed accents": clean.normalize("NFD"),
  "accents decomposed in links alone": clean.replace("[château]", "[château]".normalize("NFD")),
  "a word processor's quotes and arrows": clean.replaceAll("->", "→").replace(/"(.*?)"/g, "“$1”"),
  ...Object.fromEntries(
    Object.entries({ tabs: "\t", "no-break spaces": "\u00a0" }).map(([name, gap]) => [
      name,
      clean
        .replace(/^(#|-|\w+:|:::) /gm, `$1${gap}`)
        .replace(/ (->|\||\{) ?/g, (_, sign) => `${gap}${sign}${sign === "{" ? "" : gap}`)
        .replace(/^(---|```.*|:::|)$/gm, `$1${gap}`),
    ]),
  ),
};
for (const [name, bytes] of Object.entries(variants))
  test(`${name}: the same book`, () => assert.deepEqual(editions(new Folder({ ...map, "b.md": bytes })), expected));

test("spaces and accents in paths, and any locale or time zone: the same book", () => {
  const folder = new Folder({
    "mes récits/b.md": clean,
    [`mes récits/${"mon plan é.svg".normalize("NFD")}`]: map["mon plan é.svg"],
  });
  for (const LC_ALL of ["C", "de_DE.UTF-8", "tr_TR.ISO-8859-9", "nonsense"])
    assert.deepEqual(editions(folder, "mes récits/b.md", { LC_ALL, TZ: "Asia/Tokyo" }), expected);
});

test("Windows-1252 is read with a warning", () => {
  const folder = new Folder({ ...map, "b.md": Buffer.from(clean, "latin1") });
  assert.deepEqual(folder.report("-o", "b.html", "b.md").codes, ["legacy-encoding"]);
  assert.equal(folder.read("b.html", "latin1"), expected["b.html"]);
});

test("--encoding reads what is not UTF-8, in a build and in an import", () => {
  const folder = new Folder({
    "a.md": "# gate\n\nПривет. [hall]\n",
    "b.md": "# hall\n\nДом.\n",
    "t.txt": "1\n\nЛес. Turn to 2.\n\n2\n\nДом.\n",
  });
  const expected = folder.build("-f", "markdown", "a.md", "b.md");
  const recode = (name, to) =>
    folder.write(name, folder.tool("iconv", ["-f", "utf-8", "-t", to, name], { encoding: "buffer" }));
  recode("a.md", "windows-1251");
  assert.match(folder.report("check", "a.md", "b.md").diagnostics[0].hint, /--encoding/);
  assert.equal(folder.build("--strict", "--encoding=windows-1251", "-f", "markdown", "a.md", "b.md"), expected);
  assert.deepEqual(folder.report("check", "--encoding=utf-8", "a.md", "b.md").codes, ["bad-encoding"]);
  assert.match(folder.run(["check", "--encoding=cyrillick", "a.md"]).stderr, /there is no encoding "cyrillick"/);
  recode("t.txt", "koi8-r");
  assert.match(folder.build("import", "--encoding=koi8-r", "t.txt", "-o", "-"), /Лес/);
});

const wording = path.join(root, "templates/wording");
const slotsOf = (file) =>
  fs
    .readFileSync(path.join(wording, file), "utf8")
    .replaceAll("{score}", "{name}") // the same slot, without its article
    .split(/^(?=[a-z])/m)
    .slice(1)
    .map((entry) => `${entry.split(":")[0]} ${[...new Set(entry.match(/\{\w+\}/g))].sort()}`);

const spoken = "# a\n\n\"He said 'no', isn't it?\" [On](#b)\n\n```riddle\nöl -> b\n```\n\n# b {.ending}\n";

for (const lang of languages.filter((each) => each !== "en"))
  test(`${lang} has every phrase, and leaves no English in a book`, () => {
    assert.deepEqual(slotsOf(`${lang}.yaml`), slotsOf("en.yaml"));
    assert.match(fs.readFileSync(path.join(wording, `${lang}.yaml`), "utf8"), /^# .*Model-translated/);
    const folder = new Folder({ "b.md": spoken });
    for (const output of ["site/", "b.html"]) {
      const { status, codes } = folder.report(`--lang=${lang}`, "-o", output, "b.md");
      assert.deepEqual([status, codes.includes("unknown-language")], [0, false]);
    }
    const pages = Object.entries(folder.tree()).filter(([name]) => name.endsWith(".html"));
    assert.doesNotMatch(pages.map(([, html]) => textOf(html)).join(), /turn to|Begin\b|The End|answer|nothing/);
  });

function printed(source, ...flags) {
  const folder = new Folder({ "b.md": source });
  return { ...folder.report("-o", "b.html", ...flags, "b.md"), text: textOf(folder.read("b.html")) };
}

test("quotation marks and the alphabet follow the language, and typed marks stay", () => {
  assert.match(printed(spoken, "--lang=de").text, /„He said ‚no‘, isn’t it\?“/);
  assert.match(printed(spoken, "--lang=ru").text, /«He said „no“, isn’t it\?»/);
  assert.match(printed("# a\n„So“ and “so”.", "--lang=de").text, /„So“ and “so”/);
  assert.match(printed(spoken, "--lang=sv").text, /Ö=29/);
});

test("an author can replace any phrase", () => {
  assert.match(
    printed(`---\nwording:\n  the-end: Finis\n  link: "{label} → {number}"\n---\n${spoken}`).text,
    /On → 2.*Finis/,
  );
  assert.match(printed(spoken, "--wording=the-end=Ende").text, /Ende/);
  assert.match(printed(spoken, "--wording=the-edn=Ende").diagnostics[0].hint, /did you mean the-end/);
  assert.equal(new Folder({ "b.md": spoken }).run(["check", "--wording=link=Go on", "b.md"]).status, 1);
});

test("an unknown language falls back to English with a note, and Hebrew runs right to left", () => {
  const { codes, text } = printed(spoken, "--lang=he");
  assert.deepEqual(codes, ["unknown-language"]);
  assert.match(text, /turn to/);
  const folder = new Folder({ "b.md": spoken });
  folder.build("--lang=he", "-f", "all", "b.md");
  assert.match(folder.read("b-site/index.html"), /<html lang="he" dir="rtl"/);
  assert.match(folder.unzip("b.epub")["EPUB/package.opf"], /page-progression-direction="rtl"/);
});
