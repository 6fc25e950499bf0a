// A reader who sees only the printed words plays random books beside the site, with the same dice.
import assert from "node:assert/strict";
import test from "node:test";
import { roundId } from "../../templates/site/script/game/visit.js";
import { seeded } from "../support/books.mjs";
import { BuiltGame } from "../support/games.mjs";
import { Pencil } from "../support/pencil.mjs";
import { wordedGame } from "../support/worded.mjs";
import { cases } from "../support/tabook.mjs";

const books = cases(15);

/** Makes each of the pencil's decisions on the site too, and asserts that both have the same to choose from. */
class Companion {
  targets = []; // that were picked on the site, where the pencil has not come yet

  constructor(seed, tally) {
    Object.assign(this, { below: seeded(seed * 7919), tally });
  }

  optionOf = (action) => this.session.visit.step.options?.[action];
  isChoice = (action) => this.optionOf(action) && this.optionOf(action).kind !== "target";

  readOn() {
    const others = this.session.visit.actions().filter((action) => this.optionOf(action)?.kind === "target");
    const action = [...others, "on"][this.below(others.length + 1)];
    if (others.length) this.targets.push(this.optionOf(action)?.foe);
    return this.session.act(action);
  }

  /** Reads on until something is open. The site passes by itself over the places where nothing is. */
  catchUp() {
    while (!this.session.visit.actions().some(this.isChoice) && this.readOn());
  }

  pickFoe = () => {
    assert.ok(this.targets.length, "paper picks a foe, and the site does not");
    this.tally.targets++;
    return this.targets.shift();
  };

  pickDrop = (things) => {
    this.catchUp();
    const actions = this.session.visit.actions();
    const onSite = actions.map((action) => this.session.names[action.replace("drop ", "")]?.[0]);
    assert.deepEqual([...onSite].sort(), [...things].sort(), "what can be dropped on the site, and on paper");
    this.tally.drops++;
    const chosen = this.below(actions.length);
    this.session.act(actions[chosen]);
    return onSite[chosen];
  };

  decide(sheet, open, isFoot) {
    this.catchUp();
    const { session, tally } = this;
    const { visit } = session;
    const actions = visit.actions().filter((action) => isFoot || this.isChoice(action));
    const onSite = actions.map((action) => this.optionOf(action)?.rule ?? action.replace("use ", ""));
    // Only the site closes what would give nothing, and then it may be further on.
    const isHere = session.sheet.dice === sheet.dice && (visit.values[roundId] ?? 0) === sheet.round;
    const onPaper = open
      .filter(({ index, gains }) => gains || (isHere && onSite.includes(index)))
      .map(({ index }) => index);
    tally.inVain += open.length - onPaper.length;
    if (!onPaper.length && !isFoot) return undefined;
    assert.deepEqual(onSite, onPaper, "what is open on the site, and on paper");
    tally.decisions++;
    const chosen = this.below(actions.length + (isFoot ? 0 : 2));
    if (chosen < actions.length) session.act(actions[chosen]);
    else this.readOn();
    return onSite[chosen];
  }
}

function play(built, text, seed, tally) {
  const companion = new Companion(seed, tally);
  const pencil = new Pencil(text, seed, companion);
  const { talents, points, names } = built.game;
  const any = (list) => list[companion.below(list.length)];
  const picks = [
    ...Array.from({ length: points.share }, () => any(points.among)),
    ...talents.map(({ from }) => any(from).id),
  ];
  let [page, sheet, number] = [built.start, built.hero(seed, picks), "1"];
  for (let turns = 0; turns < 20 && !built.scene(page).ending; turns++) {
    const session = (companion.session = built.enter(page, sheet));
    for (const id of picks.splice(0)) pencil.sheet.pick(names[id][0]);
    number = pencil.read(number, (open, isFoot) => companion.decide(pencil.sheet, open, isFoot));
    companion.catchUp();
    assert.ok(session.visit.leaving, `paper turns to ${number}, and the site stays`);
    [page, sheet] = [session.visit.leaving.page, session.departure()];
    const held = Object.keys(sheet.values).filter(
      (id) => sheet.values[id] && ("+#".includes(id[0]) || /^(smith|ox)$/.test(id)),
    );
    const scores = session.visit.scores.map(({ id }) => [names[id][0], sheet.values[id]]);
    const aboveZero = (list) => Object.fromEntries(list.filter(([, value]) => value));
    assert.deepEqual(
      [built.scene(page).number, aboveZero(scores), held.map((id) => session.names[id][0]).sort()],
      [
        number,
        aboveZero(Object.entries(pencil.sheet.scores)),
        pencil.sheet.held.map((name) => name.replace("the codeword ", "")).sort(),
      ],
    );
  }
}

/** Returns all that was printed, and how much was decided. */
function playBooks(t, options) {
  const tally = { decisions: 0, inVain: 0, drops: 0, targets: 0 };
  let printed = "";
  for (let book = 1; book <= books; book++) {
    const built = new BuiltGame(wordedGame(book, options));
    const text = built.folder.build("-f", "markdown", "book.md");
    printed += text;
    for (let seed = 1; seed <= 25; seed++)
      try {
        play(built, text, seed, tally);
      } catch (error) {
        assert.fail(`book ${book}, play ${seed}: ${error.message}\n${built.folder.read("book.md")}\n${text}`);
      }
  }
  t.diagnostic(JSON.stringify(tally));
  assert.ok(tally.decisions > 50 * books && tally.inVain > 0);
  return { printed, tally };
}

test(`in ${books} random books, the printed words lead where the site does, with the same sheet`, (t) => {
  const { printed } = playBooks(t);
  for (const words of ["if you did so and", "do the following", "(at least 0)", "at least 5 coins", "your foe loses 3"])
    assert.ok(printed.includes(words), words);
});

test(`so they do in ${books} with kinds, classes, markets, foes at once and noted numbers`, (t) => {
  const { printed, tally } = playBooks(t, { kitted: true });
  assert.ok(tally.drops > books && tally.targets > books);
  for (const words of ["{.market}", "Take at most", "that you noted", "of your choice from Pack", "DREAD"])
    assert.ok(printed.includes(words), words);
});
