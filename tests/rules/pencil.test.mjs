// A reader who sees only the printed words plays random books beside the site, with the same dice. BOOKS says how many.
import assert from "node:assert/strict";
import test from "node:test";
import { roundId } from "../../templates/site/script/game/visit.js";
import { seeded } from "../support/books.mjs";
import { BuiltGame } from "../support/games.mjs";
import { Pencil } from "../support/pencil.mjs";
import { wordedGame } from "../support/worded.mjs";

const books = Number(process.env.BOOKS ?? (process.env.TABOOK_SANITIZED ? 10 : 25));

/** Reads on until something is open. The site passes by itself over the places where nothing is. */
function catchUp(session) {
  while (!session.visit.actions().some((action) => /^\d/.test(action)) && session.act("on"));
}

/** Holds what the pencil finds open against what the site does, and takes one of those in both. */
function decideIn(session, { sheet }, below, tally) {
  const { visit } = session;
  return (open, isFoot) => {
    catchUp(session);
    const actions = visit.actions().filter((action) => isFoot || /^\d/.test(action));
    const onSite = actions.map((action) => visit.step.options[action]?.rule ?? action.replace("use ", ""));
    // Only the site closes what would give nothing, and then it may be further on.
    const isHere = session.sheet.dice === sheet.dice && (visit.values[roundId] ?? 0) === sheet.round;
    const onPaper = open
      .filter(({ index, gains }) => gains || (isHere && onSite.includes(index)))
      .map(({ index }) => index);
    tally.inVain += open.length - onPaper.length;
    if (!onPaper.length && !isFoot) return undefined;
    assert.deepEqual(onSite, onPaper, "what is open on the site, and on paper");
    tally.decisions++;
    const chosen = below(actions.length + (isFoot ? 0 : 2));
    session.act(actions[chosen] ?? "on");
    return onSite[chosen];
  };
}

function play(built, text, seed, tally) {
  const [pencil, below] = [new Pencil(text, seed), seeded(seed * 7919)];
  let [page, sheet, number] = [built.start, built.hero(seed, []), "1"];
  for (let turns = 0; turns < 20 && !built.scene(page).ending; turns++) {
    const session = built.enter(page, sheet);
    number = pencil.read(number, decideIn(session, pencil, below, tally));
    catchUp(session);
    assert.ok(session.visit.leaving, `paper turns to ${number}, and the site stays`);
    [page, sheet] = [session.visit.leaving.page, session.departure()];
    const { health, coins, pies } = sheet.values;
    const held = Object.keys(sheet.values).filter((id) => "+#".includes(id[0]));
    assert.deepEqual(
      [built.scene(page).number, { HEALTH: health, coins, pies }, held.map((id) => session.names[id][0]).sort()],
      [number, pencil.sheet.scores, pencil.sheet.held.map((name) => name.replace("the codeword ", "")).sort()],
    );
  }
}

test(`in ${books} random books, the printed words lead where the site does, with the same sheet`, (t) => {
  const tally = { decisions: 0, inVain: 0 };
  let printed = "";
  for (let book = 1; book <= books; book++) {
    const built = new BuiltGame(wordedGame(book));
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
  for (const words of ["if you did so and", "do the following", "(at least 0)", "at least 5 coins", "your foe loses 3"])
    assert.ok(printed.includes(words), words);
});
