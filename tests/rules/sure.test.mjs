// What `check` is sure of is true: its warnings about random books, against a list of all their states. STATES says how
// large a one is still listed.
import assert from "node:assert/strict";
import test from "node:test";
import { everyState } from "../support/brute.mjs";
import { BuiltGame, randomGame } from "../support/games.mjs";
import { cases } from "../support/tabook.mjs";

const books = cases(12);

/** The fact that a warning stands or falls by. */
function factOf({ code, line, column }, source) {
  const lines = source.split("\n");
  const heading = lines.findLastIndex((each, i) => i < line && each.startsWith("# "));
  const section = lines[heading].split(" ")[1];
  if (code !== "never-open") return `${code === "stuck" ? "stuck" : "entered"} ${section}`;
  if (heading === line - 1) return `found ${section}`;
  const before = [...lines.slice(heading, line - 1), lines[line - 1].slice(0, column)].join("\n");
  return `taken ${section} ${before.match(/::: \{|::: fight|\[(?![RB]at)/g).length - 1}`;
}

test(`in ${books} random books, no warning of stuck, never-open or out-of-reach is false`, (t) => {
  const given = { stuck: 0, "never-open": 0, "out-of-reach": 0, unwinnable: 0 };
  const wrong = [];
  let [trulyStuck, tooLarge] = [0, 0];
  for (let seed = 1; seed - tooLarge <= books; seed++) {
    const source = randomGame(seed, 5, { careless: true });
    const built = new BuiltGame(source);
    const { facts } = everyState(built, Number(process.env.STATES ?? 1000)) ?? {};
    tooLarge += facts ? 0 : 1;
    if (!facts) continue;
    trulyStuck += [...facts].filter((fact) => fact.startsWith("stuck")).length;
    for (const warning of built.folder.report("check", "book.md").diagnostics.filter(({ code }) => code in given)) {
      given[warning.code]++;
      if (facts.has(factOf(warning, source)) !== (warning.code === "stuck"))
        wrong.push(`book ${seed}, line ${warning.line}: ${warning.message}`);
    }
  }
  t.diagnostic(JSON.stringify({ given, wrong: wrong.length, trulyStuck, tooLarge }));
  assert.deepEqual(wrong, []);
  assert.ok(given.stuck > 0.8 * trulyStuck, "too many places where a reader is stuck go unnamed");
  for (const code of ["stuck", "never-open", "out-of-reach"]) assert.ok(given[code] > books / 10, code);
});

test("nor is one of stuck or out-of-reach, in books with kinds, classes, markets and noted numbers", () => {
  let given = 0;
  for (let seed = 1; given < books / 4; seed++) {
    const source = randomGame(seed, 3, { careless: true, kit: true });
    const built = new BuiltGame(source);
    const { facts } = everyState(built, Number(process.env.STATES ?? 2000)) ?? {};
    for (const warning of facts ? built.folder.report("check", "book.md").diagnostics : []) {
      if (!["stuck", "out-of-reach", "unwinnable", "unreachable"].includes(warning.code)) continue;
      given++;
      assert.equal(facts.has(factOf(warning, source)), warning.code === "stuck", `book ${seed}: ${warning.message}`);
    }
  }
});
