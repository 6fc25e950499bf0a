// Rules on paper and in the EPUB.
import assert from "node:assert/strict";
import test from "node:test";
import { castDie } from "../../templates/site/script/game/sheet.js";
import { seeded } from "../support/books.mjs";
import { assertValidEpub } from "../support/epub.mjs";
import { fair } from "../support/fair.mjs";
import { BuiltGame, diceSample, diceText, randomGame } from "../support/games.mjs";
import { Folder, languages, program, textOf } from "../support/tabook.mjs";

/** A reader with a pencil, who knows English and has only the printed words. */
class Pencil {
  scores = {};
  starts = {};
  held = new Set();

  constructor(text, dice) {
    this.state = { dice };
    const [sheet, ...sections] = text.split(/^(\d+)$/m);
    this.sections = new Map(
      sections.flatMap((part, i) => (i % 2 ? [] : [[part, sections[i + 1].replace(/\s+/g, " ")]])),
    );
    this.sheet = sheet;
    for (const [, name, formula] of sheet.matchAll(/^ *(\w+) +(\d+d\d+(?: \+ \d+)?) =/gm))
      this.scores[name] = this.starts[name] = this.amount(formula);
  }

  amount(words) {
    const [, count, sides, more] = words.match(/^(\d+)(?:d(\d+))?(?: \+ (\d+))?$/);
    const dice = Array.from({ length: count }, () => (sides ? castDie(this.state, sides) : 1));
    return dice.reduce((sum, face) => sum + face, Number(more ?? 0));
  }

  score = (name) => (name in this.scores ? name : `${name}s`);

  set(name, value) {
    const [notes] = this.sheet.match(new RegExp(`^${name}: .*`, "m"));
    const most = notes.includes("Never above the start") ? this.starts[name] : notes.match(/Never above (\d+)/)[1];
    this.scores[name] = Math.max(0, Math.min(value, most));
    if (this.scores[name] === 0) this.next ??= notes.match(/At 0, turn at once to (\d+)/)?.[1];
  }

  /** Does what the first of these patterns says that the words fit. */
  by(words, meanings) {
    const [pattern, meaning] = meanings.find(([each]) => each.test(words)) ?? assert.fail(`not understood: ${words}`);
    return meaning(...words.match(pattern).slice(1));
  }

  holds(words) {
    return this.by(words, [
      [/^(.*) or (.*)$/, (one, other) => this.holds(one) || this.holds(other)],
      [/^you rolled at least (\d+)$/, (least) => this.roll >= least],
      [/^you rolled more than (\d+)$/, (least) => this.roll > least],
      [/^you rolled (\d+)–(\d+)$/, (least, most) => this.roll >= least && this.roll <= most],
      [/^you have no (\w+)$/, (name) => this.scores[name] === 0],
      [/^you have at least (\d+) (\w+)$/, (least, name) => this.scores[this.score(name)] >= least],
      [/^you do not have (.*)$/, (thing) => !this.held.has(thing)],
      [/^you have (.*)$/, (thing) => this.held.has(thing)],
    ]);
  }

  affords(steps) {
    const [, price, name] = steps.match(/pay (\d+) (\w+)/) ?? [];
    if (this.held.has(steps.match(/^You may .* add (.*) to your sheet/)?.[1])) return false; // one is enough
    return !price || this.scores[this.score(name)] >= price;
  }

  follow(steps) {
    const change = (sign) => (amount, name) =>
      this.set(this.score(name), this.scores[this.score(name)] + sign * this.amount(amount));
    for (const step of steps.split(/, | and /))
      if (!this.next)
        this.by(step, [
          [/^lose all your (\w+)$/i, (name) => this.set(name, 0)],
          [/^gain (\S+) (\w+)$/i, change(1)],
          [/^(?:lose|pay) (\S+) (\w+)$/i, change(-1)],
          [/^roll (.*)$/i, (dice) => (this.roll = this.amount(dice))],
          [/^(?:add|note) (.*?)(?: to your sheet)?$/i, (thing) => this.held.add(thing)],
          [/^(?:cross|give up) (.*?)(?: off your sheet)?$/i, (thing) => this.held.delete(thing)],
          [/^restore your (\w+) to the starting value$/i, (name) => this.set(name, this.starts[name])],
          [/^turn (?:at once )?to (\d+)$/, (number) => (this.next = number)],
        ]);
  }

