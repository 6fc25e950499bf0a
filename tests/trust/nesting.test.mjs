// Every construct in every container, with a nonsense word in each place. A word must be in exactly the editions that
// it was meant for, unless a warning names its line.
import assert from "node:assert/strict";
import test from "node:test";
import { seeded } from "../support/books.mjs";
import { cases, Folder } from "../support/tabook.mjs";

const everywhere = ["site", "epub", "print"];
const prefixed = (text, first, rest) => first + text.replaceAll("\n", `\n${rest}`);

/** Each maker takes the editions that its text is meant for, and a container also a maker for what it holds. */
class Writer {
  constructor(seed) {
    this.below = seeded(seed);
    this.words = new Map();
    this.footnotes = [];
    const w = (editions) => this.word(editions);

    this.inlines = {
      word: w,
      code: (e) => `\`${w(e)}\``,
      "code that holds a comment": (e) => `\`<!-- ${w(e)} -->\``,
      "escaped comment": (e) => `\\<!-- ${w(e)} -->`,
      comment: (e) => `${w(e)} <!-- ${w([])} -->`,
      "comment with dashes and marks": (e) => `${w(e)} <!-- ${w([])} -- \` | ${w([])} --> ${w(e)}`,
      link: (e) => `[${w(e)}](#b)`,
      "link with a bar": (e) => `[[${w(e)}|b]]`,
      "link with a class": (e) => this.limited(e, (name, only) => `[${w(only)}](#b){.${name}}`),
      "picture with a class": (e) => this.limited(e, (name, only) => `${w(e)} ![${w(only)}](a.svg){.${name}}`),
    };
    this.inlineContainers = {
      emphasis: (e, inner) => `*${w(e)} ${inner(e)} ${w(e)}*`,
      span: (e, inner) => this.limited(e, (name, only) => `${w(e)} [${w(only)} ${inner(only)}]{.${name}}`),
      "HTML span": (e, inner) => this.limited(e, (name, only) => `${w(e)} <b class="${name}">${inner(only)}</b>`),
      "inline note": (e, inner) => `${w(e)}^[${w(e)} ${inner(e)}]`,
    };
    this.blocks = {
      "two lines": (e) => `${w(e)}\n${w(e)}`,
      "comment on its own line": (e) => `${w(e)}\n<!-- ${w([])} -->\n${w(e)}`,
      "comment of two paragraphs": (e) => `${w(e)} <!-- ${w([])}\n\n~~~\n${w([])} --> ${w(e)}`,
      "comment after code of two lines": (e) =>
        `${w(e)} \`${w(e)}\n${w(e)}\` <!-- ${w([])} -- ${w([])} --> \`${w(e)}\``,
      "code block": (e) => `~~~text\n${w(e)} <!-- ${w(e)} -->\n::: only-site\n${w(e)}\n:::\n~~~`,
      "page break": (e) => `${w(e)}\n\\newpage\n${w(e)}`,
      subheading: (e) => this.limited(e, (name, only) => `### T ${w(only)} {.${name}}`),
      task: (e) => `- [x] ${w(e)}\n- [ ] ${w(e)}`,
      "surplus cell": (e) => `| ${w(e)} |\n|-|\n| ${w(e)} | ${w(e)} |`,
      "unused footnote": (e) => `${w(e)}\n\n[^unused${this.words.size}]: ${w(e)}`,
      riddle: (e) => `${w(e)}\n\n~~~riddle\nzorbanswer -> b\n~~~`,
    };
    this.lines = {
      paragraph: (e, inner) => `${w(e)} ${inner(e)}`,
      cell: (e, inner) => `| ${w(e)} | ${w(e)} |\n|-|-|\n| ${w(e)} ${inner(e)} | ${w(e)} |`,
      heading: (e, inner) => `### T ${inner(e)} ${w(e)}`,
    };
    this.containers = {
      quotation: (e, inner) => prefixed(inner(e), "> ", "> "),
      list: (e, inner) => `- ${w(e)}\n\n${prefixed(inner(e), "  ", "  ")}`,
      "numbered list": (e, inner) => prefixed(inner(e), "10. ", "    "),
      footnote: (e, inner) => {
        const body = inner(e);
        return `${w(e)}[^${this.footnotes.push(prefixed(`${w(e)}\n\n${body}`, `[^${this.footnotes.length + 1}]: `, "    "))}]`;
      },
      div: (e, inner) => this.limited(e, (name, only) => `::: ${name}\n${inner(only)}\n:::`),
      "HTML div": (e, inner) => this.limited(e, (name, only) => `<div class="${name}">\n\n${inner(only)}\n\n</div>`),
      "div in HTML": (e, inner) =>
        this.limited(e, (name, only) => `<center>\n::: ${name}\n${inner(only)}\n:::\n</center>\n`),
      "HTML cell": (e, inner) => `<table><tr><td>\n\n${inner(e)}\n\n</td></tr></table>`,
      details: (e, inner) => `<details><summary>${w(e)}</summary>\n\n${inner(e)}\n\n</details>`,
    };
  }

