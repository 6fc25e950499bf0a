// Playing on a small screen: what happened is in view and says to whom, controls keep their place, and what is closed
// says why.
import assert from "node:assert/strict";
import test from "node:test";
import { arena, fightTwice } from "../support/arena.mjs";
import { diceText } from "../support/games.mjs";
import { serve } from "../support/host.mjs";
import { assertAccessible, Phone } from "../support/phone.mjs";
import { newContext } from "../support/reader.mjs";
import { Folder } from "../support/tabook.mjs";

const folder = new Folder({ "arena.md": arena, "sample.md": diceText });
for (const name of ["arena", "sample"]) folder.build("-o", name, `${name}.md`);
const { url } = await serve(folder.path);

async function openPhone(t, { book = "arena", width = 320, height = 553, size = 100, ...options } = {}) {
  const context = await newContext(t, { viewport: { width, height }, reducedMotion: "reduce", ...options });
  return Phone.open(await context.newPage(), `${url}${book}/`, size);
}

async function phoneAt(t, choice, words, options) {
  const phone = await openPhone(t, options);
  await phone.go("Begin", "The crowd");
  await phone.go(choice, words);
  return phone;
}

const focused = ({ page }) => page.evaluate(() => document.activeElement.ariaLabel);

for (const [width, height, size] of [
  [390, 844, 100],
  [320, 553, 200],
])
  test(`at ${width} by ${height} and ${size}% text, each round is in view and the button stays under the finger`, async (t) =>
    fightTwice(await openPhone(t, { width, height, size })));

test("a double tap on the last round does not turn the page", async (t) => {
  const phone = await phoneAt(t, "champion", "nails", { colorScheme: "dark" });
  for (let round = 0; round < 3; round++) await phone.tap("Fight a round");
  await phone.tap("Earlier rounds");
  assert.match(await phone.text(".log"), /^Round 2 .* You are hit.* Round 1 /);
  await assertAccessible(phone);
  await phone.tapAt(await phone.find("Fight a round", { control: true, scrollTo: true }), 2);
  await phone.sees("You lose the fight.", "Go on");
});

test("an offer keeps its place, the focus and a name of its own, and says why it is closed", async (t) => {
  const phone = await phoneAt(t, "stall", "A cat", { size: 150 });
  await phone.find("coins: 4, but you need 5");
  for (const [name, ...news] of [
    ["Do so: A net, 1 coin.", "+ the net"],
    ["Do so: Figs, 1 coin each.", "figs +1", "figs: 2 is the most you can have"],
  ]) {
    await phone.stillHas(name, await phone.tap(name));
    await phone.sees(...news);
    assert.equal(await focused(phone), name);
  }
  await phone.tap("Figs");
  assert.match(await phone.text(".glance"), /coins 2/);
  await assertAccessible(phone);

  await phone.go("Go back", "Meet the twins");
  assert.match(await phone.text("main"), /Bow .* closed: you have been here before$/);
  await phone.go("stall", "A cat");
  await phone.find("you already have the net");
});

test("the sheet says what a use did or why it is closed, and keeps the focus after the last one", async (t) => {
  const phone = await phoneAt(t, "stall", "A cat");
  await phone.tap("Adventure sheet");
  await phone.stillHas("Use: figs", await phone.tap("Use: figs"));
  await phone.sees("BREATH +2", "You have no figs left.");
  assert.equal(await focused(phone), "Use: figs");
  await assertAccessible(phone);
  await phone.tap("Close");
  await phone.go("Go back", "Meet the twins");
  await phone.go("champion", "nails");
  await phone.tap("Adventure sheet");
  await phone.tap("Use: the hemlock");
  await phone.sees("not during a fight");
});

test("a use that would give nothing is closed, and says so", async (t) => {
  const phone = await phoneAt(t, "keeper", "a broom");
  await phone.tap("Adventure sheet");
  await phone.tap("Use: figs");
  await phone.sees("BREATH: 30 is the most you can have");
  assert.match(await phone.text("dialog"), /figs 1 /);
});

test("a use that is fatal shows why, wherever the page was scrolled to", async (t) => {
  const phone = await phoneAt(t, "keeper", "a broom", { size: 200 });
  await phone.find(/^Answer$/, { control: true, scrollTo: true });
  await phone.tap("Adventure sheet");
  await phone.tap("Use: the hemlock");
  await phone.sees("BREATH −30", "You have no BREATH left.", "Go on");
});

