// Books with rules, played in Chromium by what their pages show.
import assert from "node:assert/strict";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { shows } from "../support/browser.mjs";
import { fair } from "../support/fair.mjs";
import { diceText } from "../support/games.mjs";
import { serve } from "../support/host.mjs";
import { preview } from "../support/preview.mjs";
import { newContext, Reader } from "../support/reader.mjs";
import { everyPairing, Folder } from "../support/tabook.mjs";

class Player extends Reader {
  static async of(t, source, { flags = [], onDisk = false, ...options } = {}) {
    const folder = new Folder({ "book.md": source });
    folder.build("-o", "site", ...flags, "book.md");
    const host = onDisk ? null : await serve(folder.at("site"));
    const player = new Player(await (await newContext(t, options)).newPage());
    await player.page.goto(host?.url ?? pathToFileURL(folder.at("site/index.html")).href);
    return player;
  }

  text = () => this.page.locator("main").innerText();
  glance = () => this.page.locator(".glance").innerText();

  async setOut(talents, words) {
    await this.follow("Begin", "Your hero");
    await this.press("Roll");
    for (const talent of talents) await this.page.getByLabel(talent).check();
    await this.press("Set out");
    await this.sees(words);
  }

  /** Takes the open choice with this label, or else the last open one. */
  take(label, words) {
    const choices = this.page.locator("main a[href]:is(.choice, .onward)", { hasText: label });
    return this.click(choices.filter({ visible: true }).last(), words);
  }

  async correct(scores) {
    await this.press("Adventure sheet");
    await this.press("Correct by hand");
    for (const [name, value] of Object.entries(scores)) {
      await this.page.getByRole("spinbutton", { name, exact: true }).fill(String(value));
      await this.page.keyboard.press("Tab");
    }
    await this.press("Close");
  }

  async turnTo(number) {
    await this.page.locator("summary", { hasText: "Turn to a number" }).click();
    await this.page.getByRole("textbox", { name: "Turn to a number" }).fill(number);
    await this.press(/^Turn$/);
  }
}

for (const [where, options] of Object.entries({
  ...(everyPairing && { "a host": {} }),
  "a disk, sealed": { onDisk: true, flags: ["--seal", "--seal-rounds=10"] },
}))
  test(`the dice sample is won from ${where}, with a reload and Back in mid-fight`, async (t) => {
    const player = await Player.of(t, diceText, options);
    await player.setOut(["Whistling", "Fibbing"], "it is noon");
    await player.take("years as a soldier", "pence +5");
    await player.take("", "The market square");
    await player.take("chandler", "Mr Dimmock");
    await player.page.getByRole("listitem").filter({ hasText: "salt" }).getByRole("button").click();
    await player.sees("+ the twist of salt");
    await player.take("", "back in the square");
    await player.take("north gate", "gibbet");
    await player.take("high road", "farm cart");
    await player.take("good night", "Harrow Bridge");
    await player.correct({ ARM: 9, "VIGOUR, Start": 90, VIGOUR: 90 });
    await player.take("Fight", "First Dip");
    assert.doesNotMatch(await player.text(), /takings/);
    await player.press("Fight a round");
    await player.press("Fight a round");
    const midFight = [await player.text(), await player.glance()];
    await player.reload("Round 2");
    assert.deepEqual([await player.text(), await player.glance()], midFight);
    await player.take("", "four feet deep");
    await player.press("Roll");
    assert.notEqual(await player.glance(), midFight[1]);
    await player.go(-1, "Round 2");
    await player.page.waitForFunction((text) => document.querySelector("main")?.innerText === text, midFight[0]);
    await player.reload("Round 2");
    assert.equal(await player.glance(), midFight[1]);
    await player.press("To the end");
    await player.take("", "Beyond the bridge");
    await player.take("", "like a snuffer");
    await player.take("Go to the door", "yellow wax");
    await player.answer("a candle", "Everybody gets it");
    await player.take("drains", "shows you to the kitchen");
    await player.take("", "flesh and blood");
    await player.take("about the key", "my place is worth");
    await player.take("the salt", "− the twist of salt");
    await player.take("", "bone tag");
    const [, number] = (await player.text()).match(/the number (\d+)/);
    await player.take("", "You again");
    await player.turnTo(number);
    await player.sees("leads nowhere from here");
    await player.take("the hall", "ten thousand candles");
    await player.take("Cloaks", "lockers go back");
    await player.turnTo(number);
    await player.sees("The key turns");
    await player.take("Grab him", "His spurs");
    await player.press("Roll");
    await player.take("", "great hall again");
    await player.take("grand stair", "Captain of the Guard");
    await player.take("Fight him", "beaten tin");
    await player.press("To the end");
    await player.take("", "Two tall doors");
    await player.take("Go in", "is singing");
    await player.take("Whistle", "The song stops");
    await player.take("Go for him", "slow wave");
    await player.press("To the end");
    await player.take("", "He slumps");
    await player.take("", "You have won");
  });

