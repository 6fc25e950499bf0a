// Runs `tabook edit`, and uses its page as a writer does, in Chromium or Firefox.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import { afterDrawing, resize, tryIn } from "./browser.mjs";
import { Folder, program } from "./tabook.mjs";

export async function startEditor(t, folder, args = [], { port = 0, command = program } = {}) {
  const child = spawn(command, ["edit", "--no-browser", `--port=${port}`, ...args], {
    cwd: folder.path,
    stdio: ["ignore", "pipe", "inherit"],
  });
  t.after(() => child.kill());
  const [said] = await Promise.race([once(child.stdout, "data"), once(child, "exit")]);
  const [url] = /http:\S+/.exec(said);
  return { url, port: Number(new URL(url).port), child, kill: () => (child.kill("SIGKILL"), once(child, "exit")) };
}

/** Gives what `look` first finds. */
export async function until(look, what = look.toString()) {
  for (const end = Date.now() + 40_000; Date.now() < end; await setTimeout(40)) {
    const found = await (async () => look())().catch(() => undefined);
    if (found) return found;
  }
  throw new Error(`this did not come: ${what}`);
}

export class Writer {
  /** `context` is Puppeteer's. */
  static async open(context, url) {
    const writer = Object.assign(new Writer(), { page: await context.newPage(), faults: [] });
    writer.page.on("pageerror", ({ message, stack }) => {
      // Firefox 140 at times reports this as the previews' frames load, from no script of the page's.
      const isBrowsers = message.includes('Permission denied to access property "length"') && !stack.includes("http");
      if (!isBrowsers) writer.faults.push(message);
    });
    await resize(writer.page, 1400, 900);
    await writer.page.goto(url);
    return writer;
  }

  /** The last control in sight that has these words. Under a dialog, only its own count. */
  async control(words, selector = "button, a, label") {
    const find = (words, selector) =>
      [
        ...(
          [...document.querySelectorAll(":modal")].sort((a, b) => (a.id === "task") - (b.id === "task")).at(-1) ??
          document
        ).querySelectorAll(selector),
      ].find((each) => each.checkVisibility() && each.textContent.includes(words));
    return until(async () => (await this.page.evaluateHandle(find, words, selector)).asElement(), words).catch(
      async (error) => {
        throw new Error(`${error.message}, in:\n${await this.text()}`);
      },
    );
  }

  async press(words, selector) {
    const control = await this.control(words, selector);
    await control.click().catch(async (error) => {
      if (await control.evaluate((each) => each.isConnected)) throw error;
      await this.press(words, selector); // its list was drawn anew before the pointer came
    });
  }

  /** With the mouse, in the preview that is shown. Firefox 140 cannot tell Puppeteer where a frame is. */
  async pressIn(frame, selector) {
    await frame.evaluate(afterDrawing);
    const inner = await frame.$eval(selector, (each) => {
      each.scrollIntoView({ block: "center" });
      return each.getClientRects()[0].toJSON();
    });
    const outer = await this.page.$$eval("iframe", (all) =>
      all
        .find((each) => each.checkVisibility())
        .getBoundingClientRect()
        .toJSON(),
    );
    await this.page.mouse.click(outer.x + inner.x + inner.width / 2, outer.y + inner.y + inner.height / 2);
  }

  async keys(chord) {
    const keys = chord.split("+");
    for (const key of keys) await this.page.keyboard.down(key);
    for (const key of keys.reverse()) await this.page.keyboard.up(key);
  }

  type = (text) => this.page.keyboard.type(text);
  text = (selector = "body") => this.page.$eval(selector, (each) => each.innerText);
  sees = (words, selector) => until(async () => (await this.text(selector)).includes(words), `${words} in ${selector}`);

  /** Types at the start of a section's text. */
  async typeIn(section, text) {
    await this.page.bringToFront();
    await this.press(section, "#outline button");
    await this.type(text);
  }

  /** The frame of a preview, once it shows these words and its scripts have run. */
  frameWith = (words) =>
    until(async () => {
      for (const frame of this.page.mainFrame().childFrames()) {
        const text = await tryIn(frame, () => document.readyState === "complete" && document.body.innerText);
        if (text && text.includes(words)) return frame;
      }
    }, `${words} in a preview`);
}

/** Opens the editor in a new folder with these files. The test fails if the page throws. */
export async function beginWriting(t, browser, files, args) {
  const folder = new Folder(files);
  const context = await browser.createBrowserContext();
  t.after(() => context.close());
  const server = await startEditor(t, folder, args);
  const writer = await Writer.open(context, server.url);
  t.after(() => assert.deepEqual(writer.faults, []));
  return { folder, server, writer };
}
