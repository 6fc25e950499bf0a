// A stay that is saved and taken up again, in the same edition or in another, is as if it had never been left.
import assert from "node:assert/strict";
import test from "node:test";
import { lastingIn } from "../../templates/site/script/game/session.js";
import { sheetFrom } from "../../templates/site/script/game/sheet.js";
import { restoreStay, stayOf } from "../../templates/site/script/game/stay.js";
import { seeded } from "../support/books.mjs";
import { BuiltGame, randomGame } from "../support/games.mjs";
import { cases } from "../support/tabook.mjs";

function takenUp(built, page, arrival, stay) {
  const session = built.enter(page, arrival);
  restoreStay(session, arrival, stay);
  return session;
}

const sheetOf = ({ visit, sheet }) => [lastingIn(visit.values), sheet.dice];
const placeOf = (session) => {
  const { leaving, fight, happenings, values } = session.visit;
  const told = happenings.filter(({ change }) => change).map((each) => [each.rule, session.outcome(each)]);
  const foes = fight ? session.game.variables.filter(({ kind }) => kind === "foe").map(({ id }) => values[id]) : [];
  return [sheetOf(session), leaving?.page, !leaving && [session.visit.at, session.visit.actions(), fight, foes], told];
};

/** Every index moves: the sheet gains an entry, and each section an offer. */
const revised = (source) =>
  source
    .replace("  items:\n", "  items:\n    feather: the feather\n")
    .replace(/^# s\d.*\n/gm, "$&\n[]{may; gain feather}\n");

test("a reader who is carried to another edition and back after every move plays as one who is not", () => {
  for (let seed = 1; seed <= cases(10); seed++) {
    const source = randomGame(seed);
    const [first, second] = [new BuiltGame(source), new BuiltGame(revised(source))];
    const below = seeded(seed);
    for (let play = 0; play < 3; play++) {
      let [page, arrival] = [first.start, sheetFrom(first.hero(play, ["swift"]))];
      let [steady, carried] = [first.enter(page, arrival), first.enter(page, arrival)];
      for (let move = 0; move < 40 && !first.scene(page).ending; move++) {
        const where = `move ${move} of play ${play} of\n${source}`;
        const stay = stayOf(carried, arrival);
        assert.deepEqual(placeOf(takenUp(first, page, arrival, stay)), placeOf(steady), where);
        const abroad = takenUp(second, page, arrival, stay);
        assert.deepEqual(sheetOf(abroad), sheetOf(steady), where);
        carried = takenUp(first, page, arrival, stayOf(abroad, arrival));
        assert.deepEqual(placeOf(carried), placeOf(steady), where);

        const actions = steady.visit.actions();
        if (steady.visit.leaving) {
          [page, arrival] = [steady.visit.leaving.page, sheetFrom(steady.departure())];
          [steady, carried] = [first.enter(page, arrival), first.enter(page, arrival)];
        } else if (actions.length > 0) {
          const action = actions[below(actions.length)];
          // A choice is no move: no stay is saved after it.
          const isChoice = steady.visit.step.options?.[action]?.kind === "choice";
          for (const session of [steady, carried]) session.act(action);
          if (!isChoice || !steady.visit.leaving) continue;
          [page, arrival] = [steady.visit.leaving.page, sheetFrom(steady.departure())];
          [steady, carried] = [first.enter(page, arrival), first.enter(page, arrival)];
        }
      }
    }
  }
});

const inn = (body) => `---
secret: a-secret-for-the-inn-book
sheet:
  scores:
    life: {start: 20, max: start, zero: dead}
    gold: {start: 10}
  items: {ale: the ale, bed: the bed}
  fight:
    foe: [life]
    round: [lose 1 foe.life, lose 1 life]
---

# inn

${body} Then [leave](#dead).

# dead {.death}

Dead.
`;
const ale = '{may "Ale"; pay 2 gold; gain ale}';
const bed = '{may "Bed"; pay 5 gold; gain bed}';
const brawl = (...foes) => `\n\n::: fight\n${foes.join("\n")}\n:::\n\n`;

for (const [what, before, actions, after, expected] of [
  ["a price changes", ale, ["0"], ale.replace("2", "4"), { gold: 8, open: [] }],
  ["an offer is withdrawn", ale, ["0"], bed, { gold: 8, open: ["Bed"] }],
  ["offers change places", `${ale} ${bed}`, ["1"], `${bed} ${ale}`, { gold: 5, open: ["Ale"] }],
  ["an offer is reworded", ale, ["0"], ale.replace("Ale", "Drink"), { gold: 8, open: [] }],
  ["a loss grows", "{lose 3 life}", [], "{lose 19 life}", { life: 17 }],
  ["a gain is cut", `{gain 5 gold} ${ale}`, ["0"], ale, { gold: 13, open: [] }],
  ["rules change places", "{lose 3 life} {gain 1 gold}", [], "{gain 1 gold} {lose 3 life}", { life: 17, gold: 11 }],
  ["a rule is added", "{lose 3 life}", [], "{lose 3 life} {gain 1 gold}", { life: 17, gold: 11 }],
  ["a beaten foe grows", brawl("[Cook]{life=1}"), ["on"], brawl("[Cook]{life=9}"), { life: 19, round: undefined }],
  [
    "a foe is added in mid-fight",
    brawl("[Cook]{life=3}"),
    ["on"],
    brawl("[Cook]{life=3}", "[Dog]{life=1}"),
    { life: 19, round: 2 },
  ],
])
  test(`what was done stays done when ${what}`, () => {
    const [first, second] = [before, after].map((body) => new BuiltGame(inn(body)));
    const arrival = sheetFrom(first.hero(1, []));
    const session = first.enter(first.start, arrival);
    for (const action of actions) assert.ok(session.act(action));
    const { visit } = takenUp(second, second.start, arrival, stayOf(session, arrival));
    const open = visit.actions().flatMap((action) => visit.scene.labels[visit.step.options[action]?.rule] ?? []);
    const seen = { ...visit.values, open, round: visit.fight?.round };
    assert.deepEqual(Object.fromEntries(Object.keys(expected).map((key) => [key, seen[key]])), expected);
  });

test("the author plays a section again with a living hero, and with the values given", () => {
  const built = new BuiltGame(inn(`{lose 25 life} ${ale}`));
  const session = built.enter(built.start, built.hero(1, []));
  const again = (values) => {
    assert.ok(session.play(JSON.stringify(["again", { ...session.visit.values, ...values }])));
    const { visit } = session;
    return [visit.values.life, visit.values["life.start"], visit.happenings[0].change, Boolean(visit.leaving)];
  };
  assert.deepEqual(again({}), [0, 20, -20, true]);
  assert.deepEqual(again({ life: 40 }), [15, 40, -25, false]);
});

test("a stay of any rubbish opens", () => {
  const built = new BuiltGame(inn(`${ale}${brawl("[Cook]{life=3}")}`));
  const arrival = sheetFrom(built.hero(1, []));
  const session = built.enter(built.start, arrival);
  for (const action of ["0", "on", "on"]) session.act(action);
  const sound = stayOf(session, arrival);
  for (const edition of [sound.edition, "another"])
    for (const key of [...Object.keys(sound), "leaving", "shown", "detours", "cast", "forced"])
      for (const rubbish of [null, -7, "x", {}, [null, 3, "x", [], [[]], [0, { to: 0 }]], { page: "//x/a.html" }]) {
        const taken = takenUp(built, built.start, arrival, { ...sound, edition, [key]: rubbish });
        for (const happening of taken.visit.happenings) taken.outcome(happening);
        assert.equal(taken.visit.leaving, undefined);
        assert.ok(Object.values(taken.departure().values).every(Number.isInteger));
      }
});
