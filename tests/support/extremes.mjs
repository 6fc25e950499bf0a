// Books at and past the limits. Each is a function that gives the files of a folder, of which book.md is the source.
import { gzipSync } from "node:zlib";

const lines = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join("");
const section = (text) => ({ "book.md": `# a\n\n${text}\n` });
const game = (sheet, text = "") => ({ "book.md": `---\nsheet: {${sheet}}\n---\n\n# a\n\n${text}\n` });
const names = (count) => `[${lines(count, (i) => `n${i}, `)}]`;
/** A sound header, and no pixels. */
export const png = (width, height) => {
  const bytes = Buffer.from(
    "\x89PNG\r\n\x1a\n\0\0\0\rIHDR........\x08\0\0\0\0....\0\0\0\0IDAT....\0\0\0\0IEND....",
    "latin1",
  );
  bytes.writeUInt32BE(width, 16);
  bytes.writeUInt32BE(height, 20);
  bytes.writeUInt32BE(gzipSync(bytes.subarray(12, 29)).subarray(-8).readUInt32LE(), 29); // gzip has the same checksum
  return bytes;
};

/** Past a limit, with what the refusal must say. */
export const refused = {
  "33 MB of source": [() => section("word ".repeat(7_000_000)), /longer than 32 MB/],
  "50,001 sections": [() => ({ "book.md": lines(50_001, (i) => `# s${i}\n`) }), /more than 50,000 sections/],
  "a list 5,000 deep": [() => section(lines(5000, (i) => `${"  ".repeat(i)}- x\n`)), /nested more than 100/],
  "rules that double their payments": [
    () => ({
      "book.md": `---\nsheet:\n  scores: [gold]\n  rules:\n${lines(20, (i) => `    r${i}: pay 1 gold; r${i + 1}; r${i + 1}\n`)}    r20: pay 1 gold\n---\n\n# a\n\n[b]{r0}\n\n# b\n`,
    }),
    /more than 100 payments/,
  ],
  "51 kinds": [() => game(`kinds: ${names(51)}`), /50 kinds/],
  "11 parameters": [() => game(`rules: {r: {with: ${names(11)}, do: roll 1}}`), /10 parameters/],
  "calls that double": [
    () =>
      game(
        `rules: {${lines(20, (i) => `r${i}: {with: [n], do: "r${i + 1}(n); r${i + 1}(1)"}, `)}r20: {with: [n], do: roll n}}`,
        "[]{r0(1)}",
      ),
    /100,000 calls/,
  ],
  "101 points": [() => game("scores: [gold], points: {share: 101, among: [gold]}"), /100 points/],
  "51 offers to choose from": [
    () => game("scores: [gold]", `::: {choose 1}\n${"{may; gain gold}\n".repeat(51)}:::`),
    /50 offers/,
  ],
  "a market of 201 rows": [
    () =>
      game(
        `scores: [gold], items: ${names(201)}`,
        `::: {.market money=gold}\na|b\n-|-\n${lines(201, (i) => `n${i}|1\n`)}:::`,
      ),
    /200 rows/,
  ],
  "13 foes together": [
    () =>
      game(
        "fight: {foe: [life], round: [lose target foe.life]}",
        `::: {.fight .together}\n${"[Rat]{life=1}\n".repeat(13)}:::`,
      ),
    /12 foes/,
  ],
  "201 noted sections": [
    () =>
      game(
        "codewords: [ash]",
        lines(201, (i) => `{note s${i}}\n\n# s${i}\n\n`),
      ),
    /200 sections/,
  ],
  "51 other books": [() => section(lines(51, (i) => `[Go](b${i}.md#a) `)), /50 other books/],
  "quotations 101 deep": [() => section(`${">".repeat(101)} x`), /nested more than 100/],
  "list markers on one line": [() => section(`${"- ".repeat(100_000)}x`), /nested more than 100/],
  "emphasis 20,000 deep": [
    () => section(`${"*a **b ".repeat(10_000)}${" b** a*".repeat(10_000)}`),
    /nested more than 100/,
  ],
  "divs 101 deep": [() => section("::: x\n".repeat(101)), /nested more than 100/],
  "tags 100,000 deep": [
    () => section(`<div>${"<b>".repeat(100_000)}${"</i>".repeat(100_000)}`),
    /nested more than 100/,
  ],
  "a sparse table of 2,000 by 2,000": [
    () => section(`${"|a".repeat(2000)}\n${"|-".repeat(2000)}\n${"x\n".repeat(2000)}`),
    /100 columns/,
  ],
  "a table of 20,000 columns": [() => section(`${"|a".repeat(20_000)}\n${"|-".repeat(20_000)}\n`), /100 columns/],
  "a sparse table of 100 by 100,000": [
    () => section(`${"|a".repeat(100)}\n${"|-".repeat(100)}\n${"x\n".repeat(100_000)}`),
    /200,000 cells/,
  ],
  "rows of 20,000 cells under two columns": [
    () => section(`a|b\n-|-\n${`${"|a".repeat(20_000)}\n`.repeat(50)}`),
    /100 columns/,
  ],
  "an HTML table that spans its way to 10,000 columns": [
    () => section(`<table>${"<tr><td rowspan=100 colspan=100>x".repeat(100)}`),
    /100 columns/,
  ],
  "100,000 rows of dashes": [() => section("a|b|c\n-|-\n".repeat(50_000)), /200,000 cells/],
  "a million list items": [() => section("- a\n".repeat(999_000)), /punctuation marks/],
  "![[]() 20,000 times": [() => section("![[]()".repeat(20_000)), /open brackets/],
  "a long address used 20,000 times": [
    () => section(`${"[x] ".repeat(20_000)}\n\n[x]: https://example.org/${"y".repeat(20_000)}`),
    /repeat more than/,
  ],
  "footnotes that double each other": [
    () => section(`[^0]\n\n${lines(40, (i) => `[^${i}]: [^${i + 1}] [^${i + 1}]\n\n`)}[^40]: x`),
    /repeat more than/,
  ],
  "8 million marks of punctuation": [() => section("*a* ".repeat(4_000_000)), /punctuation marks/],
  "a million spans": [() => section("*a* ".repeat(950_000)), /punctuation marks/],
  "YAML aliases that multiply": [
    () => ({
      "book.md": `---\ntitle: x\na0: &a0 x\n${lines(20, (i) => `a${i + 1}: &a${i + 1} [${`*a${i}, `.repeat(9)}]\n`)}---\n# a\n`,
    }),
    /YAML aliases/,
  ],
  "YAML 10,000 deep": [() => ({ "book.md": `---\ntitle: ${"[".repeat(10_000)}\n---\n# a\n` }), /nested more than 100/],
  "a riddle of 1,001 lines": [
    () => section(`~~~riddle\n${lines(1001, (i) => `w${i} -> a\n`)}~~~`),
    /more than 1000 lines and spellings/,
  ],
  "300 KB of front matter": [
    () => ({ "book.md": `---\ntitle: ${"x".repeat(300_000)}\n---\n# a\n` }),
    /longer than 256 KB/,
  ],
  "an image of 2.5 billion pixels": [
    () => ({ ...section("![x](x.png)"), "x.png": png(50_000, 50_000) }),
    /100,000,000 pixels/,
  ],
};

