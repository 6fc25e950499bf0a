// An untouched Word copy changes no byte. Random changes of prose arrive exactly, beside the author's own, and once.
import assert from "node:assert/strict";
import test from "node:test";
import { seeded } from "../support/books.mjs";
import { booksToRevise, bytesOf, randoms, savings, textIn } from "../support/saving.mjs";
import { textOf } from "../support/tabook.mjs";
import { runOf, WordFile } from "../support/word.mjs";

const plainWords = ["wholly", "déjà", "Ödön’s", "two more", "“so”", "—", "雪"];
// prettier-ignore
const markupWords = ["*a*", "**", "_b_", "[c]", "[d](#e)", "{gain f}", "<b>", "<!-- g -->", "&amp;", "`h`", "#", "1.", "-", "--",
  "...", "\\", "|", "~~i~~", ":::", "[^j]", "![k]", '"l"', ">", "$m$", "+"];

/** Changes about `count` of the author's words, but not `spared`. Returns how many. */
function editAtRandom(copy, below, count, spared) {
  const runs = copy.paragraphs().length;
  let changes = 0;
  copy.changeRuns((text, { worded, properties, paragraph, linked }) => {
    const words = text.split(" ");
    const at = below(words.length);
    // A foe's name and the words of `say` hold no Markdown, and the titles of matter are also their names.
    const plainOnly = /TableText|Heading|Quote/.test(paragraph) || linked;
    if (worded || /Heading/.test(paragraph) || !/^\p{L}{2,}$/u.test(words[at]) || words[at] === spared)
      return undefined;
    if (below(runs) >= count) return undefined;
    const pool = plainOnly || below(2) ? plainWords.filter((word) => !word.includes("“")) : markupWords;
    const chosen = pool[below(pool.length)];
    // A rule's first word gets a capital from tabook, however it is written.
    const fresh = /^\p{Lu}/u.test(words[at]) ? chosen[0].toUpperCase() + chosen.slice(1) : chosen;
    const inside = at > 0 && at < words.length - 1 && words[at - 1] && words[at + 1];
    const around = (xml) => ({
      xml:
        runOf(`${words.slice(0, at).join(" ")} `, properties) +
        xml +
        runOf(` ${words.slice(at + 1).join(" ")}`, properties),
    });
    changes++;
    const kind = below(inside ? (plainOnly || properties ? 4 : 7) : 3);
    if (kind === 4) return around(runOf(words[at], below(2) ? "<w:i/>" : "<w:b/>"));
    if (kind === 5) return around(`</w:p><w:p>${paragraph}${runOf(`${fresh} ${words[at]}`)}`);
    if (kind === 6)
      return around(`${runOf(words[at])}</w:p><w:p>${paragraph}${runOf(`${fresh} anew`)}</w:p><w:p>${paragraph}`);
    words.splice(at, 1, ...[[fresh], [words[at], fresh], [`${words[at]}s`], []][kind]);
    return words.join(" ");
  });
  return changes;
}

/** A word of the prose that the source has just once. */
function singleWord(text, copy, below) {
  const words = [];
  copy.changeRuns((run, { worded, paragraph }) => {
    if (!worded && !/Heading/.test(paragraph))
      words.push(...run.split(" ").filter((word) => /^[a-zé]{4,}$/.test(word)));
  });
  const once = (word) => text.indexOf(word) === text.lastIndexOf(word);
  const start = below(words.length);
  return [...words.slice(start), ...words].find(once);
}

function workings(folder) {
  const { sections, links } = JSON.parse(folder.build("graph", "-f", "json", "book.md"));
  return [sections.map(({ name, number }) => [name, number]), links.map(({ from, to }) => [from, to])];
}

// The two samples are long, so they share the ways of saving between them.
const forms = Object.entries(savings).map((each, at) => [...each, at]);
const formsFor = (seed) => forms.filter((_, at) => seed > 1 || at % 2 === seed);

booksToRevise(randoms).forEach((book, seed) =>
  formsFor(seed).forEach(([form, saving, at]) =>
    test(`${book.name}, saved with ${form}, takes a copy editor's changes`, () => {
      const below = seeded(100 * seed + at + 1);
      const folder = book.folder(saving);
      const copy = WordFile.sent(folder);
      const untouched = folder.tree();
      folder.build("merge", "book.md", "sent.docx");
      assert.deepEqual(folder.tree(), untouched);

      const own = singleWord(book.text, copy, below);
      assert.ok(own);
      folder.write("book.md", bytesOf(book.text.replace(own, "meanwhile"), saving));
      const before = workings(folder);
      while (editAtRandom(copy, below, 40, own) === 0);
      const report = folder.report("merge", "book.md", copy.save());
      assert.deepEqual([report.status, report.diagnostics.filter(({ code }) => code === "not-merged")], [0, []]);

      const bytes = folder.read("book.md", null);
      assert.deepEqual(
        bytesOf(textIn(bytes, saving), saving).toString(saving.encoding).normalize("NFC"),
        bytes.toString(saving.encoding).normalize("NFC"),
      );
      const expected = copy.replace(own, "meanwhile");
      assert.deepEqual(WordFile.sent(folder).paragraphs({ emphasis: true }), expected.paragraphs({ emphasis: true }));
      assert.deepEqual(workings(folder), before);
      if (book.name.startsWith("random") && seed % 2) {
        // What readers get, by another road than the copy's.
        folder.build("book.md", "-o", "book.html");
        const printed = textOf(folder.read("book.html").replaceAll("&#39;", "'")).replace(/[\u00ad\u2060]/g, "");
        for (const paragraph of expected.paragraphs().filter((text) => text.startsWith("Passage")))
          assert.ok(printed.includes(paragraph), paragraph);
      }

      const merged = folder.tree();
      folder.build("merge", "book.md", "edited.docx");
      assert.deepEqual(folder.tree(), merged);
    }),
  ),
);
