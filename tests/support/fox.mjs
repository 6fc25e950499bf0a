// A reader with Firefox, who plays by what the page shows.
import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import { tryIn } from "./browser.mjs";

export class Fox {
  static async open(context, url) {
    const fox = Object.assign(new Fox(), { page: await context.newPage() });
    await fox.page.evaluate((address) => location.assign(address), url).catch(() => fox.page.goto(url));
    await fox.sees(/./);
    return fox;
  }

  /** Nothing while one page gives way to the next. */
  text(selector = "body") {
    return tryIn(this.page, (all) => history.state && !window.stale && document.querySelector(all).innerText, selector);
  }

  async sees(words) {
    for (const end = Date.now() + 30_000; ; await setTimeout(50)) {
      const text = (await this.text()) || "";
      if (typeof words === "string" ? text.includes(words) : words.test(text)) return;
      assert.ok(Date.now() < end, `no "${words}" in: ${text}`);
    }
  }

  /** Clicks the last link or button that has this text, with the mouse. */
  async press(name, words) {
    const { x, y } = await this.page.evaluate((wanted) => {
      const control = [...document.querySelectorAll("a, button")].findLast(
        (each) => each.checkVisibility() && each.textContent === wanted,
      );
      control.scrollIntoView({ block: "center" });
      const box = control.getClientRects()[0];
      return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    }, name);
    await this.page.mouse.click(x, y);
    await this.sees(words);
  }

  async answer(text, words) {
    await this.page.evaluate(
      () => (document.querySelector("#answer").focus(), document.querySelector("#answer").select()),
    );
    await this.page.keyboard.type(`${text}\n`);
    await this.sees(words);
  }

  /** Does what a button of the browser does. */
  async run(action, words) {
    await this.page.evaluate(
      `window.stale = true; addEventListener("pageshow", () => (window.stale = false)); setTimeout(${action})`,
    );
    await this.sees(words);
  }
}
