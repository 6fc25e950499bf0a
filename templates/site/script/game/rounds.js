// A fight told round by round: what was rolled, who was hit, and what it cost them.
import { make, say } from "../page.js";
import { changeViews, toldView } from "./parts.js";
import { kindOfId, verdictView, workingViews } from "./working.js";

/**
 * @typedef {import("./session.js").Session} Session
 * @typedef {import("./visit.js").Happening} Happening
 *
 * @typedef {object} Bout What the views of one fight go by.
 * @property {Session} session
 * @property {number} rule
 * @property {string[]} foes their names
 * @property {boolean} together whether they all fight at once
 * @property {string[]} vital the ids of the scores by which the hero stands or falls
 * @property {(happening: Happening) => boolean} isFresh
 *
 * @typedef {{ number: number, foe: number, happenings: Happening[] }} Turn against one foe
 * @typedef {Turn[]} Round one turn; or where foes fight together, one for each
 */

/**
 * The rounds in which there is anything to tell.
 * @param {Bout} bout
 */
export function roundsOf({ session, rule, together }) {
  /** @type {Round[]} */
  const rounds = [];
  for (const happening of session.visit.happenings) {
    const { fight, id, change, working } = happening;
    if (fight?.rule !== rule || !fight.round) continue;
    if (!working.some(({ faces }) => faces) && !(session.names[id] && (change || happening.rule !== rule))) continue;
    const last = rounds[rounds.length - 1]?.[0];
    if (last?.number !== fight.round || (!together && last.foe !== fight.foe)) rounds.push([]);
    const turns = rounds[rounds.length - 1];
    if (turns[turns.length - 1]?.foe !== fight.foe) turns.push({ number: fight.round, foe: fight.foe, happenings: [] });
    turns[turns.length - 1].happenings.push(happening);
  }
  return rounds;
}

/**
 * A change, with whose it is. What a foe loses is good for the reader.
 * @param {Session} session
 * @param {Happening} happening
 * @param {string} foe
 */
export function ownedChange(session, happening, foe) {
  const outcome = session.outcome(happening);
  const theirs = kindOfId(session, happening.id) === "foe";
  const change = outcome.change && `${theirs ? foe : say("game-you")}: ${outcome.change}`;
  return changeViews({ ...outcome, change }, theirs === happening.change < 0 || !happening.change);
}

/**
 * A line for each roll, and one for what followed from it.
 * @param {Bout} bout
 * @param {Turn} turn
 * @param {boolean} over whether no more can happen in it
 */
function turnLines({ session, rule, foes, vital, isFresh }, { foe, happenings }, over) {
  /** @type {HTMLElement[]} */
  const lines = [];
  const addLine = () => lines[lines.push(make("div", { className: "line" })) - 1];
  const blows = new Set();
  /** @type {HTMLElement | undefined} */
  let effects;
  for (const happening of happenings) {
    const fresh = isFresh(happening);
    const working = toldView(workingViews(session, happening, foes[foe]), fresh);
    if (working.length) (addLine().append(...working), (effects = undefined));

    const theirs = kindOfId(session, happening.id) === "foe";
    const isBlow = happening.rule === rule && happening.change < 0 && (theirs || vital.includes(happening.id));
    const blow = isBlow && !blows.has(theirs) ? [verdictView(say(theirs ? "game-hit" : "game-hurt"), theirs)] : [];
    if (isBlow) blows.add(theirs);
    const changed = toldView([...blow, ...ownedChange(session, happening, foes[foe])], fresh);
    if (changed.length) (effects = (!blow.length && effects) || addLine()).append(...changed);
  }
  const last = happenings[happenings.length - 1];
  if (over && !blows.size && last.rule === rule)
    addLine().append(...toldView([verdictView(say("game-unhurt"))], isFresh(last)));
  return lines;
}

/** @type {(bout: Bout, round: Round, over: boolean) => HTMLElement[]} */
export const roundLines = (bout, round, over) =>
  round.flatMap((turn, i) => [
    ...(bout.together ? [make("div", { className: "line against" }, bout.foes[turn.foe])] : []),
    ...turnLines(bout, turn, over || i + 1 < round.length),
  ]);
