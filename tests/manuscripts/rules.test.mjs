// tabook import --rules: a typed gamebook gets a sheet, and its rules play.
import assert from "node:assert/strict";
import test from "node:test";
import { Folder } from "../support/tabook.mjs";

const typed = `The Salt Mine

HOW TO PLAY

Roll one die. Add 4 to the number, and write it in the SKILL box. Your STAMINA is 1 die: roll one die and add 3. You begin with 2 Silver Coins.

1

A guard bars the shaft. If you want to give him 2 Silver Coins, turn to 3. If you would rather fight, turn to 2.

2

MINE GUARD   SKILL 7   STAMINA 4

If you win, turn to 4.

3

Deduct 2 Silver Coins. Test your Skill. If you succeed, turn to 4. If you fail, turn to 6.

4

You find a pick. Gain 1 NERVE point. Roll one die. If you roll 1 or 2, turn to 6. If you roll 3-6, turn to 5.

5

Lose 1 NERVE point. If you have a pick, turn to 7. If not, turn to 6.

6

The shaft caves in. Your adventure ends here.

7

Lose 1 SKILL point for each day in the dark. You have won.
`;

/** The chance that a hero of this skill and stamina beats the guard. */
function duel(skill, stamina, foe = 4) {
  if (foe <= 0 || stamina <= 0) return Number(foe <= 0);
  const ways = (sum) => 6 - Math.abs(sum - 7);
  let [hits, wounds] = [0, 0];
  for (let own = 2; own <= 12; own++)
    for (let other = 2; other <= 12; other++) {
      if (own + skill > other + 7) hits += ways(own) * ways(other);
      if (own + skill < other + 7) wounds += ways(own) * ways(other);
    }
  return (hits * duel(skill, stamina, foe - 2) + wounds * duel(skill, stamina - 2, foe)) / (hits + wounds);
}

test("the book plays by its typed rules, and what stays prose is listed", () => {
  const folder = new Folder({ "old.txt": typed });
  const { diagnostics } = folder.report("import", "--rules=stamina", "old.txt", "-o", "book.md");
  const source = folder.read("book.md");
  const left = diagnostics.filter((each) => each.code === "prose-rule");
  assert.deepEqual(
    left.map(({ file, line }) => [file, source.split("\n")[line - 1]]),
    [["book.md", "Lose 1 SKILL point for each day in the dark. You have won."]],
  );
  assert.match(diagnostics.find((each) => each.code === "import-doubt").message, /LUCK at 1d6 \+ 6, NERVE at 0$/);
  assert.match(source, /name: \[Silver Coin, Silver Coins\], start: 2/);
  assert.doesNotMatch(source, /iron key|meals/);

  let chance = 0;
  for (let skill = 5; skill <= 10; skill++)
    for (let stamina = 4; stamina <= 9; stamina++) {
      const passes = [10, 15, 21, 26, 30, 33][skill - 5] / 36;
      chance += (Math.max(passes, duel(skill, stamina)) * (4 / 6)) / 36;
    }
  const odds = JSON.parse(folder.build("solve", "-f", "json", "book.md"));
  assert.ok(Math.abs(odds.chance - chance) < 1e-6, `${odds.chance} is not ${chance}`);
  assert.equal(odds["prose-rules"], 1);
});

test("a hero begins with the things that the text names, and the import says what it has added", () => {
  const story = "1\n\nIf you have a sword, turn to 2. If you have a rope, turn to 2.\n\n2\n\nYou have won.\n";
  const outfit = "You begin with a hat and a sword. You start without a rope. You set out with Tom to seek the rope.";
  const folder = new Folder({ "old.txt": `${outfit}\n\n${story}` });
  const { stderr } = folder.run(["import", "--rules=stamina", "old.txt", "-o", "book.md"]);
  assert.match(stderr, /the section "dead" is new/);
  assert.match(folder.read("book.md"), /sword: \{name: a sword, start: true\}\n +rope: a rope\n.*\{if sword\}/s);
  assert.deepEqual(folder.report("check", "book.md").codes, ["prose-rule"]);
});

test("the sheet gets what the text has written on it, and what a hero also has", () => {
  const outfit = "You begin with a hat. You also have 8 Gold Pieces and 3 Provisions. You may have up to 9 Provisions.";
  const story = "1\n\nAdd the Silver Whistle to your Adventure Sheet. Add a note of this to your sheet. Turn to 2.\n";
  const folder = new Folder({ "old.txt": `${outfit}\n\n${story}\n2\n\nYou have won.\n` });
  const source = folder.build("import", "--rules=stamina", "old.txt", "-o", "-");
  assert.match(source, /Provisions\].* start: 3\}\n.*Gold Pieces\], start: 8\}/);
  assert.match(source, /items:\n +silver_whistle: the Silver Whistle\n---/);
  assert.match(source, /\[Add the Silver Whistle\]\{gain silver_whistle\}/);
});

test("each starter's sheet gives a sound book, in a file or on standard output", () => {
  const folder = new Folder({ "old.txt": typed });
  for (const rules of ["codewords", "stamina", "saving-rolls", "pack"]) {
    folder.write("piped.md", folder.build("import", `--rules=${rules}`, "old.txt", "-o", "-"));
    folder.build("import", `--rules=${rules}`, "old.txt", "-o", `${rules}.md`);
    for (const book of ["piped.md", `${rules}.md`]) {
      assert.equal(folder.report("check", book).status, 0);
      assert.match(folder.read(book), /\{if pick\}/);
    }
  }
  assert.match(folder.run(["import", "--rules=chess", "old.txt"]).stderr, /no rules called .*chess/);
});

test("the scores get the names that the book's stat blocks and tests have", () => {
  const folder = new Folder({
    "old.txt": `1

OURS HABILETÉ : 9 ENDURANCE : 8

Si vous êtes vainqueur, rendez-vous au 2.

2

Vous perdez 2 points d'ENDURANCE. Tentez votre Chance. Si vous êtes Chanceux, rendez-vous au 3. Sinon, rendez-vous au 1.

3

Vous avez gagné.
`,
  });
  const { codes } = folder.report("import", "--rules=stamina", "old.txt", "-o", "book.md");
  assert.ok(!codes.includes("prose-rule"));
  assert.match(
    folder.read("book.md"),
    /name: CHANCE.*\[OURS\]\{skill=9 stamina=8\}.*\{lose 2 stamina\}.*\{try_luck\}/s,
  );
});
