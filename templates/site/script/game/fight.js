// A fight: its foes, how the two sides stand, the latest round, and under that the buttons, which keep their place.
import { make, one, say } from "../page.js";
import { withMinus } from "./outcome.js";
import { changeViews, gameButton, setPressable, spaced } from "./parts.js";
import { roundLines, roundsOf } from "./rounds.js";
import { roundId } from "./visit.js";
import { runOutWords, verdictView } from "./working.js";

/**
 * @typedef {import("./rounds.js").Bout} Bout
 * @typedef {import("./parts.js").Table} Table
 */

/**
 * Those of the hero's scores that a fight's rounds change: the ones that can run out, or else the first.
 * @param {import("./session.js").Session} session
 * @param {number} rule
 */
function vitalScores({ game, visit }, rule) {
  const changed = game.variables.filter(
    ({ id, kind }) => kind === "score" && visit.scene.code?.some((step) => step.rule === rule && step.id === id),
  );
  const fatal = changed.filter(({ zero }) => zero);
  return (fatal.length ? fatal : changed.slice(0, 1)).map(({ id }) => id);
}

/**
 * Brings the stat block up to date. Each cell gets its score's name, so that a row can wrap on a narrow screen.
 * @param {Bout} bout
 * @param {HTMLTableRowElement[]} rows
 * @param {string[]} scores
 */
function showFoes({ session: { visit, names }, rule, together }, rows, scores) {
  rows.forEach((row, foe) => {
    const own = visit.happenings.filter(({ fight }) => fight?.rule === rule && fight.foe === foe);
    [...row.cells].slice(1).forEach((cell, i) => {
      cell.dataset.name = names[scores[i]][0];
      cell.dataset.start ??= cell.textContent ?? "";
      cell.textContent = String(own.filter(({ id }) => id === scores[i]).pop()?.value ?? cell.dataset.start);
    });
    const current = visit.fight?.rule === rule && visit.fight.foe === foe;
    if (together) row.className = Number(row.cells[scores.length].textContent) ? "" : "beaten";
    else row.className = current ? "current" : own.length ? "beaten" : "";
  });
}

/** @type {(who: string, score: string, value: number, start: number, className: string) => HTMLElement} */
function standingView(who, score, value, start, className) {
  const gauge = make("span", { className: "gauge" });
  gauge.style.setProperty("--part", String(Math.max(0, value) / Math.max(start, value, 1)));
  const figure = make("span", {}, make("small", {}, score), " ", make("b", {}, withMinus(value)));
  return make("div", { className }, make("span", { className: "who" }, who), " ", figure, gauge);
}

/**
 * Declines what is asked, and fights on unless that has brought news. So the same button always means the same.
 * @param {Table} table
 * @param {number} [foe] who is picked, of several
 */
function fightRound({ session, move }, foe) {
  const { visit } = session;
  const [told, before] = [visit.happenings.length, visit.fight];
  const isQuiet = () => visit.happenings.slice(told).every(({ id }) => id === roundId);
  while (visit.step.do === "ask" && !visit.leaving && isQuiet()) {
    const asked = visit.at;
    move("act", "no");
    if (visit.at === asked) return;
  }
  if (!isQuiet() || visit.fight?.rule !== before?.rule || visit.leaving) return;
  const picking = String(visit.step.options?.findIndex((option) => option.kind === "target" && option.foe === foe));
  move("act", visit.actions().includes(picking) ? picking : "on");
}

/**
 * One to fight a round, or one for each foe who can be picked; and one to fight to the end.
 * @param {Bout} bout
 * @param {Table} table
 * @param {HTMLTableRowElement[]} rows of the foes
 */
function fightButtons({ session, rule, foes, together }, table, rows) {
  const attacks = (together && foes.length > 1 ? foes : []).map((name, i) => {
    const foe = foes.indexOf(name) === foes.lastIndexOf(name) ? name : `${name} ${i + 1}`;
    const button = gameButton(say("game-attack", { foe }), () => fightRound(table, i), `attack ${rule} ${i}`, "attack");
    setPressable(button, !rows[i].matches(".beaten"));
    return button;
  });
  const buttons = [
    ...(attacks.length ? attacks : [gameButton(say("game-fight"), () => fightRound(table), `round ${rule}`)]),
    gameButton(say("game-fight-out"), () => table.move("fight"), `fight ${rule}`, "quiet"),
  ];
  if (session.visit.step.do === "drop") for (const button of buttons) setPressable(button, false);
  return buttons;
}

/**
 * How a fight has ended, and what it cost in all.
 * @param {Bout} bout
 * @param {import("./rounds.js").Round[]} rounds
 * @param {boolean} fresh
 */