/** Within the limits, but hard on anything that is worse than linear. */
export const heavy = {
  "a hub with 10,000 links": () => ({
    "book.md": `# hub\n\n${lines(10_000, (i) => `[s${i}] `)}\n${lines(10_000, (i) => `# s${i}\n\nBack to [hub].\n`)}`,
  }),
  "a chain of 50,000 sections": () => ({
    "book.md": `${lines(49_999, (i) => `# s${i}\n\nOn to [s${i + 1}].\n\n`)}# s49999\n`,
  }),
  "a title of 250,000 colons": () => ({ "book.md": `---\ntitle: "${":".repeat(250_000)}"\n---\n\n# a\n` }),
  "80,000 addresses": () => section("www.example.org a@example.org ".repeat(40_000)),
  "75,000 open instructions, declarations and tags": () =>
    section(["<?", "<!A ", "<a b='"].map((open) => `x ${open.repeat(25_000)}`).join("\n\n")),
  "100,000 comments on one line": () => section("x <!-- y --> ".repeat(100_000)),
  "100,000 closing brackets and unpaired marks": () =>
    section(`${"a] b_ `c ".repeat(100_000)}\n\n${"[a](<b ".repeat(50_000)}`),
  "20,000 link definitions": () =>
    section(`${lines(20_000, (i) => `[d${i}] `)}\n\n${lines(20_000, (i) => `[d${i}]: https://example.org/${i}\n`)}`),
  "20,000 footnotes": () => section(`${lines(20_000, (i) => `x[^${i}] `)}\n\n${lines(20_000, (i) => `[^${i}]: y\n`)}`),
  "100,000 tags in one paragraph": () => section("<i>a</i><br> ".repeat(33_000)),
  "one word of a megabyte": () => section("x".repeat(1_000_000)),
  "5,000 riddles": () => ({
    "book.md": `${lines(5000, (i) => `# s${i}\n\n~~~riddle\nowl | ${i + 9} -> s${i + 1}\nhint: x\n~~~\n`)}# s5000\n`,
  }),
};

export const deadLinks = () => ({
  "book.md": lines(10_000, (i) => `# section${i}\n\n[Go](#sectoin${i + 1}) [section${i + 1}]\n\n`),
});
