// A hero wins one book and goes on in the next, in Chromium and in Firefox.
import assert from "node:assert/strict";
import test, { after, before } from "node:test";
import { pack } from "../../templates/site/script/bytes.js";
import { launchFirefox } from "../support/browser.mjs";
import { serve } from "../support/host.mjs";
import { outfit, sequel } from "../support/outfit.mjs";
import { assertAccessible, Phone } from "../support/phone.mjs";
import { newContext } from "../support/reader.mjs";
import { everyPairing, Folder } from "../support/tabook.mjs";

// The second host has the same files, and a storage of its own.
const folder = new Folder();
const [home, abroad] = [(await serve(folder.path)).url, (await serve(folder.path)).url];
const shortCut = "[Walk on](#cache) [Go to bed](#home) [Sail south](../two/book.md#quay){pay 1 gold}";
folder.write("one/book.md", outfit.replace("[Walk on](#cache)", shortCut));
folder.write("two/book.md", sequel.replace("title:", `url: ${abroad}second/\nseal: true\n$&`));
folder.write(
  "other.md",
  outfit.replace("The Outfit", "A Stranger").replace("[Walk on](#cache)", "$& [Go to bed](#home)"),
);
for (const [site, book] of Object.entries({ first: "one/book.md", second: "two/book.md", other: "other.md" }))
  folder.build("-o", site, book);

let firefox;
before(async () => (firefox = await launchFirefox()));
after(() => firefox.close());

const browsers = {
  Chromium: async (t) => (await newContext(t, { reducedMotion: "reduce" })).newPage(),
  Firefox: async (t) => {
    const context = await firefox.createBrowserContext();
    t.after(() => context.close());
    return context.newPage();
  },
};

async function equipped(page, site = "first") {
  const phone = await Phone.open(page, `${home}${site}/`);
  await phone.go("Begin", "Your hero");
  const picks = ["MIGHT +1", "MIGHT +1", "WITS +1", "Miner", "singing", "Set out"];
  for (const name of [/^Roll$/, ...picks, "Buy: the axe", /^the stick$/]) await phone.tap(name);
  return phone;
}

/** Returns what the file holds that the victory offers. */
async function win(phone) {
  await phone.go("Go to bed", "Supper is waiting");
  await phone.tap("Keep your hero");
  await phone.page.evaluate(() => {
    HTMLAnchorElement.prototype.click = function () {
      window.saved = fetch(this.href).then((file) => file.text());
    };
  });
  await phone.tap("Save as a file");
  return phone.page.evaluate(() => window.saved);
}

async function beginSequel(phone, host) {
  await phone.page.goto(`${host}second/`);
  await phone.go("Begin", "A new hero");
}

async function openFile({ page }, text) {
  folder.write("hero.json", text);
  const input = await page.$("input[type=file]");
  await (input.setInputFiles ?? input.uploadFile).call(input, folder.at("hero.json"));
}

/** The veteran lacks one talent, and has no stick, though a new hero would. */
async function assertGoesOn(phone, gold, words = "You have walked far") {
  await phone.find("You bring along: the axe, singing.");
  await phone.find("This stays behind: the lamp.");
  await phone.find("Choose 1 more");
  for (const name of ["whistling", "Set out"]) await phone.tap(name);
  await phone.find(words);
  await phone.tap("Adventure sheet");
  const sheet = `MIGHT 3 HEALTH 4. / 4. coins ${gold} LUCK 7 Weapons Free places: 1 the axe bonus .2 Talents singing whistling`;
  assert.match(await phone.text("dialog"), new RegExp(sheet, "i"));
}

