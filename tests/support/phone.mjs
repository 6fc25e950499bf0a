// A reader with a small screen, who taps at points on it and sees only what is above the bar. The page may be Chromium's
// or Firefox's.
import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import axe from "axe-core";
import { tryIn } from "./browser.mjs";

/** Runs in the page: the box of the last control with such a name, or of the last and smallest thing with such words. */
function findBox({ source, control, scrollTo }) {
  const words = new RegExp(source);
  const within = document.querySelector("dialog[open]") ?? document.body;
  const fits = (each) =>
    words.test((each.getAttribute("aria-label") ?? each.innerText ?? "").replace(/\s+/g, " ").trim());
  const found = [...within.querySelectorAll(control ? "a[href], button, label, summary" : "*")].findLast(
    (each) => each.checkVisibility() && !each.matches(".unseen") && fits(each),
  );
  if (!found) return null;
  const bar = within.querySelector(".sheet-bar");
  const floor = bar && !bar.contains(found) ? bar.getBoundingClientRect().top : innerHeight;
  const box = () => (control ? found.getClientRects()[0] : found.getBoundingClientRect());
  if (scrollTo && within !== document.body) found.scrollIntoView({ block: "nearest" });
  else if (scrollTo && !bar?.contains(found)) scrollBy({ top: box().bottom - floor + 2, behavior: "instant" });
  const { left, top, right, bottom } = box();
  const inView = left >= 0 && top > -1 && right <= innerWidth && bottom < floor + 1;
  return { x: Math.round((left + right) / 2), y: Math.round((top + bottom) / 2), inView };
}

/** Runs in the page: waits until it has stopped scrolling, and nothing lies over the finger's place. */
async function comeToRest({ x, y }) {
  const covered = () => document.elementFromPoint(x, y)?.matches("body > div:empty");
  for (let last, still = 0; still < 3; last = scrollY) {
    await new Promise(requestAnimationFrame);
    still = scrollY === last && !covered() ? still + 1 : 0;
  }
}

const sourceOf = (words) => words.source ?? words.replace(/[^\w\s]/g, (sign) => `[${sign}]`);

export class Phone {
  /** `size` is that of the text, in per cent, as the menu sets it. */
  static async open(page, url, size = 100) {
    await page.goto(url);
    await page.evaluate((looks) => localStorage.setItem("tabook:looks", looks), JSON.stringify({ size }));
    return Object.assign(new Phone(), { page });
  }

  /** Nothing while one page gives way to the next. */
  look(words, options = {}) {
    return tryIn(this.page, findBox, { source: sourceOf(words), ...options });
  }

  async find(words, options) {
    for (const end = Date.now() + Number(process.env.PATIENCE ?? 30_000); ; await setTimeout(30)) {
      const box = await this.look(words, options);
      if (box) return box;
      if (Date.now() > end) assert.fail(`no ${words} in: ${await this.text()}`);
    }
  }

  text(selector = "body") {
    return this.page.evaluate((all) => document.querySelector(all).innerText.replace(/\s+/g, " "), selector);
  }

  /** Several taps are sent together, so that a busy machine puts no pause between them. */
  async tapAt({ x, y }, clickCount = 1) {
    await this.page.mouse.click(x, y, { clickCount });
    await tryIn(this.page, comeToRest, { x, y });
  }

  /** Scrolls no further than shows the control, which leaves the least room for what follows. Returns where it was. */
  async tap(name) {
    const at = await this.find(name, { control: true, scrollTo: true });
    await this.page.evaluate(comeToRest, at);
    await this.tapAt(at);
    return at;
  }

  /** Follows a link, and waits for a section with these words to be played. */
  async go(name, words) {
    await this.tap(name);
    await this.find(words);
    await this.page.waitForFunction(() => history.state && !document.querySelector(".awaiting"));
  }

  /** Asserts that each of these is on the screen, whole. */
  async sees(...all) {
    for (const words of all) assert.ok((await this.find(words)).inView, `${words} is out of view`);
  }

  /** Asserts that a control is where it was. */
  async stillHas(name, { x, y }) {
    const now = await this.find(name, { control: true });
    assert.ok(Math.abs(now.x - x) <= 1 && Math.abs(now.y - y) <= 1, `${name} has moved by ${now.x - x}, ${now.y - y}`);
  }

  /** What reaches beyond the screen's side, or hides a part of itself. */
  overflowing() {
    return this.page.evaluate(() =>
      [...document.querySelectorAll("html, dialog, .table, .fight-panel, .fight-panel button, .sheet-bar")]
        .filter((each) => each.scrollWidth > each.clientWidth + 1)
        .map((each) => each.innerText.slice(0, 60)),
    );
  }
}

export async function assertAccessible({ page }) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  assert.deepEqual(
    violations.map((each) => `${each.id}: ${each.nodes.map((node) => node.html)}`),
    [],
  );
}
