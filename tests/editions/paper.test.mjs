// Reads the printed book as someone with a pencil does: no links, only the words and numbers on the page.
import assert from "node:assert/strict";
import test from "node:test";
import { randomBook } from "../support/books.mjs";
import { playthroughs } from "../support/lantern.mjs";
import { Folder, sample, textOf } from "../support/tabook.mjs";

class Paper {
  constructor(source, folder = new Folder()) {
    folder.build("-o", "book.html", source);
    const html = folder.read("book.html");
    this.text = textOf(html);
    this.sections = new Map();
    for (const [, number, heading, body] of html.matchAll(/class="number">(\d+)(.*?)<\/header>(.*?)<\/section>/gs)) {
      const prose = body.replace(/<div class="riddle">.*?<\/div>/s, "");
      const bold = [...prose.matchAll(/<strong>(\d+)<\/strong>/g)].map((match) => Number(match[1]));
      this.sections.set(Number(number), { heading: textOf(heading), body: textOf(body), bold });
    }
  }

  /** Where an answer to the riddle of this section leads; undefined if the book shows it to be wrong. */
  solve(number, answer) {
    const { body } = this.sections.get(number);
    const solution = body.match(/check it against (Solution \d+)/)?.[1];
    if (solution) {
      const entry = this.text.split(`${solution} If`)[1].split("Otherwise")[0];
      return Number(entry.split(`“${answer}”`)[1]?.match(/turn to (\d+)/)[1]) || undefined;
    }
    const [, verb, amount = 0] = body.match(
      /(?:Add up the letters .*?\),|Take the number .*?,|is a number:) (?:(add|subtract) (\d+), )?(?:and )?turn to that/,
    );
    const letters = answer.toUpperCase().match(/[A-Z]/g);
    const table = this.text.slice(this.text.indexOf("A 1 B 2"));
    const values = letters?.map((letter) => Number(table.match(`${letter} (\\d+)`)[1])) ?? [Number(answer)];
    if (body.includes("Count the first letter twice")) values.push(values[0]);
    if (body.includes("Count the last letter twice")) values.push(values.at(-1));
    if (body.includes("Count the last two letters twice")) values.push(...values.slice(-2));
    let total = values.reduce((sum, value) => sum + value, verb === "subtract" ? -amount : Number(amount));
    const top = Number(body.match(/If the total is above (\d+)/)?.[1]);
    while (total > top) total -= top;
    const mark = this.sections.get(total)?.heading.match(`From ${number}\\b(?:: turn to (\\d+))?`);
    return mark ? Number(mark[1] ?? total) : undefined;
  }
}

const lantern = new Paper(sample);

for (const { ending, steps } of playthroughs)
  test(`the printed sample is played to "${ending}"`, () => {
    let number = 1;
    for (const { answers, choice } of steps) {
      const outcomes = answers?.map((answer) => lantern.solve(number, answer));
      if (outcomes) assert.equal(new Set(outcomes).size, 1, `${answers} lead to ${outcomes}`);
      number = outcomes ? outcomes[0] : lantern.sections.get(number).bold[choice];
    }
    const { heading, body } = lantern.sections.get(number);
    assert.ok(heading.includes(ending), heading);
    assert.match(body, /The End/i);
  });

test("a wrong answer finds no mark", () => {
  const [lock] = [...lantern.sections].find(([, { heading }]) => heading.includes("The Letter Lock"));
  assert.ok(lantern.solve(lock, "Daisy"));
  for (const answer of ["Margaret", "Peggy"]) assert.equal(lantern.solve(lock, answer), undefined);
});

test("every answer of a random book reaches its section", () => {
  for (let seed = 1; seed <= 10; seed++) {
    const { text, answers } = randomBook(seed, 20 + 15 * seed);
    const paper = new Paper("book.md", new Folder({ "book.md": text }));
    const numberOf = (at) => [...paper.sections].find(([, { body }]) => body.startsWith(`Passage ${at}.`))[0];
    assert.ok(answers.length > 0);
    for (const { from, answer, to } of answers)
      assert.equal(paper.solve(numberOf(from), answer), numberOf(to), `${answer} with seed ${seed}`);
  }
});

for (const [why, left, right] of [
  ["two outcomes have one sum", "stop", "pots"],
  ["an outcome has no sum", "3rd", "fourth"],
])
  test(`a riddle has a solution at the back where ${why}`, () => {
    const folder = new Folder({
      "book.md": `# 1\n~~~riddle\n${left} -> 2\n${right} -> 3\nnearly -> "No."\n~~~\n# 2\n# 3\n`,
    });
    assert.deepEqual(folder.report("-o", "book.html", "book.md").codes, ["paper-solution"]);
    const paper = new Paper("book.md", folder);
    const outcomes = [left, right, "nearly"].map((answer) => paper.solve(1, answer));
    assert.deepEqual(outcomes, [2, 3, undefined]);
  });

const riddleBook = (lines) =>
  new Folder({ "book.md": `# 1\n~~~riddle\n${lines}\n~~~\n${[2, 3, 4, 5, 6, 7].map((n) => `# ${n}\n`).join("")}` });

test("paper confirms no answer that the author lists as wrong", () => {
  const paper = new Paper("book.md", riddleBook('owl -> 2\nlow -> "No."'));
  assert.deepEqual([paper.solve(1, "owl"), paper.solve(1, "low")], [2, undefined]);
  assert.ok(riddleBook('stone -> 2\nsotne -> "No."').report("check", "book.md").codes.includes("same-sum"));

  assert.deepEqual(new Folder().report("check", sample).codes, []);
  const tib = [...lantern.sections.keys()].find(
    (n) => /Add up/.test(lantern.sections.get(n).body) && lantern.solve(n, "causeway"),
  );
  assert.deepEqual(
    ["tide", "sand"].map((wrong) => lantern.solve(tib, wrong)),
    [undefined, undefined],
  );
});

test("a riddle whose answer is a number speaks of no letters", () => {
  const paper = new Paper("book.md", riddleBook("77 -> 2"));
  assert.equal(paper.solve(1, "77"), 2);
  assert.doesNotMatch(paper.text, /letter/);
});

test("codes that lie far apart have a solution, not a thousand subtractions", () => {
  const paper = new Paper("book.md", riddleBook("4711 -> 2\n9035 -> 3"));
  assert.match(paper.sections.get(1).body, /check it against Solution 1/);
  assert.deepEqual([paper.solve(1, "4711"), paper.solve(1, "9035")], [2, 3]);
});
