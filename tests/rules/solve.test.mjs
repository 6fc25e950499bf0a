// tabook solve, against sums that can be done by hand, a brute force, and the site's own evaluator.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import test from "node:test";
import { bruteForce } from "../support/brute.mjs";
import { BuiltGame, diceSample, diceText, randomGame } from "../support/games.mjs";
import { cases, Folder, program, sample } from "../support/tabook.mjs";

const oddsIn = (folder, ...flags) =>
  JSON.parse(folder.build("solve", "--format=json", "--work=20", ...flags, "book.md"));
const oddsOf = (source, ...flags) => oddsIn(new Folder({ "book.md": source }), ...flags);
const near = (actual, expected, about = "") =>
  assert.ok(Math.abs(actual - expected) < 1e-7, `${actual} is not ${expected}\n${about}`);
const endings = "\n# won {.victory}\n\nWon.\n\n# dead {.death}\n\nDead.\n";

// A fair game of pennies, from 1 to 3 of them, for a goal of 5: the chance is the share of the goal that is held.
const casino = (max) => `---
sheet:
  scores: {gold: {start: 1d3, zero: dead${max}}}
  items: [pass, hat]
  talents: {choose: 1, from: [rich, plain]}
---
# door
[]{may; gain pass} []{gain hat} []{if rich; gain gold} [table]
# table
[Bet](#bet) or [won]{if pass and gold >= 5} or [door-out]{if hat}
# door-out {.ending}
# bet
[]{roll 1d2} []{if roll = 1; gain gold} []{else; lose gold} [table]
${endings}`;

test("a gambler's chance is his share of the goal", () => {
  const odds = oddsOf(casino(", max: 9"));
  assert.deepEqual([odds.format, odds.exact, odds.chance, odds.low, odds.high], [1, true, 0.6, 0.6, 0.6]);
  assert.deepEqual(
    Object.values(odds.heroes).map(({ low }) => low),
    [0.4, 0.6, 0.8],
  );
  assert.deepEqual(odds.heroes.middling.talents, ["rich"]);
  assert.deepEqual(
    odds.without.map(({ name, low }) => `${name} ${low}`),
    ["pass 0", "rich 0.4", "hat 0.6"],
  );
  assert.deepEqual(
    odds["by-score"].map(({ start, low }) => [start, low]),
    [
      [1, 0.4],
      [2, 0.6],
      [3, 0.8],
    ],
  );
  assert.deepEqual(
    odds.deaths.map(({ section }) => section),
    ["bet"],
  );
  near(oddsOf(casino(", max: 9"), "--hero=gold=1,plain").chance, 0.2);
});

test("the `else` of an offer's `if` happens unasked", () => {
  const book = (start) =>
    `---\nsheet: {scores: {a: {start: ${start}}}}\n---\n# s\n[]{if a; may; lose a; else; go dead} [won]\n${endings}`;
  assert.deepEqual(
    [0, 1].map((start) => oddsOf(book(start)).chance),
    [0, 1],
  );
});

test("where a score has no top, the answer is bounded and says so", () => {
  const book = casino("").replace("[Bet](#bet)", "[Bet](#bet) or [won]{if gold / 100}");
  const odds = oddsOf(book);
  assert.ok(odds.low <= 0.6 && odds.low > 0.59 && odds.high >= 0.6, JSON.stringify(odds));
  const endless = book.replace("gold / 100", "gold / 1000 = 900").replace("pass and gold >= 5", "0");
  const report = new Folder({ "book.md": endless }).build("solve", "--work=2", "book.md");
  assert.match(report, /there may be one[^]*grow without end/);
});

test("throws too rare to list, and loops too slow to settle, stay within the bounds", () => {
  const book = (rule, won, dead) =>
    `---\nsheet: {scores: [gold]}\n---\n# a\n[]{${rule}} [won]{if ${won}} [dead]{if ${dead}} [a]{else}\n${endings}`;
  for (const [source, truth] of [
    [book("roll 1d6!", "roll > 126", "roll = 125"), 0.5],
    [book("roll 1d6!", "roll > 300", "0"), 1],
    [book("roll 30d6", "roll = 180", "roll = 30"), 0.5],
    [
      book("roll 20d6", "roll = 120", "0").replace(
        "[a]{else}",
        "[a]{roll 1} [b]\n# b\n[]{roll 1d2} [won]{if roll = 1} [dead]{else}",
      ),
      1,
    ],
  ]) {
    const { low, high, exact } = oddsOf(source, "--work=2");
    assert.ok(low <= truth && truth <= high && (!exact || low === truth), `${low} to ${high}\n${source}`);
  }
  near(oddsOf(book("roll 3d6", "roll = 18", "roll < 5")).chance, 1 / 5);
});