  word(editions) {
    const word = `W${this.words.size}Q`;
    this.words.set(word, editions);
    return word;
  }

  pick(table) {
    const makers = Object.values(table);
    return makers[this.below(makers.length)];
  }

  limited(editions, make) {
    const [edition, only] = [everywhere[this.below(3)], this.below(2) === 0];
    const left = editions.filter((each) => (each === edition) === only);
    return make(`${only ? "only" : "not"}-${edition}`, left);
  }

  /** Every block, and every inline on every kind of line, the second time inside another inline. */
  constructs() {
    const inlines = Object.values(this.inlines).flatMap((inline) => [
      inline,
      (e) => this.pick(this.inlineContainers)(e, inline),
    ]);
    const lines = Object.values(this.lines).flatMap((line) => inlines.map((inline) => (e) => line(e, inline)));
    return [...Object.values(this.blocks), ...lines];
  }

  /** One section for each construct in each container, which lies in `depth` more. */
  book(depth) {
    const sections = Object.values(this.containers).flatMap((container) =>
      this.constructs().map((construct) => {
        let make = (e) => container(e, construct);
        for (let i = 0; i < depth; i++) {
          const [outer, inner] = [this.pick(this.containers), make];
          make = (e) => outer(e, inner);
        }
        return make(everywhere);
      }),
    );
    const story = sections.map((text, i) => `# s${i}\n\n${text}\n\nOn to [s${i + 1}] or [b].\n\n`).join("");
    return `---\nsecret: some-secret\n---\n${story}# s${sections.length}\n\n# b\n\n${this.footnotes.join("\n\n")}\n`;
  }
}

for (let seed = 1; seed <= cases(4); seed++)
  test(`seed ${seed}`, () => {
    const writer = new Writer(seed);
    const text = writer.book((seed - 1) % 4);
    const folder = new Folder({
      "book.md": text,
      "a.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
    });
    const { status, diagnostics } = folder.report("-f", "all", "--papersize=a3", "book.md");
    const lines = text.split("\n");
    const warnings = diagnostics.filter(({ severity }) => severity !== "note");
    assert.equal(status, 0, JSON.stringify(warnings.filter(({ severity }) => severity === "error").slice(0, 3)));
    // Only what cannot be shown may draw a warning, so that warning of everything would not pass.
    for (const { code, line, message } of warnings)
      assert.match(code, /lost-cell|unused-footnote/, `${message}\n${lines.slice(line - 8, line + 25).join("\n")}`);
    const excused = new Set(warnings.flatMap(({ line }) => lines[line - 1].match(/W\d+Q/g)));

    const inPictures = new Set(text.match(/(?<=!\[)W\d+Q/g));
    const published = [
      ["site", Object.values(folder.tree("book-site")).join()],
      ["epub", Object.values(folder.unzip("book.epub")).join()],
      ["print", folder.read("book.html")],
      ["print", folder.build("-f", "markdown", "book.md")],
      ["print", folder.tool("pdftotext", ["-raw", "book.pdf", "-"]), inPictures],
    ];
    for (const [edition, all, unseen] of published) {
      assert.doesNotMatch(all, /zorbanswer|[\ufdd0-\ufdef]|\xef\xb7/);
      const found = new Set(all.match(/W\d+Q/g));
      for (const [word, editions] of writer.words) {
        if (
          found.has(word) === editions.includes(edition) ||
          excused.has(word) ||
          (unseen?.has(word) && !found.has(word))
        )
          continue;
        const line = lines.findIndex((each) => each.includes(word));
        assert.fail(
          `${word} is ${found.has(word) ? "in" : "not in"} ${edition}:\n${lines.slice(line - 8, line + 8).join("\n")}`,
        );
      }
    }
  });
