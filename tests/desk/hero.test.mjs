// The preview's bar in a book with rules: the author changes the hero and the dice, jumps, and plays a section again.
import assert from "node:assert/strict";
import test from "node:test";
import { preview } from "../support/preview.mjs";
import { newContext, Reader } from "../support/reader.mjs";
import { Folder } from "../support/tabook.mjs";

const book = `---
sheet:
  scores:
    vigour: {name: VIGOUR, start: 6, max: start, zero: grave}
    coins: {name: [coin, coins], start: 1, max: 20}
  items:
    oar: {name: the oar}
  fight:
    foe: {vigour: VIGOUR}
    round:
      - let blow = 1d6
      - if blow > 3; lose 2 foe.vigour
      - if blow <= 3; lose 2 vigour
---

# quay

You find two coins on the quay. {gain 2 coins}

[Hire a boat](#island){pay 2 coins}, or walk to the [ford].

# ford

::: fight
[Eel]{vigour=4}
:::

The water is still. [island]

# island

The rocks are sharp. {lose 1 vigour} [home]

# home {.victory}

You are dry.

# grave {.death}

You sink.
`;

class Author extends Reader {
  /** At the start of the book, with the bar's sheet open. */
  static async of(t) {
    const folder = new Folder({ "book.md": book });
    const server = await preview(folder, ["book.md", "--port=0"]);
    t.after(server.stop);
    const context = await newContext(t, { viewport: { width: 1000, height: 900 } });
    const author = Object.assign(new Author(await context.newPage()), { folder });
    await author.page.goto(server.url);
    await author.follow("Begin", "on the quay");
    await author.page.getByText("Sheet and dice").click();
    return author;
  }

  field = (name) => this.page.locator("#desk").getByLabel(name, { exact: true });
  again = () => this.press("Play this section again");

  /** Types over what a field holds, and stays in it. */
  async type(name, text) {
    await this.field(name).click({ clickCount: 3, position: { x: 8, y: 8 } });
    await this.page.keyboard.press("Backspace");
    await this.page.keyboard.type(text);
  }

  async enter(name, text) {
    await this.type(name, text);
    await this.page.keyboard.press("Enter");
  }

  /** Waits for the bar to have heard from a section's game. */
  async isIn(section) {
    await this.page.locator("#desk .name", { hasText: section }).waitFor();
    await this.page.getByRole("button", { name: "Play this section again" }).waitFor();
  }

  async jump(section) {
    await this.field("Go to a section").fill(section);
    await this.page.keyboard.press("Enter");
    await this.isIn(section);
  }

  async has(values) {
    for (const [name, value] of Object.entries(values))
      if (value === true) assert.ok(await this.field(name).isChecked(), name);
      else assert.equal(await this.field(name).inputValue(), String(value), name);
  }
}

const round = "Fight a round";

test("a click straight after typing is not lost, and what was typed counts for it", async (t) => {
  const author = await Author.of(t);
  await author.type("coins", "12");
  await author.page.getByRole("link", { name: "Hire a boat" }).click();
  await author.isIn("island");
  await author.has({ coins: 10 });

  await author.jump("ford");
  await author.type("Next dice", "1 2 6");
  await author.press(round);
  await author.has({ vigour: 3, "Next dice": "2 6" });
  await author.type("vigour", "6");
  await author.press(round);
  await author.has({ vigour: 4, "Next dice": "6" });
});

test("the same hero goes on after a jump, a link of the bar and a renaming", async (t) => {
  const author = await Author.of(t);
  await author.field("oar").check();
  await author.type("coins", "7");
  await author.type("Next dice", "5");
  await author.jump("island");
  await author.has({ oar: true, coins: 7, vigour: 5, "Next dice": 5 });

  await author.enter("coins", "8");
  author.folder.write("book.md", book.replaceAll("island", "skerry"));
  await author.isIn("skerry");
  await author.has({ oar: true, coins: 8, vigour: 5 });

  await author.page.locator("#desk").getByRole("link", { name: "ford" }).click();
  await author.isIn("ford");
  await author.has({ oar: true, coins: 8, vigour: 5 });

  await author.page.goBack();
  await author.isIn("skerry");
  await author.enter("coins", "9");
  await author.jump("ford");
  await author.has({ coins: 9 });
});

test("a hero who has died is alive after a jump, and can die again", async (t) => {
  const author = await Author.of(t);
  await author.field("oar").check();
  await author.jump("ford");
  const die = async () => {
    await author.type("Next dice", "1 1 1");
    for (let i = 0; i < 3; i++) await author.press(round);
    await author.has({ vigour: 0 });
    await author.page.locator("main a.onward").click();
    await author.isIn("grave");
  };
  await die();
  await author.has({ vigour: 0 });
  await author.jump("ford");
  await author.has({ vigour: 6, oar: true });
  await die();
});

test("a fight can be fought again, won or lost, against the foe as edited and with the values typed", async (t) => {
  const author = await Author.of(t);
  await author.jump("ford");
  await author.field("oar").check();
  await author.enter("vigour", "2");
  await author.type("Next dice", "1");
  await author.press(round);
  await author.has({ vigour: 0 });
  await author.again();
  await author.has({ vigour: 2, oar: true });

  await author.enter("vigour", "15");
  await author.has({ vigour: 15, "vigour.start": 15 });
  await author.type("Next dice", "1 6 6");
  for (let i = 0; i < 3; i++) await author.press(round);
  await author.sees("The water is still");

  author.folder.write("book.md", book.replace("[Eel]{vigour=4}", "[Pike]{vigour=2}"));
  await author.sees("Pike");
  await author.isIn("ford");
  await author.again();
  await author.has({ vigour: 15, "vigour.start": 15, oar: true });
  await author.page.getByText("The water is still").waitFor({ state: "hidden" });
  await author.type("Next dice", "6");
  await author.press(round);
  await author.sees("The water is still");
});

test("playing again does a section's rules once, and keeps a lower start; an empty field changes nothing; a limit is named", async (t) => {
  const author = await Author.of(t);
  await author.again();
  await author.has({ coins: 3 });
  await author.enter("vigour", "");
  await author.has({ vigour: 6 });
  await author.enter("vigour.start", "4");
  await author.again();
  await author.has({ vigour: 4, "vigour.start": 4 });
  await author.enter("coins", "50");
  await author.sees("coins is 20, as the sheet does not allow 50.");
  await author.has({ coins: 20 });
});
