// Paper and site agree; and where only the author can make them, `check` says so.
import assert from "node:assert/strict";
import test from "node:test";
import { fullIn } from "../../templates/site/script/game/amount.js";
import { BuiltGame } from "../support/games.mjs";
import { Folder, textOf } from "../support/tabook.mjs";

/** A book whose first section is `text`. `rules` are more of the sheet's own. */
const book = (text, { rules = "", wool = 4 } = {}) => `---
title: Fleece
secret: a-secret-that-is-long-enough
sheet:
  scores:
    pluck: {name: PLUCK, start: 6, max: start, zero: lost}
    craft: {name: CRAFT, start: 3}
    wool: {name: [skein, skeins], start: ${wool}}
    buns: {name: [bun, buns], start: 2, max: 2, use: lose 1 buns; gain 2 pluck}
  items: {crook: {name: the crook, start: true}, bell: the bell}
  rules:
    toll: pay 5 wool
    ${rules}
  fight:
    foe: {pluck: PLUCK}
    round: [lose 1 + edge foe.pluck, lose 1 pluck]
  each-section: let edge = 0
---

# fold

${text}

# home {.victory}

Home.

# lost {.death}

Lost.
`;

const folderOf = (source) => new Folder({ "book.md": source });

function printed(source) {
  const folder = folderOf(source);
  folder.build("-o", "book.html", "book.md");
  return textOf(folder.read("book.html")).replaceAll("\u00a0", " ");
}

const reported = (source, ...codes) =>
  folderOf(source)
    .report("check", "book.md")
    .diagnostics.filter(({ code, severity }) => codes.includes(code) || severity === "error")
    .map(({ message }) => message)
    .join("\n");

/** Each text draws a warning that fits its pattern; one with none draws nothing. */
function assertWarnings(cases, options) {
  for (const [text, pattern = /^$/] of cases)
    assert.match(reported(book(`${text}\n\n[home]`, options), "rule-words", "near-miss"), pattern, text);
}

function visitTo(source) {
  const built = new BuiltGame(source);
  return built.enter(built.start, built.hero(1, []));
}
/** Of the choices and offers where the reader first stands, whether each is open. */
const openIn = ({ visit }) => visit.step.options.map((_, i) => visit.actions().includes(String(i)));