  /** Reads a section, taking every offer that can be paid. Returns the steps of each open choice. */
  read(number) {
    this.next = undefined;
    const open = [];
    let [held, skipping, anyOpen] = [false, false, false];
    for (const [piece, terms] of this.sections.get(number).matchAll(/[A-Z][^.:(]*(?:\((.*?)\)|[.:])/g)) {
      const [, condition, otherwise, steps] = (terms ?? piece.slice(0, -1)).match(
        /^(?:if ([^,]*)|(otherwise))?(?:, )?(.*)$/i,
      );
      if (piece.endsWith(":")) skipping = condition ? !this.holds(condition) : !skipping;
      if (piece.endsWith(":") || skipping || this.next) continue;
      const applies = condition ? (held = this.holds(condition)) : !otherwise || !(terms ? anyOpen : held);
      if (!applies || !this.affords(steps)) continue;
      anyOpen ||= Boolean(terms && condition);
      if (terms && !steps.includes("at once")) open.push(steps);
      else if (terms || /^(you may|gain|lose|roll|add|cross) /i.test(steps)) this.follow(steps.replace("You may ", ""));
    }
    return open;
  }
}

test("a reader who has only the printed words plays as the site does", () => {
  const built = new BuiltGame(fair);
  built.folder.build("-o", "book.pdf", "--papersize=a3", "book.md");
  const text = built.folder
    .tool("pdftotext", ["-layout", "book.pdf", "-"])
    .replace(/^[ \f]+/gm, "")
    .replaceAll("\u00a0", " ");
  const endings = new Set();
  for (let seed = 1; seed <= 300; seed++) {
    const [pencil, below] = [new Pencil(text, seed), seeded(seed)];
    let [page, sheet, number] = [built.start, built.hero(seed, []), "1"];
    while (!built.scene(page).ending) {
      assert.equal(built.scene(page).number, number);
      const session = built.enter(page, sheet);
      const { visit } = session;
      const open = (kind) => visit.actions().filter((action) => visit.step.options?.[action]?.kind === kind);
      while (session.act(open("offer")[0] ?? "on"));
      const choices = pencil.read(number);
      assert.equal(open("choice").length, pencil.next ? 0 : choices.length);
      if (!pencil.next) {
        const chosen = below(choices.length);
        pencil.follow(choices[chosen]);
        session.act(open("choice")[chosen]);
      }
      [page, sheet, number] = [visit.leaving.page, session.departure(), pencil.next];
      assert.deepEqual([sheet.values.health, sheet.values.coins], [pencil.scores.HEALTH, pencil.scores.coins]);
      assert.equal(Object.keys(sheet.names).length, pencil.held.size);
    }
    assert.equal(built.scene(page).number, number);
    endings.add(number);
  }
  assert.equal(endings.size, 2);
});

test("every language words every rule, and leaves no slot unfilled", () => {
  const folder = new Folder({ "fair.md": fair });
  for (const lang of languages) {
    const text = folder.build("-f", "markdown", `--lang=${lang}`, "fair.md");
    assert.doesNotMatch(text, /\{[a-z]+\\?\}/);
    if (lang !== "en") assert.doesNotMatch(text, /\byou\b(?! sleep)|your|turn to/i);
  }
});

test("the EPUB is valid, and each section links to the numbers", () => {
  const folder = new Folder({ "game.md": randomGame(3) });
  folder.build("--strict", "-o", "sample.epub", diceSample);
  folder.build("-o", "game.epub", "--proof", "game.md");
  for (const name of ["sample.epub", "game.epub"]) assertValidEpub(folder, name);
  const text = Object.values(folder.unzip("sample.epub")).join("");
  assert.equal(text.match(/>Turn to a number<\/a>/g).length, text.match(/class="number"/g).length);
});

test("the adventure sheet has one page, and names nothing that must be found", () => {
  const folder = new Folder();
  folder.build("-o", "book.pdf", diceSample);
  const sheet = folder
    .tool("pdftotext", ["book.pdf", "-"])
    .split("\f")
    .find((page) => page.includes("Adventure sheet"));
  assert.match(sheet, /2d6\s\+\s12.*Beast-lore.*your pole.*GUARD.*At 0, turn.*has a box/s);
  assert.doesNotMatch(sheet, /billhook|cockerel|BROCK/);
});

test("the Pandoc filter gives the text of the Markdown edition", () => {
  const folder = new Folder({ "fair.md": fair, "sample.md": diceText });
  const pandoc = process.env.PANDOC ?? "pandoc";
  // Pandoc sorts the sheet's scores by name, so the comparison begins after it.
  const story = (html) => textOf(html.slice(html.search(/<h1[^>]*"section-1"/)));
  for (const name of ["fair.md", "sample.md"])
    assert.equal(
      story(folder.tool(pandoc, ["--wrap=none", "--filter", `${program}-pandoc`, name])),
      story(folder.tool(pandoc, ["--wrap=none"], { input: folder.build("-f", "markdown", name) })),
    );
});
