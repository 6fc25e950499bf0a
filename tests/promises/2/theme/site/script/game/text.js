// Draws a section as far as the reader has come: what its rules did, and what is wanted next.
import { make, one, say } from "../page.js";
import { showChoices } from "./choices.js";
import { blockOf, coverFrom, uncover } from "./cover.js";
import { fightLog } from "./fight.js";
import { gameButton, outcomeView } from "./parts.js";

/** @param {number} [rule] */
const elementOf = (rule) => document.querySelector(`main [data-rule="${rule}"]`);

/**
 * The buttons for what the section waits for, other than its choices and offers.
 * @param {import("./parts.js").Table} table
 */
function controlsFor({ session: { visit }, move }) {
  const { step, leaving, fight } = visit;
  /** @type {(phrase: string, action: string, className?: string) => HTMLElement} */
  const button = (phrase, action, className) => gameButton(phrase, () => move("act", action), action, className);
  if (leaving) return [make("a", { className: "button onward", href: leaving.page ?? "" }, say("game-go-on"))];
  if (step.do === "pause") return [button(say("game-roll"), "on", "roll")];
  const toTheEnd = fight ? [gameButton(say("game-fight-out"), () => move("fight"), "fight", "quiet")] : [];
  if (step.do === "ask")
    return [button(step.label || say("game-yes"), "yes"), button(say("game-no"), "no", "quiet"), ...toTheEnd];
  return step.to === undefined ? [] : [button(say(fight ? "game-fight" : "game-read-on"), "on"), ...toTheEnd];
}

/**
 * Puts the controls where the reader is, and covers what lies beyond.
 * @param {import("./visit.js").Visit} visit
 * @param {HTMLElement[]} controls
 * @param {Element} top where what belongs to no rule is told
 */
function placeControls(visit, controls, top) {
  const { step, leaving, fight } = visit;
  const bar = make("p", { className: "actions made" }, ...controls);
  const rule = elementOf(fight?.rule ?? (leaving ?? step).rule);
  if (!rule) {
    const sentOff = leaving && (step.do === "stand" || step.do === "show"); // by a use
    top.after(bar);
    if (!sentOff) coverFrom(bar, false);
  } else if (fight) {
    one(".log", rule).before(bar);
    coverFrom(rule, false);
  } else if (step.do === "stand" && !leaving) {
    // The sentence that leads up to the rule goes with it, unless a choice stands there.
    const block = blockOf(rule);
    const shared = step.options?.some((option) => block.contains(elementOf(option.rule)));
    coverFrom(shared ? rule : block, true);
    if (shared) block.after(bar);
    else block.before(bar);
  } else if (leaving) {
    coverFrom(blockOf(rule), false);
    blockOf(rule).after(bar);
  } else {
    const inline = make("span", { className: "wanted made" }, ...controls);
    const outcomes = rule.nextElementSibling?.matches(".made") ? rule.nextElementSibling : rule;
    outcomes.after(inline);
    coverFrom(inline, false);
  }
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
  /** @param {Element | null} element */
  const outcomesAt = (element) =>
    visit.happenings.flatMap((each, i) =>
      elementOf(each.rule) === element && !each.fight && (element || each.change)
        ? outcomeView(session.outcome(each), i >= told)
        : [],
    );

  const news = session.sheet.news.flatMap((each) => outcomeView(each, told === 0));
  const top = make("p", { className: "news made" }, ...news, ...outcomesAt(null));
  (document.querySelector(".chapter:last-of-type > header") ?? one("main").firstElementChild)?.after(top);
  showChoices(table);
  for (const element of document.querySelectorAll("main [data-rule]")) {
    const rule = Number(element.getAttribute("data-rule"));
    if (element.matches(".rule-condition")) element.toggleAttribute("hidden", !visit.shown.get(rule));
    else if (element.matches(".rule-fight")) element.append(fightLog(element, session, told));
    else element.after(make("span", { className: "made" }, ...outcomesAt(element)));
    const idle = visit.passed.has(rule) && !visit.happenings.some((each) => each.rule === rule);
    element.classList.toggle("idle", idle && element.matches(".rule") && (visit.leaving ?? visit.step).rule !== rule);
  }
  const controls = controlsFor(table);
  if (controls.length) placeControls(visit, controls, top);
}
