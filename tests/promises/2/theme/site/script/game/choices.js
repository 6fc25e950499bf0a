// Shows which of a section's choices and offers are open, and why the others are not.
import { make, say } from "../page.js";
import { idsIn } from "./amount.js";
import { withMinus } from "./outcome.js";
import { gameButton } from "./parts.js";
import { rollId, roundId } from "./visit.js";

/**
 * What the sheet says of that which a condition asks. It names nothing that the reader has not met.
 * @param {import("./session.js").Session} session
 * @param {import("./data.js").Amount} condition
 */
function reasonFor({ visit, names }, condition) {
  const facts = idsIn(condition).flatMap((id) => {
    const value = visit.values[id] ?? 0;
    const isScore = visit.game.variables.some((each) => each.id === id && each.kind !== "talent");
    if (id === rollId) return say("game-rolled", { amount: withMinus(value) });
    if (id === roundId) return say("game-round", { number: value });
    if (isScore) return names[id] ? `${names[id][0]}: ${withMinus(value)}` : [];
    if ("~^@".includes(id[0])) return [];
    return value ? `✓ ${names[id]?.[0] ?? ""}` : say("game-lacking");
  });
  const words = [...new Set(facts)].join(", ");
  return make(
    "small",
    { className: "reason made" },
    make("span", { className: words ? "unseen" : "" }, say("game-closed"), words && ": "),
    words,
  );
}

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

/** @param {import("./parts.js").Table} table */
export function showChoices({ session, move }) {
  const { visit } = session;
  const actions = visit.actions();
  for (const link of document.querySelectorAll("main a.choice")) {
    if (!(link instanceof HTMLAnchorElement) || link.closest("form.riddle, .chapter:not(:last-of-type)")) continue;
    const { action, option } = optionFor(visit, link);
    const ordered = visit.leaving && !visit.leaving.zero && link.closest(`[data-rule="${visit.leaving.rule}"]`);
    setOpen(link, Boolean(ordered) || actions.includes(action));
    if (option && !actions.includes(action)) link.after(reasonFor(session, option.open));
  }
  for (const form of document.querySelectorAll("form.riddle"))
    form.toggleAttribute("inert", !actions.includes(optionFor(visit, form).action));

  for (const element of document.querySelectorAll("span.rule")) {
    const { action, option } = optionFor(visit, element);
    if (!option) continue;
    const open = actions.includes(action);
    const taken = idsIn(option.open).some((id) => id[0] === "^" && visit.values[id]) && visit.passed.has(option.rule);
    if (!open && taken) continue;
    const button = gameButton(
      visit.scene.labels?.[option.rule] ?? say("game-accept"),
      () => move("act", action),
      `offer ${option.rule}`,
      "offer quiet made",
    );
    button.disabled = !open;
    button.setAttribute("aria-describedby", (element.id ||= `rule-${option.rule}`));
    element.after(button, ...(open ? [] : [reasonFor(session, option.open)]));
  }
}