test("with too little work or memory, the bounds hold the answer, and are the same on any number of cores", () => {
  const folder = new Folder({ "book.md": diceText });
  const hero = "--hero=arm=3,wits=8,vigour=19,climbing,beasts";
  const all = ["--work=1", "--work=20", "--memory=1"].map((flag) => oddsIn(folder, hero, "--work=2", flag));
  assert.ok(!all[0].exact && !all[2].exact);
  assert.ok(Math.max(...all.map(({ low }) => low)) <= Math.min(...all.map(({ high }) => high)));
  // The margin is at least four standard errors.
  const { low, best } = all[1];
  assert.ok(low - 2 / Math.sqrt(best.plays) > 0, "too few trial plays to tell");
  assert.ok(best.won / best.plays > low - 2 / Math.sqrt(best.plays), "no strategy wins as often as `low`");
  const cpu = fs.readFileSync("/proc/self/status", "utf8").match(/Cpus_allowed_list:\s*(\d+)/)[1];
  const onOne = folder.tool("taskset", ["-c", cpu, program, "solve", "-f", "json", "--work=20", hero, "book.md"]);
  assert.deepEqual(JSON.parse(onOne), all[1]);
});

const games = cases(30);

/** Returns whether any of the bounds at the least budgets are neither exact nor empty. */
function assertEnclosed({ folder }, expected, source) {
  const all = JSON.parse(folder.probe("bounds"));
  for (const [low, high] of all)
    assert.ok(low < expected + 1e-9 && high > expected - 1e-9, `${all} and ${expected}\n${source}`);
  return all.some(([low, high]) => high - low > 1e-6 && high - low < 1);
}

test(`${games} generated games agree with a brute force, which the bounds at the least budgets enclose`, () => {
  let [doubtful, bounded] = [0, 0];
  // Most are surely won or surely lost, so it goes on until enough are neither.
  for (let seed = 1, tried = 0; tried < games || (doubtful <= games / 10 && tried < 3 * games); seed++) {
    const source = randomGame(seed, 4);
    const built = new BuiltGame(source);
    const expected = bruteForce(built, Number(process.env.STATES ?? 1000));
    if (expected === undefined) continue;
    tried++;
    const odds = oddsIn(built.folder);
    assert.ok(odds.exact, source);
    near(odds.chance, expected, source);
    if (odds.chance === 0 || odds.chance === 1) continue;
    doubtful++;
    if (assertEnclosed(built, expected, source)) bounded++;
  }
  assert.ok(doubtful > games / 10 && bounded >= Math.floor(games / 100));
});

test("so it is with kinds, classes, points, markets, foes at once and noted numbers", () => {
  const lastTest = "# won\n\n[]{roll 1d6 + best(arm) + life - bag} [glory]{if roll > 6} [dead]{else}\n\n# glory {";
  for (let seed = 1, doubtful = 0; doubtful < cases(3); seed++) {
    const source = randomGame(seed, 2, { kit: true }).replace("# won {", lastTest).replace("go s2", "go s1");
    const built = new BuiltGame(source);
    const expected = bruteForce(built, Number(process.env.STATES ?? 2500));
    if (expected === undefined) continue;
    const odds = oddsIn(built.folder);
    assert.ok(odds.exact, source);
    near(odds.chance, expected, source);
    assertEnclosed(built, expected, source);
    if (odds.chance > 0 && odds.chance < 1) doubtful++;
  }
});

test("the site's script, playing the solver's strategy, wins as often as it says", () => {
  const plays = 600;
  for (let seed = 1, tried = 0; tried < cases(3); seed++) {
    const built = new BuiltGame(randomGame(seed, 4));
    const { chance } = oddsIn(built.folder);
    if (chance < 0.1 || chance > 0.9) continue;
    tried++;
    const won = built.traces(plays, "best").filter((trace) => built.scene(built.replay(trace, () => {})).won).length;
    assert.ok(Math.abs(won - plays * chance) < 4 * Math.sqrt(plays * chance * (1 - chance)), `${seed}: ${won}`);
  }
});

