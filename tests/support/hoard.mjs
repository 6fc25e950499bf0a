// Books in which every kind of thing that a sheet can hold lies before a riddle, behind it, or on both sides.
import { seeded } from "./books.mjs";

/**
 * Each kind, given its `key`, a `word` and a `number` that occur nowhere else. It says what the sheet declares, what
 * `gives` it, what the first section `asks`, and which of its marks only that giving makes known. The section that has
 * its key for a name is its prize.
 */
const kinds = {
  "an item's use": ({ key, word, number }) => ({
    items: `${key}: {name: the ${word}, use: "lose ${key}; gain ${number} gold; go ${key}"}`,
    gives: `[]{gain ${key}}`,
    name: word,
    marks: [word, number],
  }),
  "an item that another's use gives": ({ key, word, number }) => ({
    items: [
      `${key}: {name: the ${word}, use: "lose ${key}; gain ${key}_t[1d2] gold; go ${key}", say: Rub it.}`,
      `${key}_box: {use: "lose ${key}_box; gain ${key}", say: Open it.}`,
    ],
    tables: `${key}_t: [${number}, 1]`,
    gives: `[]{gain ${key}_box}`,
    name: word,
    marks: [word, number],
  }),
  "a score's use": ({ key, word, number }) => ({
    scores: `${key}: {use: "lose ${key}; gain ${number} gold; go ${key}", say: Drink the ${word}.}`,
    gives: `[]{gain 2 ${key}}`,
    marks: [word, number],
  }),
  "a score that only there can fall": ({ key }) => ({
    scores: `${key}: {start: 1, zero: ${key}}`,
    gives: `[]{may; lose ${key}}`,
  }),
  "a score that only there can rise": ({ key }) => ({
    scores: `${key}: {zero: ${key}}`,
    gives: `[]{set ${key} = 1}`,
    asks: `[]{may; lose ${key}}`,
  }),
  "a rule of each section": ({ key, word, number }) => ({
    codewords: `${key}: {name: ${word}}`,
    each: `"if ${key}; lose ${key}; gain ${number} gold; go ${key}"`,
    gives: `[]{may; gain ${key}}`,
    name: word,
    marks: [word, number],
  }),
  "the else of such a rule": ({ key, number }) => ({
    scores: `${key}: {}`,
    each: `"let ${key}_x = ${key} * 2; if ${key}_x < 3; gain 1 gold; else; lose all ${key}; gain ${number} gold; go ${key}"`,
    gives: `[]{may; gain 2 ${key}}`,
    marks: [number],
  }),
  "a rule of each round": ({ key, number }) => ({
    codewords: `${key}: {}`,
    round: `"if ${key}; lose ${key}; gain ${number} gold; go ${key}"`,
    gives: `[]{gain ${key}}`,
    asks: "::: fight\n[Rat]{life=1}\n:::",
    marks: [number],
  }),
  "a called rule": ({ key, word, number }) => ({
    codewords: `${key}: {}`,
    rules: `${key}_r: {say: Listen., do: 'if ${key}; may "${word}"; lose ${key}; gain ${key}_t[1d2] gold; go ${key}'}`,
    tables: `${key}_t: [${number}, 2]`,
    gives: `[]{gain ${key}}`,
    asks: `{${key}_r}`,
    marks: [word, number],
  }),
  "a table": ({ key, number }) => ({
    tables: `${key}: [${number}, 3]`,
    gives: `[]{gain ${key}[1d2] gold} [${key}]`,
    marks: [number],
  }),
  "a foe, a form and a picture": ({ key, word, number }) => ({
    gives: `::: fight\n[${word}]{life=1}\n:::\n\n::: sheet\n- [ ] ${word}\n:::\n\n![A sign](${key}.svg) [${key}]`,
    files: {
      [`${key}.svg`]: `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><path d="M0 0h${number}"/></svg>`,
    },
    marks: [word, number],
  }),
};

/** Its `things` each say whether they are `late`, and have the `marks` by which they would be known. */
export function hoard(seed) {
  const below = seeded(seed * 104_729);
  const names = Object.keys(kinds);
  const things = Array.from({ length: 5 }, (_, i) => {
    const kind = names[i ? below(names.length) : seed % names.length];
    const [key, word, number] = [`thing${i}`, `Zq${"abcde"[i]}word`, String(731_050 + i)];
    const { marks = [], ...thing } = kinds[kind]({ key, word, number });
    const sides = i ? [["near"], ["far"], ["far"], ["near", "far"]][below(4)] : ["far"];
    const prize = `Zq${"abcde"[i]}prize`;
    return { ...thing, kind, key, sides, prize, late: !sides.includes("near"), marks: [...marks, prize] };
  });
  const all = (part) => things.flatMap((thing) => thing[part] ?? []);
  const places = (side) => things.filter(({ sides }) => sides.includes(side));
  const ways = (side) => places(side).map(({ key }) => `[${side}-${key}]`);
  const text = `---
title: Hoard
secret: a-secret-that-is-long-enough
seal-rounds: 10
sheet:
  scores: {${["gold: {}", ...all("scores")].join(", ")}}
  items: {${["bag: {start: true, use: lose bag; go home}", ...all("items")].join(", ")}}
  codewords: {${all("codewords").join(", ")}}
  tables: {${all("tables").join(", ")}}
  rules: {${all("rules").join(", ")}}
  each-section: [${["gain 1 gold", ...all("each")].join(", ")}]
  fight: {foe: [life], round: [${[...all("round"), "lose foe.life"].join(", ")}]}
---

# near

${all("asks").join("\n\n")}

So: [gate] ${ways("near").join(" ")}

# gate

~~~riddle
owl -> far
salt: pepper
~~~

Or [near].

# far

So: [near] ${ways("far").join(" ")}

# home

Zqhome. So: [near] [rest]

# rest {.ending}

${["near", "far"].flatMap((side) => places(side).map(({ key, gives }) => `# ${side}-${key}\n\n${gives}\n\nSo: [near]\n`)).join("\n")}
${things.map(({ key, prize }) => `# ${key}\n\n${prize}. So: [near]\n`).join("\n")}`;
  return { things, files: Object.assign({ "book.md": text }, ...all("files")) };
}