test("a test says whether it was passed, and a fall what it cost", async (t) => {
  const phone = await phoneAt(t, "beam", "greased", { size: 150 });
  await phone.tap(/^Roll$/);
  await phone.sees("against 40 NERVE", "You succeed.", /^Roll$/);
  await phone.tap(/^Roll$/);
  await phone.sees("against 4 coins", "You fail.", "you failed");
  await phone.go(/^\d+$/, "long way down");
  await phone.tap(/^Roll$/);
  await phone.sees("BREATH −30", "You have no BREATH left.", "Go on");
  assert.doesNotMatch(await phone.text("main"), /You get up/);
});

test("a wrong answer is told above the bar", async (t) => {
  const phone = await phoneAt(t, "keeper", "a broom", { width: 390, height: 630, size: 130 });
  await phone.page.getByLabel("Your answer").fill("saw");
  await phone.tap(/^Answer$/);
  await phone.sees("is not right");
});

test("correcting by hand shows true values, and makes no one immortal", async (t) => {
  const phone = await phoneAt(t, "champion", "nails");
  await phone.tap("Adventure sheet");
  await phone.stillHas("Correct by hand", await phone.tap("Correct by hand"));
  const [now, start] = ["BREATH", "BREATH, Start"].map((name) => phone.page.getByLabel(name, { exact: true }));
  for (const [box, typed, values, words] of [
    [now, "", "30/30", "Type a whole number."],
    [start, "", "30/30", "Type a whole number."],
    [now, "2.5", "30/30", "Type a whole number."],
    [now, "0", "30/30", "A correction cannot bring BREATH to 0."],
    [start, "-3", "30/30", "A correction cannot bring BREATH to 0."],
    [start, "7", "7/7", "BREATH"],
    [now, "12", "7/7", "7 is the most you can have"],
  ]) {
    await box.fill(typed);
    await box.press("Tab");
    assert.equal(`${await now.inputValue()}/${await start.inputValue()}`, values);
    await phone.sees(words);
  }
  await phone.tap("Close");
  await phone.tap("Fight a round");
  await phone.sees("You: BREATH −7", "You lose the fight.");
});

test("a printed page has the sheet as it stands", async (t) => {
  const phone = await phoneAt(t, "stall", "A cat");
  await phone.tap("A net");
  await phone.tap("Adventure sheet");
  await phone.page.getByRole("textbox", { name: "Notes" }).fill("Mind the cat");
  await phone.tap("Close");
  await phone.page.pdf({ path: folder.at("page.pdf") });
  const text = folder.tool("pdftotext", ["-layout", "page.pdf", "-"]);
  assert.match(text, /Adventure sheet.*BREATH\s+25 \/ 30.*the hemlock\s+the net.*Mind the cat/s);
  assert.doesNotMatch(await phone.text(), /Mind the cat/);
});

test("making a hero says what is wrong with the talents ticked", async (t) => {
  const phone = await openPhone(t, { book: "sample", size: 200 });
  await phone.go("Begin", "Your hero");
  await phone.tap(/^Roll$/);
  await phone.find("Choose 2 more.");
  for (const talent of ["Climbing", "Whistling", "Fibbing"]) await phone.tap(talent);
  await phone.tap("Set out");
  await phone.sees("That is 1 too many.");
  await phone.tap("Climbing");
  await phone.go("Set out", "it is noon");
});

test("a table fits 320 px at 200% text, and free dice keep their place in the bar", async (t) => {
  const table = "| Day | High water | Low water |\n|-|-|-|\n| Saturday | 10:40 | 4:15 |";
  folder.write("free.md", `---\ndice: [3d6, d10]\n---\n# a\n\n${table}\n\nRoll. [On](#b)\n\n# b\n\nDone.\n`);
  folder.build("-o", "free", "free.md");
  const phone = await openPhone(t, { book: "free", size: 200 });
  await phone.go("Begin", "Roll.");
  assert.deepEqual(await phone.overflowing(), []);
  for (const dice of ["3d6", "1d10"]) await phone.stillHas(dice, await phone.tap(dice));
  await phone.sees(/^rolled \d+$/);
});

test("nothing is said of the choices beyond a roll that is yet to be made", async (t) => {
  const phone = await phoneAt(t, "Walk the plank", "Test your NERVE");
  assert.match(await phone.text("main"), /Test your NERVE. ?Roll$/);
});