test("a reader dies in the dice sample, by keyboard, and goes back to before the fight", async (t) => {
  // So that no run of luck can save them.
  const player = await Player.of(t, diceText.replace("bite=3 vigour=10", "bite=3 vigour=999"), {
    reducedMotion: "reduce",
  });
  await player.setOut(["Climbing", "Fibbing"], "it is noon");
  for (const [label, words] of [
    ["will go", "pies +1"],
    ["", "market square"],
    ["north gate", "gibbet"],
    ["causeway", "yard wide"],
    ["your feet", "hummock"],
  ])
    await player.take(label, words);
  const salt = player.page.getByRole("link", { name: "Salt it" });
  assert.deepEqual(
    [await salt.isDisabled(), await player.page.locator(".reason").innerText()],
    [true, "closed:\nnot on your sheet"],
  );
  await player.correct({ ARM: 0, VIGOUR: 1 });
  const [link, corrected] = [await player.permalink(), await player.glance()];
  await player.take("fight", "Grandmother Leech");
  await player.page.getByRole("button", { name: "Fight a round" }).focus();
  for (let presses = 0; !(await player.text()).includes("Go on"); presses++) {
    assert.ok(presses < 500, "Enter does not end the fight");
    await player.page.keyboard.press("Enter");
  }
  assert.match(
    await player.page.locator("#said").textContent(),
    /rolled \d, rolled \d, rolled \d, \+ 0 ARM = \d+ against 10 GUARD\..* You lose the fight/,
  );
  assert.equal(await player.page.evaluate(() => document.getAnimations().length), 0);
  await player.page.keyboard.press("Enter");
  await player.sees("Your adventure ends here");
  await player.press("Menu");
  await player.press(/The only dry ground/);
  await player.sees("long black hummock");
  const restored = await player.glance();
  assert.doesNotMatch(restored, /VIGOUR\s+1\s/);
  const friend = new Player(await (await newContext(t)).newPage());
  await friend.page.goto(link);
  await friend.sees("long black hummock");
  assert.equal(await friend.glance(), corrected);
});

test("a choice's own steps can lead elsewhere; offers close; and a damaged save still plays", async (t) => {
  const player = await Player.of(t, fair);
  await player.setOut([], "Play skittles");
  await player.correct({ HEALTH: 1, coins: 2 });
  assert.equal(await player.page.getByRole("button", { name: "Do so" }).isDisabled(), true);
  await player.sees("coins: 2");
  await player.take("Cross the ditch", "You sleep");
  await player.sees("HEALTH −1");
  await player.page.evaluate(() => {
    for (const [key, text] of Object.entries(localStorage))
      if (text.includes('"steps"')) {
        const play = JSON.parse(text);
        for (const step of play.steps)
          Object.assign(step, { sheet: { values: [null], names: "x" }, moves: ["{", '["act","7"]'] });
        localStorage[key] = JSON.stringify(play);
      }
  });
  await player.go(-1, "Play skittles");
  await player.reload("Play skittles");
  await player.sees("HEALTH");
});

test("a book whose rules are prose has its sheet and dice in every section", async (t) => {
  const source =
    "---\ndice: [2d6, d10]\n---\n# Rules\n\n::: sheet\n| | Now |\n|--|--|\n| Pluck | |\n\n- [ ] Lamp\n:::\n\n# a\n\nFirst. [On](#b)\n\n# b\n\nSecond. [Back](#a)\n";
  const player = await Player.of(t, source);
  await player.follow("Begin", "First");
  await player.press("Adventure sheet");
  await player.page.getByLabel("Pluck, Now").fill("<b>12");
  await player.page.getByLabel("Lamp").check();
  await player.press("Close");
  await player.take("On", "Second");
  await player.press("2d6");
  assert.equal(await player.page.getByRole("img", { name: /rolled [1-6]/ }).count(), 2);
  await player.reload("Second");
  await player.press("Adventure sheet");
  assert.deepEqual(
    [await player.page.getByLabel("Pluck, Now").inputValue(), await player.page.getByLabel("Lamp").isChecked()],
    ["<b>12", true],
  );
});

test("without JavaScript, a page reads as the paper does", async (t) => {
  const player = await Player.of(t, fair, { javaScriptEnabled: false });
  assert.match(await player.text(), /HEALTH.*1d6.*At 0, turn/s);
  await player.page.getByRole("link", { name: "Begin" }).click();
  await player.page.getByRole("link", { name: "Cross the ditch (lose 1 HEALTH)" }).click();
  await shows(player.page, "If you have the ticket:");
});

test("the author's bar edits the sheet and forces a roll", async (t) => {
  const server = await preview(new Folder({ "fair.md": fair }), ["fair.md", "--port=0"]);
  t.after(server.stop);
  const player = new Player(await (await newContext(t, { viewport: { width: 900, height: 900 } })).newPage());
  await player.page.goto(server.url);
  await player.setOut([], "Play skittles");
  await player.page.getByText("Sheet and dice").click();
  await player.page.getByLabel("lantern_item").check();
  await player.take("Enter the maze", "− the green lantern");
  await player.take("Leave", "Play skittles");
  await player.take("Play skittles", "Roll 2d6");
  await player.page.getByLabel("Next dice").fill("6 6");
  await player.page.keyboard.press("Tab");
  await player.press(/^Roll$/);
  await player.sees("= 12");
  await player.page.getByText("Sheet and dice").click();
  await player.page.getByLabel("Next dice").waitFor({ state: "hidden" });
  await player.press("Adventure sheet");
});
