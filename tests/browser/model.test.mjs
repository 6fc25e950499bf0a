// The model of saves, which needs no browser.
import assert from "node:assert/strict";
import test from "node:test";
import { arrive, latestPresent } from "../../templates/site/script/arrival.js";
import { advance, checked, merge, pathTo, stepOf, tipsOf, unplayed } from "../../templates/site/script/playthrough.js";
import { Saves } from "../../templates/site/script/saves.js";
import { seeded } from "../support/books.mjs";

/** As localStorage: its own keys are those of its items, and it can be full. */
class Storage {
  static full = false;
  getItem(key) {
    return Object.hasOwn(this, key) ? this[key] : null;
  }
  setItem(key, value) {
    if (Storage.full) throw new Error("full");
    this[key] = value;
  }
  removeItem(key) {
    delete this[key];
  }
}

const visit = (page) => ({ page: `${page}.html`, label: page, number: "1", numbering: "n", ending: false });
const pagesTo = (play, id = play.at) =>
  pathTo(play, id)
    .map((step) => step.label)
    .join(" ");
const walked = (play, ...pages) =>
  pages.reduce((so, page) => advance(so, { parent: so.at, choice: "0" }, visit(page), 1), play);

test("a step records its choice, also when a section leads to itself", () => {
  const start = walked(unplayed("b", "p"), "a");
  const [one, two] = ["0", "1"].map((choice) => advance(start, { parent: start.at, choice }, visit("a"), 2));
  assert.equal(pagesTo(one), "a a");
  assert.notEqual(one.at, two.at);
  assert.equal(advance(one, { parent: start.at, choice: "0" }, visit("a"), 3).steps.length, 2);
});

test("copies merge into all their branches, in either order", () => {
  const start = walked(unplayed("b", "p"), "a", "b");
  const [one, two] = [
    { ...walked(start, "c"), guesses: { "b.html": ["x"] } },
    { ...walked(start, "d", "e"), guesses: { "b.html": ["y"] } },
  ];
  for (const whole of [merge(one, two), merge(two, one)]) {
    assert.deepEqual(
      tipsOf(whole).map((tip) => pagesTo(whole, tip.id)),
      ["a b d e", "a b c"],
    );
    assert.deepEqual([pagesTo(whole), whole.guesses], ["a b d e", { "b.html": ["x", "y"] }]);
  }
});

test("a save of format 1 keeps its path, keys, guesses and hints", () => {
  const key = "k".repeat(43);
  const path = [
    { page: "a.html", label: "1 · The gate…" },
    { page: "b.html", key, label: "7 · Up · down", ending: true },
  ];
  const old = {
    format: 1,
    book: "b",
    id: "1-2",
    path,
    guesses: { "a.html": ["x"] },
    hints: { "a.html": 2 },
    updated: 5,
  };
  const play = checked(old, "b", 9);
  assert.deepEqual(
    [play.format, pagesTo(play), play.guesses, play.hints, play.updated],
    [2, "The gate… Up · down", old.guesses, old.hints, 5],
  );
  assert.deepEqual([stepOf(play).key, stepOf(play).ending], [key, true]);
  assert.deepEqual(checked(JSON.parse(JSON.stringify(play)), "b", 9), play);
});

test("what is no save of this book is refused, and parents that form a loop are harmless", () => {
  const play = walked(unplayed("b", "p"), "a", "b");
  for (const bad of [
    null,
    3,
    {},
    { ...play, format: 3 },
    { ...play, book: "c" },
    { ...play, steps: [] },
    { ...play, steps: [{ page: "//x/a.html" }] },
  ])
    assert.equal(checked(bad, "b", 9), null);
  play.steps[0].parent = play.at;
  assert.equal(pagesTo(checked(play, "b", 9)), "a b");
});

