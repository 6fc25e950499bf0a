// Books made up from a seed, and one that holds every kind of block.
import { Folder } from "./tabook.mjs";

/** A function that gives whole numbers from 0 to `bound - 1`. */
export function seeded(seed) {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

/**
 * A book in which section `sN` begins "Passage N." and leads to the next, and perhaps elsewhere. The last is the ending.
 * `answers` lists each right answer with the sections that it leads from and to.
 */
export function randomBook(seed, sections, { riddles = true } = {}) {
  const below = seeded(seed);
  const word = () => Array.from({ length: 2 + below(3) }, () => "bdklmnrst"[below(9)] + "aeiou"[below(5)]).join("");
  const prose = () => Array.from({ length: 10 + below(60) }, word).join(" ");
  const answers = [];
  const riddle = (from, targets) => {
    const lines = targets.map((to, line) => {
      const spellings = [`${word()} ${"x".repeat(line + 1)}`, `${word()} ${"z".repeat(line + 1)}`];
      answers.push(...spellings.map((answer) => ({ from, answer, to })));
      return `${spellings.join(" | ")} -> s${to}\n`;
    });
    return `\`\`\`riddle\n${lines.join("")}hint: ${word()}\n\`\`\``;
  };
  let text = `---\ntitle: Book ${seed}\nsecret: secret-${seed}\n---\n`;
  for (let at = 1; at < sections; at++) {
    const targets = [at + 1, 1 + ((at + below(sections - 1)) % sections)].slice(0, 1 + below(2));
    const links = targets.map((to) => `[Take way ${to}](#s${to}).`).join(" ");
    text += `\n# s${at}\n\nPassage ${at}. ${prose()}.\n\n${riddles && below(5) === 0 ? riddle(at, targets) : links}\n`;
  }
  return { text: `${text}\n# s${sections} {.ending}\n\nPassage ${sections}. ${prose()}.\n`, answers };
}

// Each word that begins with "kept" must reach every edition.
const blocks = `
# Rules

kept1 *kept2 **kept3*** ~~kept4~~ \`kept5 <&>\` [kept6]{.smallcaps} and [kept7](#deep), with a note.[^a]
A break\\
kept8 & <https://example.org/?a=1&b=2> [kept9](https://example.org/a%20b/é "A title").

> kept10
>
> 3. kept11
>    - [x] kept12
>    - [ ] kept13

~~~text
kept14 </pre> {{title}}
~~~

| kept15 | |
|:--|--:|
| kept16[^b] | kept17 \\| [s2] |

***

\\newpage

::: {.letter lang=fr}
## kept18 {#deep}
kept19 [kept20[^c]](#s3)
:::

![kept21](a.png){width=50%}

![kept22](a.jpg) ![kept23](a.gif) [![kept24](a.webp)](#s2) <img src=a.svg alt=drawing width=20>

<center>kept25<br>kept26&nbsp;<font color=red>kept27</font></center>

<p align=right><b>kept28<p>kept29 <i>kept30</b> kept31

<table border=1><caption>kept32</caption><tr><th colspan=2>kept33<tr><td>kept34<td><ul>kept35<li>kept36</table>

<details><summary>kept37</summary>

kept38 <a href="#s2">kept39 <a href="#s3">kept40</a></a>

</details>

<dl><dt>kept41<dd>kept42</dl>

<li>kept43</li><td>kept44</td>

A <ruby>kept45<rt>kept46</rt></ruby> <sup>kept47</sup> <span>kept48 <div>kept49</div></span>

[^a]: kept50

    kept51
[^b]: kept52
[^c]: kept53
`;

/** A folder with book.md: every kind of block, untidy HTML and every type of image, before a story of this length. */
export function fullBook(sections) {
  const folder = new Folder({
    "book.md": randomBook(1, sections).text.replace("\n# s1\n", () => `${blocks}\n# s1\n`),
    "a.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 30"><circle cx="20" cy="15" r="9"/></svg>',
  });
  for (const type of ["png", "jpg", "gif", "webp"])
    folder.tool("convert", ["-size", "40x30", "gradient:red-blue", `a.${type}`]);
  return folder;
}

/** The "kept" words of some text, each once, in the order of their numbers. */
export function keptWords(text) {
  return [...new Set(text.match(/kept\d+/g))].sort((a, b) => a.slice(4) - b.slice(4));
}
