// Shows which of a section's choices and offers are open, and why the others are not.
import { say } from "../page.js";
import { idsIn } from "./amount.js";
import { gameButton, offerRow, setPressable } from "./parts.js";
import { reasonFor, reasonView } from "./reason.js";

/**
 * @param {HTMLAnchorElement} link
 * @param {boolean} open
 */
function setOpen(link, open) {
  const href = (link.dataset.href ??= link.getAttribute("href") ?? "");
  link.classList.toggle("closed", !open);
  for (const [name, value] of Object.entries({
    href: open && href,
    role: !open && "link",
    "aria-disabled": !open && "true",
  }))
    if (value) link.setAttribute(name, value);
    else link.removeAttribute(name);
}

/**
 * The action that a link or a riddle's form stands for where the reader is, and its option.
 * @param {import("./visit.js").Visit} visit
 * @param {Element} source
 */
export function optionFor(visit, source) {
  const rule = Number(source.getAttribute("data-rule") ?? NaN);
  const options = visit.leaving ? [] : (visit.step.options ?? []);
  const index = options.findIndex((each) =>
    source.closest("form.riddle") ? each.kind === "answer" : each.rule === rule,
  );
  return { action: String(index), option: options[index] };
}

/**
 * A rule's option where the reader last came by it, or else where they first will.
 * @param {import("./visit.js").Visit} visit
 * @param {number} [rule]
 */
function nearestOption({ scene: { code = [] }, at }, rule) {
  const among = (/** @type {typeof code} */ steps) =>
    steps.flatMap((step) => step.options ?? []).filter((option) => option.rule === rule);
  return among(code.slice(0, at + 1)).pop() ?? among(code)[0];
}

/** @type {(visit: import("./visit.js").Visit, rule?: number) => boolean} */
export const isOffered = (visit, rule) => nearestOption(visit, rule)?.kind === "offer";

/**
 * Whether an offer is for once, and has been taken. Such a one begins by noting that.
 * @param {import("./visit.js").Visit} visit
 * @param {ReturnType<typeof nearestOption> | undefined} option
 */
function isSpent({ scene, values }, option) {
  const note = option?.kind === "offer" ? scene.code?.[option.to] : undefined;
  return (
    note?.id?.[0] === "^" && note.amount === 1 && Boolean(values[note.id]) && idsIn(option?.open ?? 0)[0] === note.id
  );
}

/**
 * Why the choice or the offer of an element cannot be taken, in a view. Nothing, where the page makes that plain.
 * @param {import("./session.js").Session} session
 * @param {Element} element
 */
export function whyClosed(session, element) {
  const { visit } = session;
  const rule = Number(element.getAttribute("data-rule") ?? NaN);
  const option = optionFor(visit, element).option ?? nearestOption(visit, rule);
  const isOffer = option?.kind === "offer";
  const code = visit.scene.code ?? [];
  if (isSpent(visit, option)) return [reasonView(say("game-done"))];
  // A `must` has no option, but a test.
  const condition = option?.open ?? code.find((step) => step.do === "unless" && step.rule === rule)?.amount ?? 1;
  const fight = element.closest(".rule-fight")?.getAttribute("data-rule");
  if (visit.leaving || (fight && Number(fight) !== visit.fight?.rule)) return [];
  if (!visit.holds(condition)) return [reasonView(reasonFor(session, condition))];
  if (visit.step.do === "drop") return [];
  if (!fight) return [reasonView(say("game-too-late"))];
  // A round is waiting for an answer.
  return isOffer ? [] : [reasonView(say("game-after-round", { number: visit.fight?.round ?? 0 }))];
}

/** @param {import("./session.js").Session} session */
export function showChoices(session) {
  const { visit } = session;
  const actions = visit.actions();
  for (const link of document.querySelectorAll("main a.choice")) {
    if (!(link instanceof HTMLAnchorElement) || link.closest("form.riddle, .chapter:not(:last-of-type)")) continue;
    const ordered = visit.leaving && !visit.leaving.zero && link.closest(`[data-rule="${visit.leaving.rule}"]`);
    const open = Boolean(ordered) || actions.includes(optionFor(visit, link).action);
    setOpen(link, open);
    if (!open) link.after(...whyClosed(session, link));
  }
  for (const form of document.querySelectorAll("form.riddle"))
    form.toggleAttribute("inert", !actions.includes(optionFor(visit, form).action));
}

/**
 * The button of a rule that is an offer, with what came of it. It stays when it is closed, so that nothing moves.
 * @param {import("./parts.js").Table} table
 * @param {Element} element
 * @param {HTMLElement[]} outcomes
 */
export function offerView({ session, move }, element, outcomes) {
  const { visit } = session;
  const rule = Number(element.getAttribute("data-rule"));
  if (!isOffered(visit, rule)) return undefined;
  const { action } = optionFor(visit, element);
  const open = visit.actions().includes(action);
  const label = visit.scene.labels?.[rule] ?? say("game-accept");
  const button = gameButton(label, () => move("act", action), `offer ${rule}`, "offer quiet");
  setPressable(button, open);
  const asking = visit.step.do !== "stand" && visit.step.rule === rule;
  const subject = element.textContent?.replace(/\s+/g, " ") ?? "";
  const plain = open || asking || (outcomes.length > 0 && isSpent(visit, nearestOption(visit, rule)));
  return offerRow(button, subject, [...outcomes, ...(plain ? [] : whyClosed(session, element))]);
}
