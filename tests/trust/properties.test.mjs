// Seeded random books: each edition has all its words and no others', the same numbers, and the same ways through.
import assert from "node:assert/strict";
import test from "node:test";
import { seeded } from "../support/books.mjs";
import { Folder } from "../support/tabook.mjs";

/** Section N opens with the word `zNz`. Every other word is unique, and belongs to some editions or to none. */
function randomBook(seed) {
  const below = seeded(seed);
  const count = 4 + below(25);
  const words = [];
  const word = (editions) => words[words.push({ text: `w${words.length}q`, editions }) - 1].text;
  const everywhere = ["site", "epub", "print"];
  const names = Array.from({ length: count }, () => word([]));
  const inline = (editions) => {
    const w = () => word(editions);
    const forms = [
      w,
      () => `*${w()}*`,
      () => `**${w()} _${w()}_**`,
      () => `\`${w()}\``,
      () => `<u>${w()}</u>`,
      () => `"${w()}" &amp; \\<`,
      () => `${w()} <!-- ${word([])} -->`,
      () => `${w()}^[${w()}]`,
    ];
    return Array.from({ length: 1 + below(6) }, () => forms[below(forms.length)]()).join(" ");
  };
  const block = (editions, nested) => {
    const i = () => inline(editions);
    const only = everywhere[below(3)];
    const forms = [
      i,
      i,
      () => `> ${i()}`,
      () => `- ${i()}\n- [x] ${i()}`,
      () => `1. ${i()}\n\n   ${i()}`,
      () => `## T ${word(editions)}`,
      () => `| ${i()} | |\n|-|-|\n| ${i()} | ${i()} |`,
      () => `~~~\n${word(editions)}\n~~~`,
      () => `<center>${word(editions)}<br><b>${word(editions)}</center>`,
      () => `::: only-${only}\n${block([only], true)}\n:::`,
      () =>
        `::: not-${only}\n${block(
          everywhere.filter((each) => each !== only),
          true,
        )}\n:::`,
    ];
    return forms[below(forms.length - (nested ? 2 : 0))]();
  };
  const links = names.map((_, at) => (at + 1 < count ? [at + 1, below(count)].slice(0, 1 + below(2)) : []));
  const link = (to) =>
    [
      () => `[${names[to]}]`,
      () => `[${word(everywhere)}](#${names[to]})`,
      () => `[[${word(everywhere)}->${names[to]}]]`,
    ][below(3)]();
  const sections = names.map((name, at) =>
    [
      `# ${name}`,
      `z${at}z`,
      ...Array.from({ length: below(5) }, () => block(everywhere)),
      `Go ${links[at].map(link).join(" or ")}.`,
    ].join("\n\n"),
  );
  const shuffle = ["stride: 3", "shuffle: random", "shuffle: none", `wrap-at: ${count + 9}`][below(4)];
  return { text: `---\ntitle: Random\nsecret: ${word([])}\n${shuffle}\n---\n${sections.join("\n\n")}\n`, words, links };
}

/** Each section's number and the sections that it links to, from pieces of HTML and the address of each. */
function storyOf(pieces) {
  const sections = pieces.flatMap(([address, html]) =>
    /\bz(\d+)z\b/.test(html) ? [{ address, html, index: Number(html.match(/\bz(\d+)z\b/)[1]) }] : [],
  );
  const indices = new Map(sections.map(({ address, index }) => [address, index]));
  return sections
    .sort((a, b) => a.index - b.index)
    .map(({ html }) => ({
      number: Number(html.match(/<h[12][^>]*>(\d+)</)[1]),
      links: [...html.matchAll(/(?<!again" )href="([^"]*)"/g)].flatMap(([, address]) => indices.get(address) ?? []),
    }));
}

const sectionsIn = (html) =>
  html
    .split(/(?=<(?:section|h1)[^>]* id="section-\d+")/)
    .map((piece) => [`#${piece.match(/id="(section-\d+)"/)?.[1]}`, piece]);

for (let seed = 1; seed <= 12; seed++)
  test(`book ${seed}`, () => {
    const { text, words, links } = randomBook(seed);
    const folder = new Folder({ "book.md": text });
    folder.build("-f", "all", "book.md");
    const [site, epub, html] = [folder.tree("book-site"), folder.unzip("book.epub"), folder.read("book.html")];
    const viaPandoc = folder.tool("pandoc", ["--wrap=none"], { input: folder.build("-f", "markdown", "book.md") });
    const pdf = folder.tool("pdftotext", ["-raw", "book.pdf", "-"]);

    const published = [
      ["site", Object.entries(site).join()],
      ["epub", Object.entries(epub).join()],
      ["print", html],
      ["print", viaPandoc],
      ["print", pdf],
    ];
    for (const [edition, all] of published)
      assert.deepEqual(
        new Set(all.match(/\bw\d+q/g)),
        new Set(words.filter(({ editions }) => editions.includes(edition)).map((each) => each.text)),
        edition,
      );

    const story = storyOf(Object.entries(site));
    assert.deepEqual(
      story.map((section) => section.links),
      links,
    );
    for (const pieces of [
      Object.entries(epub).map(([name, page]) => [name.slice("EPUB/".length), page]),
      sectionsIn(html),
      sectionsIn(viaPandoc),
    ])
      assert.deepEqual(storyOf(pieces), story);
    story.forEach(({ number }, at) => assert.match(pdf, new RegExp(`(^|\\s)${number}\\nz${at}z`)));

    for (const [name, xml] of Object.entries(epub))
      if (/\.(xhtml|opf|ncx|xml|svg)$/.test(name)) folder.write(`xml/${name.replace("/", "-")}`, xml);
    folder.tool("xmllint", ["--noout", "--nonet", ...folder.list("xml").map((name) => `xml/${name}`)]);
  });
