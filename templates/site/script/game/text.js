// Draws a section as far as the reader has come: what its rules did, and what is wanted next.
import { make, one, say } from "../page.js";
import { isOffered, offerView, showChoices } from "./choices.js";
import { blockOf, coverFrom, uncover } from "./cover.js";
import { showFight } from "./fight.js";
import { showMarket } from "./market.js";
import { dropView } from "./pack.js";
import { gameButton, outcomeView, toldView } from "./parts.js";
import { ownedChange } from "./rounds.js";
import { onwardAddress } from "./series.js";
import { happeningView, runOutWords, verdictView, workingViews } from "./working.js";

/** @param {number} [rule] */
const elementOf = (rule) => document.querySelector(`main [data-rule="${rule}"]`);

/**
 * What follows a rule may have a line of its own, after which a full stop would stand alone.
 * @param {Element} rule
 */
function takeInPunctuation(rule) {
  const next = rule.nextSibling;
  const signs = next instanceof Text && next.data.match(/^\s?[.,;:!?…)”’»]+/)?.[0];
  if (!signs) return;
  next.splitText(signs.length);
  rule.append(next);
}

/**
 * The controls for what the section waits for, other than its choices, offers and fights.
 * @param {import("./parts.js").Table} table
 */
function controlsFor({ session, move }) {
  const { visit } = session;
  const { step, leaving, fight, at } = visit;
  /** @type {(phrase: string, action: string, className?: string) => HTMLElement} */
  const button = (phrase, action, className) =>
    gameButton(phrase, () => move("act", action), `${action} ${at}`, className);
  if (leaving) return [make("a", { className: "button onward", href: onwardAddress(session) }, say("game-go-on"))];
  if (fight) return [];
  if (step.do === "pause") return [button(say("game-roll"), "on", "roll")];
  if (step.do === "ask") return [button(step.label || say("game-yes"), "yes"), button(say("game-no"), "no", "quiet")];
  return step.to === undefined ? [] : [button(say("game-read-on"), "on")];
}

/**
 * Puts the controls where the reader is, and covers what lies beyond.
 * @param {import("./session.js").Session} session
 * @param {HTMLElement[]} controls
 * @param {Element} top where what belongs to no rule is told
 */
function placeControls(session, controls, top) {
  const { step, leaving, fight } = session.visit;
  const bar = make("p", { className: "actions made" }, ...controls);
  if (leaving?.zero && !fight)
    bar.prepend(make("span", { className: "run-out fresh" }, verdictView(runOutWords(session), false)));
  const rule = elementOf(fight?.rule ?? (leaving ?? step).rule);
  const outcomes = rule?.nextElementSibling?.matches(".made") ? rule.nextElementSibling : rule;
  if (!rule || !outcomes) {
    const sentOff = leaving && (step.do === "stand" || step.do === "show"); // by a use
    top.after(bar);
    if (!sentOff) coverFrom(bar, false);
  } else if (fight) {
    if (leaving) one(".fight-foot", rule).after(bar);
    coverFrom(rule, false);
  } else if (step.do === "stand" && !leaving) {
    // The sentence that leads up to the rule goes with it, unless a choice stands there.
    const block = blockOf(rule);
    const shared = step.options?.some((option) => block.contains(elementOf(option.rule)));
    coverFrom(shared ? rule : block, true);
    if (shared) block.after(bar);
    else block.before(bar);
  } else if (leaving) {
    // What the text goes on to say is not for a reader whose score has run out.
    coverFrom(leaving.zero ? outcomes : blockOf(rule), false);
    blockOf(rule).after(bar);
  } else {
    const inline = make("span", { className: "wanted made" }, ...controls);
    outcomes.after(inline);
    coverFrom(inline, false);
  }
}

/**
 * Puts the question of what to leave after the text that raised it, and covers what lies beyond.
 * @param {import("./parts.js").Table} table
 * @param {Element} top where what belongs to no rule is told
 */
function placeDrop(table, top) {
  const { step, fight } = table.session.visit;
  const rule = elementOf(fight?.rule ?? step.rule);
  const view = dropView(table);
  if (rule?.matches(".rule") && !isOffered(table.session.visit, step.rule))
    coverFrom(rule.nextElementSibling ?? rule, false);
  (rule ? blockOf(rule) : top).after(view);
  coverFrom(view, false);
}

/**
 * What a rule did. Of an offer that is taken again and again, only the last time, and in a fight only until the round
 * is fought.
 * @param {import("./session.js").Session} session
 * @param {Element | null} element none, for what belongs to no rule
 * @param {number} told
 */
function outcomesAt(session, element, told) {
  const { happenings, fight } = session.visit;
  /** @param {import("./visit.js").Happening} happening */
  const stepKey = ({ rule, id, working }) => JSON.stringify([rule, id, working[working.length - 1].amount]);
  return happenings.flatMap((each, i) => {
    if (elementOf(each.rule) !== element || (!element && (each.fight || !each.change))) return [];
    if (
      isOffered(session.visit, each.rule) &&
      happenings
        .slice(i + 1)
        .map(stepKey)
        .includes(stepKey(each))
    )
      return [];
    if (!each.fight) return happeningView(session, each, i >= told);
    if (i < told && each.fight.round !== fight?.round) return [];
    const foe =
      elementOf(each.fight.rule)?.querySelector("table")?.tBodies[0].rows[each.fight.foe].cells[0].textContent ?? "";
    return toldView([...workingViews(session, each, foe), ...ownedChange(session, each, foe)], i >= told);
  });
}

/**
 * @param {import("./parts.js").Table} table
 * @param {number} told how many happenings are old
 */
export function showSection(table, told) {
  const { session } = table;
  const { visit } = session;
  for (const made of document.querySelectorAll("main .made")) made.remove();
  uncover();

  const news = session.sheet.news.flatMap((each) => outcomeView(each, told === 0));
  const top = make("p", { className: "news made" }, ...news, ...outcomesAt(session, null, told));
  (document.querySelector(".chapter:last-of-type > header") ?? one("main").firstElementChild)?.after(top);
  showChoices(session);
  for (const element of document.querySelectorAll("main [data-rule]:not(.price)")) {
    const rule = Number(element.getAttribute("data-rule"));
    if (element.matches(".rule-condition")) element.toggleAttribute("hidden", !visit.shown.get(rule));
    else if (element.matches(".rule-fight")) showFight(element, table, told);
    else {
      const outcomes = outcomesAt(session, element, told);
      if (element.matches(".rule")) takeInPunctuation(element);
      element.after(offerView(table, element, outcomes) ?? make("span", { className: "made" }, ...outcomes));
    }
    const idle = visit.passed.has(rule) && !visit.happenings.some((each) => each.rule === rule);
    element.classList.toggle("idle", idle && element.matches(".rule") && (visit.leaving ?? visit.step).rule !== rule);
  }
  for (const market of document.querySelectorAll("main .market .table")) showMarket(market, table, told);
  if (visit.step.do === "drop" && !visit.leaving) return placeDrop(table, top);
  const controls = controlsFor(table);
  if (controls.length || visit.fight) placeControls(session, controls, top);
}