test("a book without rules has its answer, and a walkthrough with the riddles' answers", () => {
  const odds = JSON.parse(new Folder().build("solve", "-f", "json", sample));
  assert.deepEqual([odds.chance, odds.exact], [1, true]);
  assert.ok(odds.random.won > 0 && odds.random.won < odds.random.plays);
  assert.match(odds.walkthrough.flatMap((stage) => stage.do).join(), /answer “/);
});

// Each round is won on 5 or 6, and two are needed; three lost ones kill. That is won in 11 of 27 fights.
const den = `---
sheet:
  scores: {life: {start: 3, max: 5, zero: dead}, gold: {start: 2, max: 5}}
  items: {key: {}, hat: {}, salve: {use: lose salve; gain life}}
  fight: {foe: [life], round: [roll 1d6, if roll > 4; lose foe.life, else; lose life]}
---
# hall
[]{may; gain hat} []{may; pay 1 gold; gain salve} [Attic](#attic), [cellar](#cellar) or [den](#den).
# attic
[]{gain gold} [hall]
# cellar
[]{may; gain key} [hall]
# den
::: fight
[Bear]{life=2}

[Slip past](#door)
:::

[door]
# door
[won]{if key} [dead]{if hat or not key}
${endings}`;

test("the walkthrough advises nothing useless, and the report says which things are pointless", () => {
  const { walkthrough } = oddsOf(den);
  assert.deepEqual(
    walkthrough.map(({ section }) => section),
    ["hall", "cellar", "hall", "den", "door", "won"],
  );
  assert.equal(walkthrough.flatMap((stage) => stage.do).join(), "take “You may add key to your sheet.”,flee at once");
  const report = new Folder({ "book.md": den }).build("solve", "book.md");
  assert.match(report, /without any one of these things: hat, salve\.[^]*key +0% +needed/);
  assert.doesNotMatch(report, /riddle|talent/);
});

test("a fight that the best play flees has its chance if fought", () => {
  const plain = den.replace("[]{may; pay 1 gold; gain salve}", "");
  const { fought, "won-if-fought": won, came } = oddsOf(plain).fights[0].best;
  assert.ok(came > 1000 && Math.abs(won / fought - 11 / 27) < 2 / Math.sqrt(fought), `${won} of ${fought}`);
  assert.match(
    new Folder({ "book.md": plain }).build("solve", "book.md"),
    /Most who stand and fight do not win in \d den/,
  );
});

test("--against says how a change has moved the odds, and where", () => {
  const old = den.replace("[Slip past](#door)", "").replace("[]{may; pay 1 gold; gain salve}", "");
  const folder = new Folder({ "old.md": old, "book.md": old.replace("{life=2}", "{life=1}") });
  const odds = oddsIn(folder, "--against=old.md");
  near(odds.against.chance, 11 / 27);
  near(odds.chance, 19 / 27);
  assert.match(
    folder.build("solve", "--against=old.md", "book.md"),
    /easier, by 29\.6 points[^]*best play +40\.7% +70\.4%[^]*wins the fight in \d den[^]*dies in \d den/,
  );
  assert.match(folder.build("solve", "--against=book.md", "book.md"), /is as it was/);
});

const sheetOf = (sheet, text) => `---\nsheet: {${sheet}}\n---\n# a\n${text}\n${endings}`;
const pack = (limit) =>
  `kinds: {pack: {limit: ${limit}}}, items: {rope: {kind: pack}, lamp: {kind: pack}, pan: {kind: pack}, key: {}}`;