function endView({ session, rule, vital }, rounds, fresh) {
  const { leaving, fight } = session.visit;
  const won = fight?.rule !== rule;
  const words = say(won ? "game-won" : leaving?.zero ? "game-lost" : "game-broken-off");
  const costs = vital.flatMap((id) => {
    const own = rounds
      .flat()
      .flatMap(({ happenings }) => happenings)
      .filter((each) => each.id === id);
    const change = own.reduce((sum, each) => sum + each.change, 0);
    return own.length > 1 && change ? changeViews({ change: session.outcome({ ...own[0], change }).change }) : [];
  });
  const more = !won && leaving?.zero ? [runOutWords(session)] : costs.length ? [say("game-in-all"), ...costs] : [];
  return make(
    "p",
    { className: `fight-end turning${fresh ? " fresh" : ""}` },
    verdictView(words, won || (leaving?.zero ? false : undefined)),
    ...(more.length ? [make("small", {}, ...spaced(more))] : []),
  );
}

/**
 * The latest round, and what is asked in it or comes after it.
 * @param {Bout} bout
 * @param {Table} table
 * @param {import("./rounds.js").Round | undefined} round
 */
function reportView(bout, { move }, round) {
  const { fight, step, leaving, happenings } = bout.session.visit;
  const own = fight?.rule === bout.rule ? fight : undefined;
  const asking = own && !leaving && step.do === "ask";
  const report = make(
    "div",
    { className: "fight-report" },
    make("small", { className: "round" }, say("game-round", { number: round?.[0].number ?? 1 })),
    ...(round ? roundLines(bout, round, !asking || own.round !== round[0].number) : []),
  );
  if (!round && !asking) report.append(make("div", { className: "line idle" }, say("game-unfought")));
  if (round && own && !bout.together && own.foe !== round[0].foe) {
    const words = [
      say("game-beaten", { foe: bout.foes[round[0].foe] }),
      say("game-next-foe", { foe: bout.foes[own.foe] }),
    ];
    const className = `line turning${happenings.slice(-1).some(bout.isFresh) ? " fresh" : ""}`;
    report.append(make("div", { className }, verdictView(words[0], true), " ", make("span", {}, words[1])));
  }
  if (asking) {
    /** @type {(label: string, action: string) => HTMLElement} */
    const answer = (label, action) => gameButton(label, () => move("act", action), action, "quiet");
    const buttons = [answer(step.label || say("game-yes"), "yes"), answer(say("game-no"), "no")];
    report.append(make("div", { className: "fight-question" }, ...buttons));
  }
  return report;
}

/**
 * Draws a fight anew. Until the reader has come to it, it is only its stat block.
 * @param {Element} element
 * @param {Table} table
 * @param {number} told how many happenings are old
 */
export function showFight(element, table, told) {
  const { session } = table;
  const { visit, game, names } = session;
  const rule = Number(element.getAttribute("data-rule"));
  const rows = [...(element.querySelector("table")?.tBodies[0].rows ?? [])];
  const scores = game.variables.filter(({ kind }) => kind === "foe").map(({ id }) => id);
  const news = new Set(visit.happenings.slice(told));
  /** @type {Bout} */
  const bout = {
    session,
    rule,
    foes: rows.map((row) => row.cells[0].textContent ?? ""),
    together: Boolean(visit.scene.code?.some((step) => step.rule === rule && step.together)),
    vital: vitalScores(session, rule),
    isFresh: (happening) => news.has(happening),
  };
  showFoes(bout, rows, scores);
  one(".table", element).removeAttribute("tabindex");

  const old = element.querySelector(".fight-panel");
  old?.remove();
  const latest = visit.happenings.filter(({ fight }) => fight?.rule === rule).pop();
  if (!latest?.fight) return;

  const theirs = (bout.together ? [...rows.keys()] : [latest.fight.foe]).map((foe) => {
    const { dataset, textContent } = rows[foe].cells[scores.length];
    return standingView(bout.foes[foe], dataset.name ?? "", Number(textContent), Number(dataset.start), "theirs");
  });
  const standings = make(
    "div",
    { className: "standings" },
    ...bout.vital.map((id) =>
      standingView(say("game-you"), names[id][0], visit.values[id], visit.values[`${id}.start`] ?? 0, ""),
    ),
    ...(bout.together ? [make("div", { className: "horde" }, ...theirs)] : theirs),
  );
  const rounds = roundsOf(bout);
  const report = reportView(bout, table, rounds[rounds.length - 1]);
  const goesOn = visit.fight?.rule === rule && !visit.leaving;
  const justEnded = news.has(latest) || Boolean(old?.querySelector(".fight-foot button"));
  const foot = make(
    "div",
    { className: "fight-foot" },
    ...(goesOn ? fightButtons(bout, table, rows) : [endView(bout, rounds, justEnded)]),
  );
  const panel = element.appendChild(make("div", { className: "fight-panel" }, standings, report, foot));

  const earlier = rounds
    .slice(0, -1)
    .reverse()
    .map((round) =>
      make(
        "li",
        {},
        make("small", { className: "round" }, say("game-round", { number: round[0].number })),
        ...roundLines({ ...bout, isFresh: () => false }, round, true),
      ),
    );
  if (earlier.length)
    panel.append(
      make(
        "details",
        { open: Boolean(old?.querySelector("details")?.open) },
        make("summary", {}, say("game-earlier")),
        make("ol", { className: "log" }, ...earlier),
      ),
    );
}
