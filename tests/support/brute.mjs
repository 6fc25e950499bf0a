// What can happen in a generated game, the slow way: every state is listed, by the site's own evaluator.
import { hasRoomForPoint, pick } from "../../templates/site/script/game/making.js";
import { Session } from "../../templates/site/script/game/session.js";
import { Visit } from "../../templates/site/script/game/visit.js";

/** Runs `play` with every sequence of faces that it can ask its die for, and gives each result with its chance. */
function everyRoll(play) {
  const results = [];
  for (const waiting = [[]]; waiting.length;) {
    const faces = waiting.pop();
    let [used, chance] = [0, 1];
    const result = play((sides) => {
      if (used === faces.length) {
        for (let face = 2; face <= sides; face++) waiting.push([...faces, face]);
        faces.push(1);
      }
      chance /= sides;
      return faces[used++];
    });
    results.push([result, chance]);
  }
  return results;
}

/**
 * `built` is a BuiltGame of a `randomGame`, which asks of `round` only whether it is above 1 or 2. Gives nothing if it
 * has more states than `most`. `facts` says which sections are entered, where a reader is stuck, and which rules and
 * secret ways are taken.
 */
export function everyState(built, most) {
  const { game, folder } = built;
  const { sections, links } = JSON.parse(folder.build("graph", "-f", "json", "book.md"));
  const pages = folder
    .list("site")
    .filter((name) => /^ta_.*\.html$/.test(name) && folder.read(`site/${name}`).includes(`class="number"`));
  const pageOf = (name) =>
    pages.find((page) => built.scene(page).number === String(sections.find((each) => each.name === name).number));
  const nameOf = new Map(sections.map(({ name }) => [pageOf(name), name]));
  const facts = new Set();
  const secrets = links.filter(({ kind }) => kind === "secret").map(({ from, to }) => [pageOf(from), pageOf(to)]);

  const names = Object.assign({}, game.names, ...pages.map((page) => built.scene(page).names));
  const key = Object.keys(names).find((id) => names[id][0] === "key");

  const ids = new Map([
    ["won", 0],
    ["lost", 1],
  ]);
  const states = [null, null];
  const idOf = (page, at, values) => {
    if (at === 0) facts.add(`entered ${nameOf.get(page)}`);
    if (built.scene(page).ending) return built.scene(page).won ? 0 : 1;
    const held = Object.entries(values).filter(([id, value]) => value && (at > 0 || !"~^".includes(id[0])));
    const kept = held.map(([id, value]) => [id, id === "~1" ? Math.min(value, 3) : value]).sort();
    const text = `${page} ${at} ${kept}`;
    if (!ids.has(text)) ids.set(text, states.push({ page, at, values: Object.fromEntries(kept) }) - 1);
    return ids.get(text);
  };
  const visitOf = ({ page, at, values }, die) =>
    Object.assign(new Visit(game, built.scene(page), { ...values }, die), { at: Math.max(0, at - 1) });
  // A state's `at` is 0 on entering, and else one more than its step.
  const outcomes = (state, action) =>
    everyRoll((die) => {
      const visit = visitOf(state, die);
      const chosen = visit.step.options?.[action];
      if (action) visit.act(action);
      visit.advance((step) => step.do !== "pause");
      for (const done of [chosen, visit.leaving, ...visit.happenings])
        if (done) facts.add(`taken ${nameOf.get(state.page)} ${done.rule}`);
      return visit.leaving ? idOf(visit.leaving.page, 0, visit.values) : idOf(state.page, visit.at + 1, visit.values);
    });

  const heroes = everyRoll((die) => {
    const session = Object.assign(Object.create(Session.prototype), { game, beginnings: [] });
    session.visit = new Visit(game, {}, {}, die);
    session.completeHero();
    const { visit } = session;
    const scores = game.points.among.filter((id) => hasRoomForPoint(visit, id));
    const ways = ["swift", "wise"].flatMap((talent) => (scores.length ? scores.map((id) => [id, talent]) : [[talent]]));
    return ways.map((picks) => {
      const hero = new Visit(game, {}, { ...visit.values });
      for (const id of picks) pick(hero, id);
      return idOf(built.start, 0, hero.values);
    });
  });

  const options = [[], []];
  for (let id = 2; id < states.length; id++) {
    if (states.length > most) return undefined;
    const state = states[id];
    const visit = visitOf(state);
    options[id] = state.at === 0 ? [outcomes(state)] : visit.actions().map((action) => outcomes(state, action));
    if (state.at > 0 && visit.step.do === "stand" && visit.step.to === undefined && state.values[key])
      for (const [, to] of secrets.filter(([from]) => from === state.page)) {
        options[id].push([[idOf(to, 0, state.values), 1]]);
        facts.add(`found ${nameOf.get(to)}`);
      }
    if (!options[id].length) facts.add(`stuck ${nameOf.get(state.page)}`);
  }
  return { heroes, options, facts };
}

/** The chance of winning with the best play, if `everyState` can list the states. */
export function bruteForce(built, most) {
  const { heroes, options } = everyState(built, most) ?? {};
  if (!heroes) return undefined;
  const chances = new Float64Array(options.length).fill(1, 0, 1);
  for (let rise = 1; rise > 1e-12;) {
    rise = 0;
    for (let id = options.length - 1; id > 1; id--)
      for (const option of options[id]) {
        let sum = 0;
        for (const [to, chance] of option) sum += chance * chances[to];
        rise = Math.max(rise, sum - chances[id]);
        chances[id] = Math.max(chances[id], sum);
      }
  }
  return heroes.reduce((sum, [firsts, share]) => sum + share * Math.max(...firsts.map((id) => chances[id])), 0);
}