for (const [name, truth, source] of [
  [
    "what is thrown in a fight is gone",
    0.5,
    sheetOf(
      "scores: {life: {start: 1, zero: dead}}, items: {bomb: {start: true}}, talents: {choose: 1, from: [x, y]}, " +
        "fight: {foe: [life], round: [roll 1d2, if roll = 1; lose foe.life, else; lose life]}",
      "::: fight\n[Rat]{life=1}\n\n[]{may; pay bomb; lose foe.life}\n:::\n\n[won]{if bomb} [dead]{else}",
    ),
  ],
  [
    "an offer asks for two things of a kind",
    1,
    sheetOf(pack(3), "[]{gain rope; gain lamp} []{may; pay 2 pack; gain key} [won]{if key} [dead]"),
  ],
  [
    "an offer holds another",
    1,
    sheetOf(
      "scores: {gold: {start: 3}, buns: {}}, rules: {shop: may often; pay gold; gain buns}",
      "[]{may; shop} [won]{if buns = 3} [dead]",
    ),
  ],
  [
    "a limit is a score that changes",
    1,
    sheetOf(
      `${pack("might")}, scores: {might: {start: 2}}`,
      "[]{gain rope; gain lamp; gain pan} [b]{if rope and lamp} [dead]\n# b\n[]{lose might} [won]{if might}",
    ),
  ],
  [
    "a condition that never holds makes no difference",
    1,
    sheetOf(
      "scores: [gold], items: [axe, bow]",
      "[]{roll 1d6} []{if roll > 3; gain axe} []{else; gain bow} []{if axe and bow; gain gold} [won]",
    ),
  ],
])
  test(`the odds are exact where ${name}`, () => {
    const odds = oddsOf(source);
    assert.deepEqual([odds.exact, odds.low, odds.high], [true, truth, truth]);
  });

test("the best play keeps betting for as long as that is best, and a curse is called harmful", () => {
  const bets = sheetOf(
    "scores: {gold: {start: 1}}",
    "[b]{pay gold} or [c]\n# b\n[]{roll 1d3} []{if roll > 1; gain 2 gold} [a]\n# c\n[]{roll 1d20} [won]{if roll <= gold} [dead]{else}",
  );
  const { low, best } = oddsOf(bets);
  assert.ok(Math.abs(best.won / best.plays - low) < 2 / Math.sqrt(best.plays), `${best.won} of ${best.plays}`);
  const cursed = sheetOf("items: {idol: {start: true}}", "[]{roll 1d6 - 3 * idol} [won]{if roll > 2} [dead]{else}");
  assert.match(new Folder({ "book.md": cursed }).build("solve", "book.md"), /idol +66\.7% +harmful/);
});

test("a long run gives a first estimate", () => {
  const { stderr } = new Folder({ "book.md": diceText }).run(["solve", "--work=30", "book.md"]);
  assert.match(stderr, /^a first estimate: with the best play, .* chance is \d/m);
});

test("the page plots each score that matters, and the map shows danger and the best way", () => {
  const folder = new Folder({ "book.md": casino(", max: 9").replace("---\n", "---\ntitle: <b>Odds\n") });
  folder.build("solve", "-f", "html", "book.md");
  const page = folder.read("book-odds.html");
  assert.match(page, /By starting gold[^]*<title>1: 40%<\/title>[^]*<title>3: 80%<\/title>/);
  assert.doesNotMatch(page, /<b>/);
  const map = JSON.parse(folder.build("graph", "--danger", "-f", "json", "book.md"));
  assert.deepEqual(
    map.sections.filter(({ danger }) => danger).map(({ name }) => name),
    ["bet"],
  );
  assert.deepEqual([map["best-way"][0], map["best-way"].at(-1)], ["door", "won"]);
  assert.match(folder.build("graph", "--danger", "-f", "svg", "-o", "-", "book.md"), /edge best[^]*% die/);
  folder.tool("dot", ["-Tsvg"], { input: folder.build("graph", "--danger", "-f", "dot", "book.md") });
});

test("Ctrl+C stops a long run, with a word and no file", async () => {
  const folder = new Folder({ "book.md": diceText });
  const child = spawn(program, ["solve", "--work=100000", "-o", "odds.html", "book.md"], { cwd: folder.path });
  let said = "";
  child.stderr.on("data", (text) => (said += text));
  const catchesIt = () =>
    parseInt(fs.readFileSync(`/proc/${child.pid}/status`, "utf8").match(/SigCgt:.*(.)/)[1], 16) & 2;
  while (!catchesIt()) await new Promise((resolve) => setTimeout(resolve, 20));
  child.kill("SIGINT");
  assert.deepEqual(await once(child, "close"), [2, null]);
  assert.match(said, /stopped before there was an answer/);
  assert.deepEqual(folder.list(), ["book.md"]);
});

test("neither sample draws a warning", () => {
  for (const book of [sample, diceSample]) new Folder().build("solve", "--strict", "--work=1", book);
});

test("a win that is found for the middling hero counts for the book, however little work is allowed", () => {
  const odds = JSON.parse(new Folder().build("solve", "--format=json", "--work=20", diceSample));
  assert.ok(odds.heroes.middling.low > 0);
  assert.ok(odds.low > 0);
});
