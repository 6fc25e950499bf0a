// What a press does to the screen: the control stays under the finger, and what came of it is brought into view.
import { make, one, scroller } from "../page.js";

const screenMargin = 8;
const doubleTapTime = 450;

/** @param {Element} element */
const topOf = (element) => element.getBoundingClientRect().top;

/** @type {(selector: string, within?: ParentNode) => Element[]} */
const allDrawn = (selector, within = document) =>
  [...within.querySelectorAll(selector)].filter((each) => each.getClientRects().length);

let heldTop = NaN;

/**
 * Scrolls by as much as an element has moved. Where the page ends too soon for that, it is made longer.
 * @param {Element} element
 * @param {number} top where it was on the screen
 */
function holdAt(element, top) {
  const page = scroller();
  // A page scrolls by whole pixels, and what is left over must not add up from one press to the next.
  if (!(Math.abs(top - heldTop) < 1)) heldTop = top;
  const moved = () => topOf(element) - heldTop;
  const scrollBack = () => page.scrollBy({ top: Math.round(moved()), behavior: "instant" });
  scrollBack();
  if (moved() >= 1) {
    const main = one("main");
    const below = parseFloat(getComputedStyle(document.body).paddingBottom);
    main.style.minHeight = `${Math.ceil(page.clientHeight + moved() - topOf(main) - below)}px`;
    scrollBack();
  }
  const row = /** @type {HTMLElement | null} */ (element.closest(".offer-row, .fight-foot"));
  if (row && moved() <= -1) row.style.paddingTop = `${-moved()}px`;
}

/**
 * Scrolls as little as will show them all above the bar, or else as many as fit from the first on.
 * @param {Element[]} elements
 * @param {number} [from] a height on the screen that must stay in view too
 */
function bringIntoView(elements, from = Infinity) {
  if (!elements.length) return;
  const boxes = elements.map((each) => each.getBoundingClientRect());
  const bar = document.querySelector(".sheet-bar");
  const above = Math.min(from, ...boxes.map(({ top }) => top));
  const below = Math.max(...boxes.map(({ bottom }) => bottom)) - (bar ? topOf(bar) : innerHeight);
  if (above > -1 && below < 1) return;
  const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const top = Math.min(above - screenMargin, Math.max(0, below + screenMargin));
  scroller().scrollBy({ top, behavior: calm ? "instant" : "smooth" });
}

/**
 * The second of two quick taps was meant for a control that has gone, so nothing else may get it.
 * @param {MouseEvent} event
 */
function shieldFinger({ clientX, clientY }) {
  const shield = document.body.appendChild(make("div"));
  shield.style.cssText = `position: fixed; z-index: 9; left: ${clientX - 24}px; top: ${clientY - 24}px; width: 48px; height: 48px`;
  shield.onmousedown = (event) => event.preventDefault();
  setTimeout(() => shield.remove(), doubleTapTime);
}

/**
 * Where reading goes on, for a keyboard or a screen reader, when the control that had the focus has gone.
 * @param {Element | null | undefined} element
 */
function focusOn(element) {
  if (!(element instanceof HTMLElement)) return;
  if (!element.matches("a, button, input")) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

/**
 * The author's element after which a control stands, and which outlasts it.
 * @param {Element} control
 */
function textBefore(control) {
  let before = control.closest(".made");
  while (before?.matches(".made")) before = before.previousElementSibling ?? before.parentElement;
  return before;
}

/**
 * Does what a button stands for, which may draw the page anew. The button is known again by its key.
 * @param {HTMLElement} button
 * @param {MouseEvent} event
 * @param {() => void} press
 */
export function pressSteadily(button, event, press) {
  const dialog = button.closest("dialog");
  const fight = button.closest(".rule-fight");
  const block = textBefore(button);
  const inText = button.closest("main, .hero");
  const footOf = () => fight?.querySelector(".fight-foot");
  const [top, footTop] = [topOf(button), topOf(footOf() ?? button)];
  press();

  if (dialog?.open) return dialog.querySelector(".fresh")?.closest(".offer-row")?.scrollIntoView({ block: "nearest" });
  if (dialog) return bringIntoView(allDrawn("main :is(.fresh, .onward, .drop)"));
  if (!inText) return;
  const question = document.querySelector(".drop button");
  const same = allDrawn(`[data-key="${button.dataset.key}"]`)[0];
  const held = same ?? footOf();
  if (held) holdAt(held, same ? top : footTop);
  const urgent = allDrawn("main :is(.onward, .wanted, .fight-question, .fresh.turning, .drop)");
  if (same) {
    const own = allDrawn(".fresh", same.closest(".offer-row, .fight-panel") ?? same);
    if (question && !same.closest(".drop")) focusOn(question);
    return bringIntoView([...own, ...urgent]);
  }

  const lastRound = fight?.querySelector(".fight-end") ? allDrawn(".fight-report", fight) : [];
  const news = [...lastRound, ...allDrawn(":is(main, .hero) .fresh")];
  const since = footOf() ?? block;
  const next = allDrawn(":is(main, .hero) :is(a.choice[href], [data-key]), form.riddle").find(
    (each) => !since || since.compareDocumentPosition(each) & Node.DOCUMENT_POSITION_FOLLOWING,
  );
  bringIntoView([...news, ...urgent, ...(next ? [next] : [])], top);
  if (event.detail) shieldFinger(event);
  focusOn(question ?? (fight ? (fight.querySelector(".fight-foot button, .onward") ?? footOf()) : block));
}
