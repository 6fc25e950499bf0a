// Saving and sharing, in a plain site and in a sealed one.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { Edition, mill, newContext, Reader } from "../support/reader.mjs";

for (const edition of [new Edition(false), new Edition(true)]) {
  const { url } = await edition.serve();
  const scenario = (name, run) =>
    test(`${edition.name}: ${name}`, async (t) => {
      const context = await newContext(t);
      await run(await Reader.open(context, url), context, t);
    });

  scenario(
    "the site's address resumes the last playthrough, and the rules are one step away",
    async (reader, context) => {
      await reader.toTheDoor();
      await reader.answer("donkey", "not right");
      await reader.page.getByText("Show a hint").click();
      await reader.page.waitForFunction(() => Object.values(history.state.play.hints)[0] === 1);
      assert.equal(reader.page.url(), url);
      await reader.page.close();

      const later = await Reader.open(context, url);
      await later.sees("Tried: donkey");
      assert.match(await later.page.locator("main").innerText(), /It is wet\.\s+Show another hint\s*$/);
      await later.answer("wheel", "Sacks");
      assert.equal(later.page.url(), url);
      assert.ok(
        await later.page.getByAltText("A sack").evaluate((image) => image.decode().then(() => image.naturalWidth)),
      );
      await later.follow("Rules", "Read slowly");
      await later.press("Continue", "Sacks");
      assert.deepEqual(await later.saves(), [3]);
    },
  );

  scenario(
    "a permalink opens its section afresh, or resumes a playthrough that stands there",
    async (reader, context, t) => {
      await reader.toTheDoor();
      await reader.answer("stone", "Rats");
      await reader.answer("baker", "not right");
      const link = await reader.permalink();
      assert.match(link, new RegExp(`^${url}#a[\\w-]+$`));
      assert.doesNotMatch(Buffer.from(link.split("#a")[1], "base64url").toString("latin1"), /\.html/);
      await (await Reader.open(context, link)).sees("Tried: baker");
      assert.deepEqual(await reader.saves(), [3]);

      const friend = await Reader.open(await newContext(t), url);
      await friend.toTheDoor();
      await friend.page.evaluate((address) => location.assign(address), link); // pasted over the site's own address
      await friend.sees("Rats");
      assert.equal(friend.page.url(), url);
      assert.doesNotMatch(await friend.page.locator("main").innerText(), /baker/);
      assert.deepEqual(await friend.saves(), [1, 2]);
    },
  );

  scenario("a garbled fragment draws a message, and costs no save", async (reader, context) => {
    await reader.toTheDoor();
    const outside = Buffer.from("//127.0.0.1:1/ta_1.html").toString("base64url");
    for (const fragment of ["%zz<b>", `p${outside}`, (await reader.permalink()).split("#")[1].slice(0, -3)]) {
      const other = await Reader.open(context, `${url}#${fragment}`);
      await other.sees("That link is damaged");
      assert.equal(other.page.url(), url);
    }
    assert.deepEqual(await reader.saves(), [2]);
  });

  scenario(
    "the menu switches, begins, deletes, exports and imports; an ending offers the next",
    async (reader, _, t) => {
      await reader.toTheDoor();
      await reader.answer("wheel", "Sacks");
      await reader.press("Menu");
      await reader.press("New playthrough", "The gate");
      await reader.follow("wait", "The lane");
      await reader.follow("Go home", "Endings found: 1 of 2");
      await reader.press("Continue from", "Sacks");
      await reader.press("Menu");
      assert.match(await reader.page.locator(".saves").innerText(), /20\d\d.*this tab.*20\d\d.*finished/s);
      const [download] = await Promise.all([reader.page.waitForEvent("download"), reader.press("Export")]);
      const exported = fs.readFileSync(await download.path(), "utf8");
      await reader.press(/finished/, "Tea is ready");
      await reader.press("Menu");
      await reader.page.getByRole("button", { name: "Delete" }).last().click();
      await reader.press("Really delete?");
      assert.deepEqual(await reader.saves(), [3]);

      const other = await Reader.open(await newContext(t), url);
      await other.press("Menu");
      const offer = async (text, words) => {
        await other.page.setInputFiles("[type=file]", {
          name: "a.json",
          mimeType: "text/plain",
          buffer: Buffer.from(text),
        });
        await other.sees(words);
      };
      await offer(exported.slice(0, -9), "is damaged");
      await offer(exported.replace(/"book": "\w+"/, '"book": "x"'), "another book");
      await offer(exported.replace(/"page": "/, '"page": "https://127.0.0.1:1/'), "is damaged");
      assert.deepEqual(await other.saves(), []);
      await offer(exported.replaceAll('"label": "', '"label": "<img src=x>'), "were added");
      assert.equal(await other.page.locator(".menu img").count(), 0);
      await other.press(/<img src=x>/, "Sacks");
      assert.deepEqual(await other.saves(), [3, 3]);
    },
  );

  scenario("two tabs on one playthrough part ways, and each reloads to its own", async (first, context) => {
    await first.toTheDoor();
    const second = await Reader.open(context, url);
    await second.sees("What turns");
    await second.answer("stone", "Rats");
    await second.follow("Go up", "Sacks");
    await first.page.waitForFunction(() => Object.keys(localStorage).length === 2);
    assert.deepEqual(await first.saves(), [2, 4]);
    await first.follow("Give up", "Tea is ready");
    await Promise.all([first.reload("Tea is ready"), second.reload("Sacks")]);
    assert.deepEqual(await first.saves(), [3, 4]);
  });

  scenario("reload, Back and Forward work, and the path leads back to a crossing", async (reader) => {
    await reader.follow("Begin", "The gate");
    await reader.follow("1", "It always is");
    await reader.follow("wait", "The lane");
    await reader.go(-1, "The gate");
    await reader.follow("Knock", "What turns");
    await reader.answer("the wheel", "Sacks");
    await reader.reload("Sacks");
    await reader.go(-1, "What turns");
    await reader.go(-1, "The gate");
    await reader.go(-1, "A short tale");
    await reader.go(3, "Sacks");
    await reader.follow("Climb", "Stars");
    await reader.follow("Thanks", "To the miller");
    await reader.reload("To the miller");
    await reader.go(-1, "Stars");
    assert.deepEqual(await reader.saves(), [4]);
    await reader.press("Menu");
    await reader.page.locator(".path button").last().click();
    await reader.sees("The gate");
    assert.deepEqual(await reader.saves(), [1]);
  });

  test(`${edition.name}: a save survives a new edition, also one that lacks its page`, async (t) => {
    const own = new Edition(edition.sealed);
    const reader = await Reader.open(await newContext(t), (await own.serve()).url);
    await reader.toTheDoor();
    await reader.answer("wheel", "Sacks");
    await reader.follow("Climb", "Stars");
    own.publish(mill.replace("Stars", "Clouds").replace("title:", "stride: 3\ntitle:"));
    await reader.reload("Clouds");
    own.publish(mill.replaceAll("roof", "attic").replace("miller -> attic", "baker -> attic"));
    await reader.reload("The book has changed");
    await reader.sees("Sacks");
  });

  scenario("text size and theme are remembered", async (reader) => {
    const looks = () =>
      reader.page.evaluate(() => ["fontSize", "backgroundColor"].map((key) => getComputedStyle(document.body)[key]));
    const [size, colour] = await looks();
    await reader.press("Menu");
    await reader.press("Larger");
    await reader.page.getByLabel("Theme").selectOption("dark");
    await reader.press("Close");
    await reader.follow("Begin", "The gate");
    assert.ok(parseFloat((await looks())[0]) > parseFloat(size));
    assert.notEqual((await looks())[1], colour);
  });
}