test("the words of a rule say which of its steps depend on which", () => {
  const cases = {
    "if bell; gain wool; if crook; gain craft":
      "If you have the bell, gain 1 skein; if you did so and you have the crook, gain 1 CRAFT.",
    "if bell; gain wool; may; gain craft": "If you have the bell, gain 1 skein; if you did so, you may gain 1 CRAFT.",
    "roll 1d6; if roll > 3; gain wool": "Roll 1d6; if you rolled more than 3, gain 1 skein.",
    "may; if crook; gain wool": "If you have the crook, you may gain 1 skein.",
    "may often; if craft < 5; gain craft":
      "As often as you wish, you may do the following: if you have less than 5 CRAFT, gain 1 CRAFT.",
    "may; if bell; gain wool; else; lose craft":
      "You may do the following: if you have the bell, gain 1 skein; otherwise, lose 1 CRAFT.",
    "may; gain 2 wool; pay 6 wool": "If you have at least 6 skeins, you may gain 2 skeins and pay 6 skeins.",
    "lose max(0, 1d6 - 3) pluck": "Lose 1d6 − 3 (at least 0) PLUCK.",
  };
  const rules = Object.keys(cases).map((rule) => `{${rule}}`);
  const text = printed(book(`${rules.join("\n\n")}\n\n[Trade](#home){gain 2 wool; pay 6 wool}`));
  for (const words of Object.values(cases)) assert.ok(text.includes(words), `${words}\nis not in\n${text}`);
  assert.match(text, /Trade \(if you have at least 6 skeins, gain 2 skeins, pay 6 skeins and turn to/);
  assert.match(reported(book("{if bell; gain wool; if crook or first; gain craft} [home]")), /needs yours/);
});

test("an `else` choice answers the choices that a reader takes it to", () => {
  const aside = (inner) => `::: {if crook}\n${inner}\n:::\n\n`;
  for (const [text, open] of [
    [`${aside("[lost]")}[lost]{if bell} [home]{else}`, [true, false, true]],
    [`${aside("[lost]{if wool}")}[lost]{if bell} [home]{else}`, [true, false, true]],
    [`[lost]{if bell} [home]{else}\n\n${aside("[lost]")}`, [false, true, true]],
    [`[lost]{if wool}\n\n${aside("[lost] [lost]{if bell} [home]{else}")}`, [true, true, false, true]],
    [`${aside("[lost]")}[home]{else}`, [true, false]],
    ["[lost]{toll} [home]{else}", [false, true]],
    ["[]{may; if bell; gain wool} []{else; may; gain craft} [home]", [false, true, true]],
  ])
    assert.deepEqual(openIn(visitTo(book(text))), open, text);
  assertWarnings([
    ["[lost]{if bell} [home]{else} [lost]{if crook}", /a later choice closes this `else`/],
    ["{if bell; gain wool} [lost]{else}", /the alternative to no choice/],
    ["{if bell; go home} [lost]{else}"],
  ]);
});

test("a price is what this reader would pay, also in a rule that is called", () => {
  const rules = 'fare: ["if bell; pay 1 wool", "else; pay 3 wool"]';
  const text = "[home]{fare} [lost]{else} []{may; if crook; pay 2 wool; else; pay 9 wool}";
  assert.deepEqual(openIn(visitTo(book(text, { rules, wool: 2 }))), [false, true, true]);
  assert.deepEqual(openIn(visitTo(book(text, { rules, wool: 3 }))), [true, false, true]);
  for (const [wool, pluck] of [
    [4, 5],
    [5, 6],
  ]) {
    const session = visitTo(book("[home]{toll} {else; lose pluck} [lost]", { wool }));
    session.act("on");
    assert.equal(session.visit.values.pluck, pluck);
  }
  assertWarnings([
    ["{toll}", /too little for the `pay` in "toll" is not stopped/],
    ["{if wool >= 5; toll}"],
    ["Trade at [home]{gain 2 wool; pay 6 wool}.", /asks for this price before any step/],
    ["[Bet what the die shows.]{may; roll 1d6; pay roll wool}", /asks for this price before any step/],
    ["Trade at [home]{pay 3 wool; gain 2 wool}."],
  ]);
});

test("steps after a `go` draw a warning, and are not printed", () => {
  const rules = "bolt: [lose pluck, go home]";
  for (const text of [
    "{go home; gain 7 wool}",
    "{if bell; go lost; gain 7 wool; else; go home}",
    "{bolt; gain 7 wool}",
    "{go home}\n\n{gain 7 wool}",
  ]) {
    assert.match(reported(book(text, { rules }), "near-miss"), /^this is never done/, text);
    assert.doesNotMatch(printed(book(text, { rules })), /7 skeins/);
  }
  assertWarnings([["{if bell; go lost; else; gain 7 wool}"], ["::: {if bell}\n{go lost}\n:::\n\n{gain 7 wool}"]]);
});

test("an amount that can fall below 0 draws a warning, and keeps its meaning", () => {
  assertWarnings([
    ["{lose 1d6 - 3 pluck}", /can fall below 0, and then the site raises pluck/],
    ["{roll 1d6} []{gain roll - craft wool}", /can fall below 0, and then the site lowers wool/],
    ["{lose max(0, 1d6 - 3) pluck} {lose 1d6 - 1 pluck}"],
    ["{roll 1d6} []{if roll > craft; lose roll - craft pluck; else; gain craft - roll wool}"],
  ]);
  const source = book("{lose 1d2 - 3 wool} [home]");
  assert.match(folderOf(source).run(["check", "book.md"]).stderr, /max\(0, …\)/);
  const session = visitTo(source);
  session.act("on");
  assert.ok(session.visit.values.wool > 4);
  const inUse = book("[home]").replace("gain 2 pluck", "gain 1d4 - 2 pluck");
  assert.match(reported(inUse, "rule-words"), /lowers pluck/);
});

test("a reader is said to be stuck only where one can be", () => {
  const stuck = (text) => reported(book(text), "stuck", "unchecked-rules");
  assert.equal(stuck("[home]{lose 1d6 pluck} [lost]{must; pay 1 pluck}"), "");
  assert.equal(stuck("[fold]{if pluck < pluck.start} [home]{must; if first}"), "");
  // Too rare for a few random plays.
  const gates = Array.from({ length: 12 }, (_, i) => `{roll 3d6} [g${i}]{if roll = 18} [home]{else}\n\n# g${i}\n\n`);
  assert.equal(stuck(`${gates.join("")}{roll 1d6} [home]{if roll > 2}`), 'no choice of "g11" covers a roll of 1 to 2');
  assert.equal(reported(book("[home]{must; lose 9 pluck}"), "never-open"), "");
});

test("a name that nothing reads draws a warning", () => {
  const fight = "\n\n::: fight\n[Ram]{pluck=2}\n:::";
  assertWarnings([
    [`[]{let edge = 1}${fight}`],
    [`[]{let egde = 1}${fight}`, /no rule reads "egde"/],
    ["[]{let edge = 1}", /nothing in this section reads "edge"/],
  ]);
  assertWarnings([["", /no rule reads "keen"/]], { rules: "test: let keen = 1d6 < craft" });
  assert.match(folderOf(book("[]{let egde = 1} [home]")).run(["check", "book.md"]).stderr, /did you mean edge\?/);
});

test("words that give another number, score or direction than their rule draw a warning", () => {
  assertWarnings([
    ["[You gain 2 PLUCK.]{lose 2 pluck}", /takes PLUCK, but its words say that the reader gains it/],
    ["[Deduct two points from your CRAFT.]{gain 2 craft}", /gives CRAFT, but its words say that the reader loses it/],
    ["[Du verlierst 2 CRAFT.]{gain 2 craft}", /gives CRAFT/],
    ["[You lose 2 CRAFT.]{lose 2 pluck}", /changes PLUCK, but its words say CRAFT/],
    ["[Lose 2d6 PLUCK.]{lose 1d6 pluck}", /has 1d6, but its words say 2d6/],
    ["[Roll two dice.]{roll 1d6} [home]{if roll > 2}", /rolls 1d6, but its words say 2 dice/],
    ["[Roll two dice.]{roll 2d6} [Roll one die.]{gain 1d6 pluck} [home]{if roll > 2}"],
    ["[Roll one die.]{roll 2d6} [home]{if roll > 2}", /rolls 2d6, but its words say 1 die/],
    ["[Someone died here. Roll for your nerves.]{lose 2d6 pluck}"],
    ["[Pay 3 skeins](#home){pay 4 wool}", /has 4, but its words say 3/],
    ["If you pay 3 skeins, turn to [home]{pay 4 wool}.", /has 4, but its sentence says 3/],
    ["If you pay 4 skeins, turn to [home]{pay 4 wool}. If you pay 2 skeins, [home]{pay 2 wool}."],
    ["If you buy him a drink for 2 skeins, turn to [home]{pay 1 wool}.", /has 1, but its sentence says 2/],
    ["If you want the hat that sold for 9 skeins, and can give 2, turn to [home]{pay 2 wool}."],
    ["They pay 3 skeins here, but you may [haggle](#home){pay 2 wool}."],
    ['[Jump](#home){lose 2 pluck; say "gain 2 PLUCK"}', /takes PLUCK/],
    ["[They pay 2 skeins for it.]{gain 2 wool} [The thief gains 2 skeins.]{lose 2 wool}"],
    ["[With 3 CRAFT or more, you lose only 2.]{if craft >= 3; lose 2 pluck}"],
    ["[Lose 2 PLUCK and gain 2 CRAFT.]{lose 2 pluck; gain 2 craft}"],
  ]);
  assertWarnings([["", /has 1, but its words say 2/]], { rules: "trip: {say: Lose 2 PLUCK., do: lose 1 pluck}" });
});

test("an offer or a use that would give nothing is closed, and the script can tell why", () => {
  const offers = [
    "may often; pay 1 wool; gain crook",
    "may; pay 1 wool; gain buns",
    "may; lose 1 buns; gain 1d6 pluck",
    "may; pay 1 wool; set pluck = pluck.start",
    "may; pay 1 wool; gain crook; gain craft",
    "may; lose 1 craft; gain crook",
    "may; lose 2 pluck",
    "may; pay 9 wool; gain bell",
  ];
  const session = visitTo(book(`${offers.map((offer) => `{${offer}}`).join(" ")} [home]`));
  const { visit, names } = session;
  const reasons = visit.step.options.map(({ open }) => fullIn(open, visit).map((id) => names[id][0]));
  assert.deepEqual(openIn(session), [false, false, false, false, true, true, true, false, true]);
  assert.deepEqual(reasons, [["the crook"], ["buns"], ["PLUCK"], ["PLUCK"], [], [], [], [], []]);
  assert.deepEqual(fullIn(session.game.uses[0].open, visit), ["pluck"]);
  assert.ok(!session.act("use buns") && session.act("6") && session.act("use buns"));
  assert.deepEqual([visit.values.pluck, visit.values.buns, openIn(session)[1]], [6, 1, true]);
  assert.match(reported(book("{may; gain bell} [home]"), "idle-item"), /"bell" is gained/);
});

test("a thing for a sequel is not idle once the victory asks for it, and that prints nothing", () => {
  const source = (rule) =>
    `---\nsheet: {items: [ring]}\n---\n\n# a\n\n{gain ring} [b]\n\n# b {.victory}\n\nHome. ${rule}\n`;
  const folder = new Folder({ "idle.md": source(""), "kept.md": source("[]{if ring}") });
  const [{ hint }] = folder.report("check", "idle.md").diagnostics;
  assert.match(hint, /for a sequel, write \[\]\{if ring\} in the victory/);
  assert.deepEqual(folder.report("check", "kept.md").codes, []);
  const printed = (name) => folder.build("--title=T", "-f", "markdown", "-o", "-", name).replaceAll(" \n", "\n");
  assert.equal(printed("kept.md"), printed("idle.md"));
});

test("a foe at 0 is beaten at once, for the site and for the solver", () => {
  const fight = (blow) => book(`{lose 5 pluck; lose all buns}\n\n::: fight\n[Ram]{pluck=9}\n\n${blow}\n:::\n\n[home]`);
  for (const blow of ["[]{may; pay crook; lose 9 foe.pluck}", "[]{if crook; lose 9 foe.pluck}"]) {
    const session = visitTo(fight(blow));
    if (blow.includes("may")) session.act("0");
    assert.deepEqual([session.visit.fight, session.visit.values.pluck, session.visit.actions()], [undefined, 1, ["0"]]);
    assert.equal(JSON.parse(folderOf(fight(blow)).build("solve", "-f", "json", "book.md")).chance, 1);
  }
  // The blows of a round still fall together.
  const even = book("{lose 5 pluck}\n\n::: fight\n[Ram]{pluck=1}\n:::\n\n[home]");
  assert.equal(JSON.parse(folderOf(even).build("solve", "-f", "json", "book.md")).chance, 0);
});

test("a way to flee that follows its fight draws a warning", () => {
  const after = (text) => `::: fight\n[Ram]{pluck=2}\n:::\n\n${text}`;
  assertWarnings([
    [after("After two rounds you may go to [lost]{if round > 2}."), /looks like a way to flee/],
    [after("If you would rather run away, turn to [lost]."), /looks like a way to flee/],
    [after("[Flee](#lost)"), /looks like a way to flee/],
    [after("If it took long, turn to [lost]{if round > 2}, or else to [home]{else}.")],
    [after("If it took long, turn to [lost]{if round > 2}, or else to [home]{if not (round > 2)}.")],
    [after("If you win, you may flee to [lost].")],
    [after("The others flee. Turn to [lost].")],
  ]);
});

test("a hidden number that no text shows draws a warning", () => {
  const hidden = (text, more = "") =>
    reported(`# yard\n\n${text} [out]\n\n# loft {from=yard ${more}}\n\nHay.\n\n# out\n\nOut.\n`, "near-miss");
  assert.match(hidden("Guess."), /"loft", but no text shows its number/);
  for (const quiet of [
    hidden("It says [loft]{.number}."),
    hidden("Guess.", "number=3"),
    hidden("Add 1.", "number=yard+1"),
  ])
    assert.equal(quiet, "");
});

test("the sheet explains the dice that the book rolls", () => {
  const explained = (text) => printed(book(`${text} [home]`)).match(/\S+ means: [^.]*/g);
  assert.deepEqual(explained("{roll 1d10}"), ["1d10 means: roll one die with 10 sides"]);
  assert.deepEqual(explained("{roll 1d6} {roll 2d6} {lose 3d4 wool}"), [
    "3d4 means: roll 3 dice with 4 sides and add them up",
    "2d6 means: roll two six-sided dice and add them up",
  ]);
  assert.equal(explained(""), null);
});

test("a sheet that is placed in some editions is not printed in the others", () => {
  const placed = (edition) =>
    printed(book("[home]").replace("# fold", `# Rules\n\nRead.\n\n::: ${edition}\n::: sheet\n:::\n:::\n\n# fold`));
  assert.match(placed("only-print"), /CRAFT/);
  for (const edition of ["only-site", "not-print"]) assert.doesNotMatch(placed(edition), /CRAFT/);
});

test("an ending that says so itself is not told twice", () => {
  const source = book("[home] [lost]")
    .replace("Lost.", "The bog closes over you. Your adventure ends here.")
    .replace("Home.", "Here is the fleece that you have won.");
  const built = new BuiltGame(source);
  const pages = Object.entries(built.folder.tree("site")).filter(([name]) => name.endsWith(".html"));
  const site = pages.map(([, html]) => textOf(html)).join(" ");
  for (const text of [printed(source), site]) {
    assert.equal(text.match(/Your adventure ends here/g).length, 1);
    assert.equal(text.match(/You have won/g).length, 1);
  }
});

test("a sheet may have 2,000 names", () => {
  const sheet = (items) =>
    `---\nsheet:\n  scores: [wool]\n  items: [${Array.from({ length: items }, (_, i) => `i${i}`)}]\n---\n# a\n[]{let n = 1; gain n wool} [b]\n# b\nEnd.\n`;
  assert.equal(reported(sheet(1999)), "");
  assert.match(reported(sheet(2000)), /more than 2,000 names/);
});
