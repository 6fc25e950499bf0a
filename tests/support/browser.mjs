// Headless Chromium and Firefox.
import fs from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";

// Each takes a third of a second to load, and most tests need only one.
const playwright = () => import("playwright-core");
const puppeteer = () => import("puppeteer-core");

/** `variable` of the environment can name another. */
function installed(variable, ...names) {
  const candidates = names.flatMap((name) =>
    process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, name)),
  );
  const found = process.env[variable] ?? candidates.find((file) => fs.existsSync(file));
  if (!found) throw new Error(`${names[0]} is not installed; tests/run installs it`);
  return found;
}

const chromiumPath = () => installed("CHROMIUM", "chromium-headless-shell", "chromium", "chromium-browser");

/**
 * With the back/forward cache that readers have, and that Playwright would turn off. The headless shell is Chromium
 * without its window, whose toolbar takes twice as long to open as a book's page.
 */
export const launch = async (args = []) =>
  (await playwright()).chromium.launch({
    executablePath: chromiumPath(),
    args: ["--disable-gpu", "--disable-quic", "--enable-bfcache", ...args],
    ignoreDefaultArgs: ["--disable-back-forward-cache"],
  });

/** By Puppeteer, for a test that drives Firefox in the same way. */
export const launchChromium = async () =>
  (await puppeteer()).launch({
    executablePath: chromiumPath(),
    headless: "shell",
    args: ["--disable-gpu", "--disable-quic", ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])],
  });

/** With each file an origin of its own, as readers have it, and as Puppeteer would not. */
export const launchFirefox = async () =>
  (await puppeteer()).launch({
    browser: "firefox",
    executablePath: installed("FIREFOX", "firefox-esr", "firefox"),
    extraPrefsFirefox: { "security.fileuri.strict_origin_policy": true },
  });

/** For Puppeteer, which also asks to turn the screen. Firefox 140 does not know that command, but takes the size. */
export async function resize(page, width, height) {
  await page.setViewport({ width, height }).catch((error) => {
    if (!error.message.includes("unknown command emulation.setScreenOrientationOverride")) throw error;
  });
  await page.waitForFunction((wanted) => innerWidth === wanted, {}, width);
}

/**
 * Runs a function in a page that may be giving way to the next, and then returns nothing. Firefox may never answer for a
 * page that it has put into its back/forward cache.
 */
export const tryIn = (page, action, argument) =>
  Promise.race([page.evaluate(action, argument), setTimeout(3000, undefined, { ref: false })]).catch(() => undefined);

/** Runs in the page. The preview makes room for its bar a frame or two after the bar has changed. */
export async function afterDrawing() {
  for (let frames = 0; frames < 3; frames++) await new Promise(requestAnimationFrame);
}

/** Waits until the page shows these words. It may pass through other pages on the way. */
export function shows(page, words) {
  return page.getByText(words).filter({ visible: true }).first().waitFor();
}

export async function answer(page, text) {
  await page.getByLabel("Your answer").fill(text);
  await page.getByLabel("Your answer").press("Enter");
}
