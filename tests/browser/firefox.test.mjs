// The main journeys in Firefox, over HTTP and from a disk.
import assert from "node:assert/strict";
import test, { after, before } from "node:test";
import { pathToFileURL } from "node:url";
import { arena, fightTwice } from "../support/arena.mjs";
import { Fox } from "../support/fox.mjs";
import { launchFirefox, resize } from "../support/browser.mjs";
import { hosts, serve } from "../support/host.mjs";
import { Edition } from "../support/mill.mjs";
import { Phone } from "../support/phone.mjs";
import { everyPairing, Folder } from "../support/tabook.mjs";

let browser;
before(async () => (browser = await launchFirefox()));
after(() => browser.close());

for (const edition of [new Edition(false), new Edition(true)])
  for (const [where, url] of Object.entries({
    "a host": (await edition.serve(hosts["GitHub Pages"])).url,
    "a disk": pathToFileURL(edition.folder.at("site/index.html")).href,
  }).filter(([where]) => everyPairing || edition.sealed === (where === "a disk")))
    test(`${edition.name}, from ${where}: riddles, Back, reload, the rules, two endings and a permalink`, async (t) => {
      const context = await browser.createBrowserContext();
      t.after(() => context.close());
      const fox = await Fox.open(context, url);
      await fox.press("Begin", "The gate");
      if (where === "a disk") await fox.sees("keeps nothing from one file to the next");
      await fox.press("Knock", "What turns");
      await fox.answer("donkey", "is not right");
      await fox.answer("sail", "no windmill");
      await fox.answer("the wheel", "Sacks");
      await fox.run(() => history.back(), "Tried: donkey, sail");
      await fox.run(() => history.forward(), "Sacks");
      await fox.run(() => location.reload(), "Sacks");
      await fox.press("Rules", "Read slowly");
      await fox.press("Continue", "Sacks");
      await fox.press("Menu", "Go back to");
      assert.match(await fox.text(".path"), /What turns.*The gate/s);
      await fox.press("Copy permalink", /copied|Copy the link/);
      const link = await fox.page.$eval(".permalink", (field) => field.value);
      await fox.press("Close", "Sacks");
      await fox.press("Climb", "Endings found: 1 of 2");
      await fox.press("Begin again", "The gate");
      await fox.press("wait", "The lane");
      await fox.press("Go home", "Endings found: 2 of 2");

      await (
        await Fox.open(context, url)
      ).sees(where === "a disk" ? "keeps nothing from one file to the next" : "Tea is ready");
      await (await Fox.open(context, link)).sees("Sacks");
    });

test("at 320 px and 150% text, each round of a fight is in view and the button stays under the finger", async (t) => {
  const folder = new Folder({ "arena.md": arena });
  folder.build("-o", "site", "arena.md");
  const context = await browser.createBrowserContext();
  t.after(() => context.close());
  const page = await context.newPage();
  await resize(page, 320, 553);
  await fightTwice(await Phone.open(page, (await serve(folder.at("site"))).url, 150));
});
