// With the same dice and choices, C++ and the site's script are in the same section with the same sheet at every step.
import assert from "node:assert/strict";
import test from "node:test";
import { BuiltGame, diceText, randomGame } from "../support/games.mjs";
import { cases, Folder } from "../support/tabook.mjs";

function compare(source, plays) {
  const built = new BuiltGame(source);
  let steps = 0;
  for (const trace of built.traces(plays))
    built.replay(trace, (stop, { page, values, actions }) => {
      const held = Object.fromEntries(Object.entries(values).filter(([id, value]) => value && id !== "@"));
      assert.deepEqual([page, held], [stop.page, stop.values], `play ${trace.seed} of\n${source.slice(0, 4000)}`);
      assert.ok(!stop.action || actions.includes(stop.action));
      steps++;
    });
  assert.ok(steps >= plays);
}

test("the dice sample", () => compare(diceText, 500));

for (const name of ["codewords", "stamina", "saving-rolls", "pack"])
  test(`the starter ${name}`, () => {
    const folder = new Folder();
    folder.build("new", `--rules=${name}`, "book");
    folder.build("check", "--strict", "book/book.md");
    compare(folder.read("book/book.md"), 300);
  });

test("generated games", () => {
  for (let seed = 1; seed <= cases(25); seed++) compare(randomGame(seed), 50);
});

test("generated games with kinds, classes, markets, foes at once and noted numbers", () => {
  for (let seed = 1; seed <= cases(25); seed++) compare(randomGame(seed, 6, { kit: true }), 50);
});

test("arithmetic at its edges", () => {
  const amounts = [
    "-7 / 2",
    "7 / -2",
    "7 / 0",
    "999999 * 999999 * 9",
    "-999999 * 999999",
    "0 * -1",
    "(0 - 3)d6",
    "(90 + 90)d2",
    "3d2!",
    "1d2!",
    "t[-4, 99]",
    "t[2, 1]",
    "not 5 or -1 and 2",
  ];
  const scores = amounts.map((_, i) => `a${i}: {min: -1000000}`);
  const rules = amounts.map((amount, i) => `[]{let b${i} = ${amount}; set a${i} = b${i}}`);
  compare(
    `---\nsheet:\n  scores: {${scores.join(", ")}}\n  tables: {t: [[1, 2], [3, 4]]}\n---\n# a\n${rules.join("\n")} [b] [a]\n# b\nEnd.\n`,
    50,
  );
});
