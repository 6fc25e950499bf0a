// What a game's site holds, and what it does not.
import assert from "node:assert/strict";
import test from "node:test";
import { gzipSync } from "node:zlib";
import { fair } from "../support/fair.mjs";
import { BuiltGame, diceSample } from "../support/games.mjs";
import { Folder, sample } from "../support/tabook.mjs";

function siteOf(source, ...flags) {
  const folder = new Folder({ "book.md": source });
  folder.build("-o", "site", ...flags, "book.md");
  return folder.tree("site");
}
const holding = (site, pattern) => Object.keys(site).filter((name) => pattern.test(site[name]));

test("a name is only on the pages that show it, and a key on none", () => {
  const site = siteOf(fair.replace("{roll 2d6}", "[]{let hidden_bonus = 2} {roll 2d6}"));
  assert.deepEqual(holding(site, /lantern_item|ticket_item|hidden_bonus|quince|skittles"/), []);
  for (const name of ["green lantern", "the ticket", "QUINCE"]) {
    const files = holding(site, new RegExp(name));
    assert.ok(files.length > 0, name);
    for (const file of files)
      assert.match(site[file].split('id="page-rules"')[0], new RegExp(`<article.*${name}`, "s"));
  }
});

test("a page with a secret way is as it would be without", () => {
  const page = (source) => {
    const site = siteOf(source);
    return site[holding(site, /Wade back/)[0]].replace(/ta_\w+\.js|stamp[^>]*/g, "");
  };
  assert.equal(page(fair), page(fair.replace("from=ditch", "from=maze")));
  const site = siteOf(fair);
  const [well] = holding(site, /Treasure in the well/);
  assert.deepEqual(
    holding(site, new RegExp(well)).filter((name) => name !== well && !site[name].includes('"relay"')),
    [],
  );
});

test("a sealed page's rules are sealed with it", () => {
  const source = fair.replace("Treasure in the well.", "Treasure in the well. {gain 7 coins}");
  assert.equal(holding(siteOf(source), /"coins",7/).length, 1);
  assert.deepEqual(holding(siteOf(source, "--seal", "--seal-rounds=1"), /"coins",7|Treasure/), []);
});

test("script and style stay under 56 KB, and a book without rules has none of the game's", () => {
  const own = (book) => {
    const folder = new Folder();
    folder.build("-o", "site", book);
    return folder.list("site").flatMap((name) => (/\.(js|css)$/.test(name) ? folder.read(`site/${name}`) : []));
  };
  assert.ok(own(diceSample).reduce((sum, text) => sum + gzipSync(text).length, 0) < 56 * 1024);
  assert.doesNotMatch(own(sample).join(), /sheet-bar|Visit\{|game-roll|rule-fight|details\.turn/);
});

test("a sheet opens in an edition that adds, drops or bounds a score; and so does any rubbish", () => {
  const old = new BuiltGame(fair).hero(5, []);
  Object.assign(old.values, { coins: 9, gone: 3 });
  const built = new BuiltGame(fair.replace("max: 9}", "max: 4}\n    luck: {start: 1d6 + 10}"));
  const { values } = built.enter(built.start, old).departure();
  assert.deepEqual(
    [values.health, values.coins, values.gone, values.luck > 10],
    [old.values.health, 4, undefined, true],
  );
  for (const sheet of [
    7,
    "x",
    [],
    { values: { health: "many", coins: 1e99, ["__proto__"]: 4 }, names: 3, news: [null, { dice: [1] }], dice: {} },
  ]) {
    const session = built.enter(built.start, sheet);
    for (const move of ["", "[]", '["cast",9]', '["act","toString"]', '["force",3]'])
      assert.equal(session.play(move), false);
    assert.ok(Object.values(session.departure().values).every(Number.isInteger));
  }
});