for (let seed = 1; seed <= 30; seed++)
  test(`a random reader never loses progress, with seed ${seed}`, async () => {
    const below = seeded(seed);
    const any = (list) => list[below(list.length)];
    const storage = new Storage();
    const savesOf = (tab) => new Saves("b", storage, tab.carried, () => {});
    const tabs = [];
    const made = new Map(); // every path that has been walked, by its playthrough
    const [files, deleted] = [[], new Set()];
    let [pages, present, now] = [[..."abcdefg"], () => true, 0];
    Storage.full = false;

    function land(tab, ticket, page) {
      const seat = arrive(savesOf(tab), ticket, visit(page), `p${now}`, ++now);
      if (!seat) return assert.ok(deleted.has(ticket.play), "a playthrough has gone");
      assert.equal(stepOf(seat.play, seat.step).label, page);
      tab.history[tab.at] = seat;
      made.set(seat.play.id, (made.get(seat.play.id) ?? new Set()).add(pagesTo(seat.play, seat.step)));
    }
    const ticketOf = (tab, intent) => ({ intent, play: tab.history[tab.at].play.id, step: tab.history[tab.at].step });
    async function look(tab, seat = tab.history[tab.at]) {
      const place = savesOf(tab).read(seat.play.id)?.at;
      const found = await latestPresent(seat, async (step) => (present(step.label) ? step.label : null));
      if (found) land(tab, { intent: "view", play: seat.play.id, step: found.step }, found.found);
      assert.equal(savesOf(tab).read(seat.play.id)?.at, place, "looking has moved the place to come back to");
    }
    const onward = (tab) => (tab.history.splice(tab.at + 1), tab.at++);
    const actions = {
      choose(tab) {
        const ticket = { ...ticketOf(tab, "choose"), choice: String(below(2)) };
        const page = any(pages);
        if (!present(page)) return;
        savesOf(tab).write(tab.history[tab.at].play);
        onward(tab);
        land(tab, ticket, page);
        assert.equal(savesOf(tab).read(ticket.play).at, tab.history[tab.at].step);
      },
      begin: (tab) => (onward(tab), land(tab, { intent: "begin" }, pages[0])),
      back: (tab) => tab.at > 0 && (tab.at--, look(tab)),
      reload: (tab) => look(tab),
      secondTab(tab) {
        const copy = { carried: { ...tab.carried }, history: [tab.history[tab.at]], at: 0 };
        return (tabs.push(copy), look(copy));
      },
      delete(tab) {
        const seen = any(savesOf(tab).list());
        if (!seen || tabs.some(({ carried }) => Object.keys(carried).length > 0)) return;
        if (below(2)) actions.choose(any(tabs)); // while the menu is open
        const grown = savesOf(tab).read(seen.id).steps.length > seen.steps.length;
        assert.equal(savesOf(tab).delete(seen), !grown);
        if (grown) return;
        made.delete(seen.id);
        deleted.add(seen.id);
      },
      export: (tab) => files.push(savesOf(tab).export()),
      import: (tab) => files.length && assert.match(savesOf(tab).import(any(files)), /imported|import-known/),
      newEdition() {
        pages = pages.map((page) => (below(4) ? page : `${page}x`));
        present = (page) => pages.includes(page);
      },
      failingHost: () => (present = below(2) ? () => below(2) === 0 : (page) => pages.includes(page)),
    };
    tabs.push({ carried: {}, history: [], at: 0 });
    land(tabs[0], { intent: "begin" }, "a");
    for (let turn = 0; turn < 200; turn++) {
      const name = below(2) ? "choose" : any(Object.keys(actions));
      await actions[name](any(tabs));
      for (const [id, paths] of made) {
        const play = savesOf(tabs[0]).read(id);
        const kept = new Set(play?.steps.map((step) => pagesTo(play, step.id)));
        for (const path of paths) assert.ok(kept.has(path), `${path} is lost by ${name}`);
      }
    }
  });

test("what a full storage cannot take is carried, and merged once it can", () => {
  const [storage, carried, told] = [new Storage(), {}, []];
  const saves = new Saves("b", storage, carried, (phrase) => told.push(phrase));
  Storage.full = false;
  const start = saves.write(walked(unplayed("b", "p"), "a"));
  Storage.full = true;
  const further = saves.write(walked(start, "b"));
  assert.deepEqual([told, pagesTo(saves.read("p"))], [["cannot-save"], "a b"]);
  Storage.full = false;
  saves.write(walked(further, "c"));
  assert.deepEqual([carried, pagesTo(new Saves("b", storage, {}, assert.fail).read("p"))], [{}, "a b c"]);
});