for (const [browser, newPage] of Object.entries(browsers)) {
  test(`${browser}: by the storage that two books share, and by a file`, async (t) => {
    const phone = await equipped(await newPage(t));
    const file = await win(phone);
    await beginSequel(phone, home);
    await phone.find(/^The Outfit · MIGHT 3 · HEALTH 4\d · coins 5$/);
    await phone.tap("Continue with your hero");
    await assertGoesOn(phone, 5);

    await beginSequel(phone, abroad);
    assert.equal(await phone.look("Continue with your hero"), null);
    await phone.tap("Bring a hero from The Outfit");
    const hero = JSON.parse(file);
    for (const [text, words] of [
      [file.slice(0, -20), "That is not a hero, or it is damaged"],
      [JSON.stringify({ ...hero, format: 2 }), "kept by a newer book"],
      [JSON.stringify({ ...hero, values: { ...hero.values, gold: 500 } }), "That is not a hero, or it is damaged"],
    ]) {
      await openFile(phone, text);
      await phone.find(words);
    }
    await openFile(phone, `\ufeff${file.replaceAll("\n", "\r\n")}`);
    await assertGoesOn(phone, 5);
  });

  if (browser === "Firefox" && !everyPairing) continue;
  test(`${browser}: by a link into the other book, after its price; but a stranger is refused`, async (t) => {
    const phone = await equipped(await newPage(t));
    await phone.tap(/^Sail south \(pay 1 coin and turn to \d in The Sequel\)$/);
    await assertGoesOn(phone, 4, "A strange harbour");

    const stranger = await win(await equipped(phone.page, "other"));
    await beginSequel(phone, home);
    await phone.tap("Bring a hero");
    await openFile(phone, stranger);
    await phone.find("That hero comes from “A Stranger”, which this book does not follow.");
  });
}

test("a code may be pasted, broken over lines; and without one, a new hero sets out", async (t) => {
  const phone = await equipped(await browsers.Chromium(t));
  const file = await win(phone);
  await assertAccessible(phone);
  const code = await phone.page.getByLabel("Your hero’s code").inputValue();
  assert.equal(code, pack(JSON.parse(file)));
  await beginSequel(phone, abroad);
  await phone.tap("Bring a hero");
  await assertAccessible(phone);
  await phone.page.getByLabel("Your hero’s code").fill(` ${code.replace(/.{60}/g, "$& ")}`);
  await phone.tap("Use the code");
  await assertGoesOn(phone, 5);

  await beginSequel(phone, home);
  for (const name of ["juggling", "whistling", "Set out"]) await phone.tap(name);
  await phone.find("A new road");
  assert.equal(await phone.look("You have walked far"), null);
  assert.match(await phone.text(".sheet-bar"), /MIGHT 1 HEALTH 10 coins 1/);
});

test("a file that is slow to be read does not break in on a reader who has set out without it", async (t) => {
  const phone = await equipped(await browsers.Chromium(t));
  const file = await win(phone);
  await beginSequel(phone, abroad);
  await phone.page.evaluate(() => (Blob.prototype.text = () => new Promise((resolve) => (window.arrive = resolve))));
  await phone.tap("Bring a hero");
  await openFile(phone, file);
  for (const name of ["juggling", "whistling", "Set out"]) await phone.tap(name);
  await phone.find("A new road");
  await phone.page.evaluate((text) => window.arrive(text), file);
  assert.match(await phone.text(), /A new road.*MIGHT 1 HEALTH 10 coins 1/);
});

test("what has been ticked in a book stays ticked for a hero who comes back to it", async (t) => {
  for (const [own, other] of [
    ["north", "south"],
    ["south", "north"],
  ])
    folder.write(
      `${own}.md`,
      `---\ntitle: ${own}\nurl: ${home}${own}-site/\nsecret: the-same-in-both-books\nfollows: ${other}.md\nsheet: {scores: [gold]}\n---
# quay {.entry}\n\nThe ${own} quay. {if first; gain 5 gold} [Sail](${other}.md#quay) or [stay](#end).\n\n# end {.ending}\n`,
    );
  for (const own of ["north", "south"]) folder.build("-o", `${own}-site`, `${own}.md`);
  const phone = await Phone.open(await browsers.Chromium(t), `${home}north-site/`);
  await phone.go("Begin", "A new hero");
  for (const [quay, gold] of [
    ["north", 5],
    ["south", 10],
    ["north", 10],
    ["south", 10],
  ]) {
    await phone.tap("Set out");
    await phone.find(`The ${quay} quay`);
    assert.match(await phone.text(".sheet-bar"), new RegExp(`gold ${gold}\\b`));
    await phone.tap(/^Sail/);
    await phone.find(`From ${quay}`);
  }
});
