// A book of any length whose sections can be found on a PDF's pages, and a count of its spoilers from outside.
import { seeded } from "./books.mjs";
import { prose } from "./prose.mjs";

/** Section `sN` begins with the word `QNA` and ends with `QNZ`. */
export function markedBook(seed, sections) {
  const below = seeded(seed);
  const links = new Map();
  let text = "---\ntitle: A Marked Book\n---\n";
  for (let at = 1; at <= sections; at++) {
    const targets = [at + 1, at + 2 + below(6), at + 2 + below(12)].slice(0, 1 + below(3));
    links.set(
      at,
      [...new Set(targets)].filter((to) => to <= sections),
    );
    const choices = links.get(at).map((to) => `If you dare, turn to [s${to}].`);
    const body = Array.from({ length: 1 + below(3) }, () => prose(below, 20 + below(70))).join("\n\n");
    text += `\n# s${at}${at === sections ? " {.ending}" : ""}\n\nQ${at}A ${body}\n\n${choices.join(" ")} Q${at}Z\n`;
  }
  return { text, links };
}

/** The spoilers and the leafing, from nothing but the book's links and the text of its PDF. */
export function measure(links, text) {
  const ends = { A: new Map(), Z: new Map() };
  for (const [index, page] of text.split("\f").entries())
    for (const [, section, end] of page.matchAll(/Q(\d+)([AZ])/g)) ends[end].set(Number(section), index + 1);
  if (ends.A.size !== links.size || ends.Z.size !== links.size) throw new Error("the PDF lacks a section");
  const spread = (end, section) => ends[end].get(section) >> 1;
  const spoilers = new Set();
  const leafing = [];
  for (const [from, targets] of links)
    for (const to of targets) {
      leafing.push(Math.abs(ends.A.get(from) - ends.A.get(to)));
      const pairs = [[from, to], ...targets.map((other) => [other, to]), ...links.get(to).map((next) => [from, next])];
      for (const [a, b] of pairs)
        if (a !== b && spread("A", a) <= spread("Z", b) && spread("A", b) <= spread("Z", a))
          spoilers.add(`${Math.min(a, b)} ${Math.max(a, b)}`);
    }
  const mean = leafing.reduce((a, b) => a + b) / leafing.length;
  return { spoilers: spoilers.size, mean, longest: Math.max(...leafing), pages: ends.A };
}

/** Each section's number, by its name. */
export function lockedNumbers(lock) {
  return Object.fromEntries([...lock.matchAll(/^(\d+) (\S+)$/gm)].map(([, number, name]) => [name, Number(number)]));
}
