// A reader with Chromium, who plays by what the page shows.
import assert from "node:assert/strict";
import { after, before } from "node:test";
import { answer, launch, tryIn } from "./browser.mjs";

/** A name that Chromium takes for an ordinary, insecure host, though it leads to the loopback address. */
export const plainHost = "plain.test";

export const shared = {};
before(
  async () =>
    (shared.browser = await launch([`--host-resolver-rules=MAP ${plainHost} 127.0.0.1`, "--no-proxy-server"])),
);
after(() => shared.browser.close());

/** Runs in each page. One that is giving way to the next still has its words, and so has a cached one that reloads. */
function watchLeaving() {
  addEventListener("beforeunload", () => (window.isLeaving = true));
  addEventListener("pageshow", (event) => event.persisted && (window.isLeaving = false));
}

/** Runs in the page. Hidden words do not count: a closed menu holds those of every page on the way here. */
function hasSettledOn(words) {
  if (window.isLeaving || !document.body || (history.state === null && !/^#[ap]/.test(location.hash))) return false;
  const bar = document.querySelector("#desk")?.shadowRoot?.children ?? [];
  const parts = [document.body, ...bar].filter((part) => part.checkVisibility());
  const text = parts
    .map((part) => part.innerText)
    .join(" ")
    .replace(/\s+/g, " ");
  return typeof words === "string" ? text.toLowerCase().includes(words.toLowerCase()) : words.test(text);
}

export async function newContext(t, options = {}) {
  const context = await shared.browser.newContext({ viewport: { width: 360, height: 640 }, ...options });
  context.setDefaultTimeout(Number(process.env.PATIENCE ?? 20_000));
  await context.addInitScript(watchLeaving);
  // A link that proves to be a download leaves the page where it is.
  context.on("page", (page) => page.on("download", () => tryIn(page, () => (window.isLeaving = false))));
  const errors = [];
  context.on("weberror", (error) => errors.push(error.error().message));
  t.after(async () => {
    await context.close();
    // On a disk, the site looks for a page by loading it as a script, which it is not.
    assert.deepEqual(
      errors.filter((message) => !message.includes("Unexpected token '<'")),
      [],
    );
  });
  return context;
}

export class Reader {
  /** `view` is the page, or a frame in it. */
  constructor(page, view = page) {
    this.page = page;
    this.view = view;
  }

  static async open(context, url) {
    const reader = new Reader(await context.newPage());
    await reader.page.goto(url);
    return reader;
  }

  /** Waits for a page with these words, and for its script to have settled in. */
  async sees(words) {
    await this.view.waitForFunction(hasSettledOn, words).catch(async (cause) => {
      throw new Error(`no page came to rest with "${words}": ${await this.view.locator("body").innerText()}`, {
        cause,
      });
    });
  }

  /** Clicks, and waits for these words. If this page has them already, they are wanted on the next. */
  async click(control, words) {
    await control.waitFor();
    if (await tryIn(this.view, hasSettledOn, words)) await tryIn(this.view, () => (window.isLeaving = true));
    await control.click();
    await this.sees(words);
  }

  follow(name, words) {
    return this.click(this.view.getByRole("link", { name, exact: true }).first(), words);
  }

  press(name, words) {
    const button = this.view.getByRole("button", { name }).first();
    return words ? this.click(button, words) : button.click();
  }

  async answer(text, words) {
    await answer(this.view, text);
    await this.sees(words);
  }

  async toTheDoor() {
    await this.follow("Begin", "The gate");
    await this.follow("Knock", "What turns");
  }

  async go(steps, words) {
    await this.view.evaluate((delta) => {
      window.isLeaving = true;
      setTimeout(() => history.go(delta));
    }, steps);
    await this.sees(words);
  }

  async reload(words) {
    await this.page.reload({ waitUntil: "commit" });
    await this.sees(words);
  }

  async permalink() {
    await this.press("Menu");
    await this.press("Copy permalink");
    await this.view.locator(".permalink").waitFor();
    const link = await this.view.locator(".permalink").inputValue();
    await this.press("Close");
    return link;
  }

  /** What the menu lists under a heading. */
  async listed(list) {
    await this.press("Menu");
    const items = await this.view
      .locator(`.menu .${list} li`)
      .evaluateAll((all) => all.map((item) => (item.querySelector("bdi") ?? item).textContent));
    await this.press("Close");
    return items;
  }

  /** The first word or two of the place of each playthrough, the latest first. */
  async saves() {
    return (await this.listed("saves")).map((label) => label.match(/(The )?[A-Za-z]+/)[0]);
  }

  /** Imports a file by the menu, which must be open. */
  async imports(text, words) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.press("Import")]);
    await chooser.setFiles({ name: "a.json", mimeType: "text/plain", buffer: Buffer.from(text) });
    await this.sees(words);
  }
}
