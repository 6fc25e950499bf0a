// A source as different editors save it, and books that hold every way to write a name or a word.
import fs from "node:fs";
import path from "node:path";
import { randomBook, seeded } from "./books.mjs";
import { diceSample, randomGame } from "./games.mjs";
import { cases, Folder, sample } from "./tabook.mjs";

const crlf = (text) => text.replaceAll("\n", "\r\n");

/** Each has the text as it is saved, and Node's name for its encoding. */
export const savings = {
  plain: { saved: (text) => text, encoding: "utf8" },
  CRLF: { saved: crlf, encoding: "utf8" },
  "a byte order mark": { saved: (text) => `\ufeff${text}`, encoding: "utf8" },
  "UTF-16": { saved: (text) => `\ufeff${crlf(text)}`, encoding: "utf16le" },
  "decomposed accents": { saved: (text) => text.normalize("NFD"), encoding: "utf8" },
};

export const bytesOf = (text, saving) => Buffer.from(saving.saved(text), saving.encoding);
/** Bytes of such a file as tabook reads them. */
export const textIn = (bytes, saving) =>
  bytes.toString(saving.encoding).replace("\ufeff", "").replaceAll("\r\n", "\n").normalize("NFC");

/** Every form of link, and every place where a rule or a setting names something. */
export const everyName = `---
title: Névé
secret: a-secret-that-is-long-enough
start: porte
sheet:
  scores:
    vigueur: {start: 1d2 + 5, max: start, zero: fin}
    écus:
      name: [écu, écus]
      start: vigueur / 2
    pains: [pain, pains]
    rang:
  items: [clé, "vieille_corde", {épée: "l'épée, longue"}, {pot: un pot}]
  codewords:
    - été
  talents: {choose: 1, from: agilité}
  rules:
    repos:
      say: Rest.
      do: >-
        if clé and
        écus > 0;   gain 1
        vigueur
  each-section: "if pot;\\
    repos"
  tables: {coups: [1, 2]}
  fight:
    foe: {force: FORCE, vigueur: {}}
    round:
      - 'let écart = 1d6 + épée - foe.force'
      - if écart > 0; lose coups[1d2] foe.vigueur; else; lose vigueur
---

# porte

Déjà "vu" -- un été... près de [café], [[puits]] et [[Là->café]], [[puits<-Ici]] ou [[Ça|puits]].
À *côté*, **&eacute;\\*** &amp; \`codé\` [entrer](#café "café") ou [sortir][puits] ou [fuir][loin].[^n]

> Cité: é [payer](#puits){if écus > 1 and
> clé; pay écus} é <!-- é --> après.

| é | à |
|---|---|
| ç \\| ü | [café][] |

<p>Né &agrave; <a href="#café">voir</a> ou [puits], <b>là</b></p>

[loin]: #salle
[^n]: Noté é.

# Le Café {#café apart="puits, salle"}

[Prends é]{gain clé; gain vieille_corde; gain épée; gain pot; gain été; gain pains; gain rang; repos} [salle]{.number}

::: {if été and agilité and vieille_corde and pains > rang; say "Si tout y est"}
[Répare]{set vigueur = vigueur.start; if first; go puits}
:::

- é [Le Café] [salle]{if écus}
- [puits]

# puits {number=café+1}

::: fight
[Bête]{force=3 vigueur=2}
:::

\`\`\`riddle
été -> salle
hiver -> "Gelé, *non*."
hint: Très "chaud".
\`\`\`

# salle {.victory from=café needs="clé and écus"}

Gagné.

# fin {.death}

Perdu.
`;

/** Prose with accents and typed punctuation, so that it is saved otherwise than it is read. */
function accented(text, seed) {
  const below = seeded(seed);
  const words = ["déjà", '"où"', "l'été --", "*né*", "\\*", "&amp;", "ça...", "<!-- é -->", "Å\nß"];
  return text
    .replace(/(?<=Passage \d+\.|^So:) /gm, () => ` ${words[below(words.length)]} ${words[below(words.length)]} `)
    .replace(/(?<=Passage \d+\.|^So:) /m, " A singular word. ");
}

/** Both samples, the book of every name, and random books. `folder(saving)` makes a folder with it as book.md. */
export function booksToRevise(randoms) {
  const book = (name, text, beside) => ({
    name,
    text,
    folder(saving) {
      const folder = new Folder();
      if (beside) fs.cpSync(beside, folder.path, { recursive: true, filter: (file) => !file.endsWith(".md") });
      folder.write("book.md", bytesOf(text, saving));
      return folder;
    },
  });
  return [
    ...[sample, diceSample].map((file) => book(path.basename(file), fs.readFileSync(file, "utf8"), path.dirname(file))),
    book("every name", everyName),
    ...Array.from({ length: randoms }, (_, seed) =>
      book(`random book ${seed}`, accented(seed % 2 ? randomGame(seed) : randomBook(seed, 8).text, seed)),
    ),
  ];
}

export const randoms = cases(2);

/** The index of book.md, with `written` for what the file holds at each of its ranges. */
export function indexOf(folder, saving) {
  const bytes = folder.read("book.md", null);
  const json = folder.probe("index");
  return JSON.parse(json, (_, value) =>
    value?.file ? { ...value, written: textIn(bytes.subarray(value.from, value.to), saving) } : value,
  );
}
