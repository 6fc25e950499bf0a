// Saving and sharing, in a plain site and in a sealed one.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { Edition, mill } from "../support/mill.mjs";
import { newContext, Reader } from "../support/reader.mjs";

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
      await reader.page.waitForFunction(() => Object.values(localStorage).some((save) => /"hints":\{"/.test(save)));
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
      assert.deepEqual(await later.saves(), ["Sacks"]);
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
      assert.deepEqual(await reader.saves(), ["Rats"]);

      const friend = await Reader.open(await newContext(t), url);
      await friend.toTheDoor();
      await friend.page.evaluate((address) => location.assign(address), link); // pasted over the site's own address
      await friend.sees("Rats");
      assert.equal(friend.page.url(), url);
      assert.doesNotMatch(await friend.page.locator("main").innerText(), /baker/);
      assert.deepEqual(await friend.saves(), ["Rats", "What"]);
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
    assert.deepEqual(await reader.saves(), ["What"]);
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
      await reader.press("Close");
      assert.deepEqual(await reader.saves(), ["Tea"]);

      const other = await Reader.open(await newContext(t), url);
      await other.press("Menu");
      await other.imports(exported.slice(0, -9), "is damaged");
      await other.imports(exported.replace(/"book": "\w+"/, '"book": "x"'), "another book");
      await other.imports(exported.replace(/"page": "/, '"page": "https://127.0.0.1:1/'), "is damaged");
      assert.equal(await other.page.locator(".saves li").count(), 0);
      await other.imports(exported.replaceAll('"label": "', '"label": "<img src=x>'), "were added");
      assert.equal(await other.page.locator(".menu img").count(), 0);
      await other.imports(exported, "is here already");
      await other.press("Close");
      await other.press("Continue", "Sacks");
      assert.deepEqual(await other.saves(), ["Sacks", "Tea"]);
    },
  );

  scenario("two tabs part ways, each reloads to its own, and each finds the other's", async (first, context) => {
    await first.toTheDoor();
    const second = await Reader.open(context, url);
    await second.sees("What turns");
    await second.answer("stone", "Rats");
    await second.follow("Go up", "Sacks");
    await first.follow("Give up", "Tea is ready");
    await Promise.all([first.reload("Tea is ready"), second.reload("Sacks")]);
    await first.press("Menu");
    await first.click(first.page.locator(".branches").getByRole("button", { name: "Sacks" }), "Sacks");
    assert.match((await first.listed("branches")).join(), /Tea is ready/);
  });

  scenario(
    "a choice that is opened in a new tab has its path, and so has one that leads to its own section",
    async (reader, context) => {
      await reader.follow("Begin", "The gate");
      const opening = context.waitForEvent("page");
      await reader.page.getByRole("link", { name: "wait" }).click({ button: "middle" });
      const tab = new Reader(await opening);
      await tab.sees("The lane");
      await tab.follow("linger", "The lane");
      assert.match((await tab.listed("path")).join(), /^\d+ · The lane[^,]*,.*1 · The gate[^,]*$/);
    },
  );

  scenario(
    "Back and Forward work from the browser's cache, and looking back loses nothing",
    async (reader, context) => {
      await reader.follow("Begin", "The gate");
      await reader.page.locator("[role=doc-noteref]").click(); // a note adds no history entry
      await reader.sees("It always is");
      await reader.page.evaluate(() => addEventListener("pageshow", ({ persisted }) => (window.restored = persisted)));
      await reader.follow("wait", "The lane");
      await reader.go(-1, "The gate");
      assert.equal(await reader.page.evaluate(() => window.restored), true);
      await reader.follow("Knock", "What turns");
      await reader.answer("the wheel", "Sacks");
      await reader.reload("Sacks");
      await reader.go(-1, "What turns");
      await reader.go(-1, "The gate");
      await reader.go(-1, "A short tale");
      await (await Reader.open(context, url)).sees("Sacks");
      await reader.go(3, "Sacks");
      await reader.follow("Climb", "Stars");
      await reader.follow("Thanks", "To the miller");
      await reader.reload("To the miller");
      const link = await reader.permalink();
      await reader.press("Continue", "Stars");
      await (await Reader.open(context, link)).sees("To the miller");

      await reader.press("Menu");
      await reader.click(reader.page.locator(".path button").last(), "The gate");
      assert.deepEqual(await reader.saves(), ["The gate"]);
      assert.match((await reader.listed("branches")).join(), /Stars.*The lane/);
    },
  );

  scenario("Delete deletes what the reader meant, for good", async (reader, context) => {
    await reader.toTheDoor();
    await reader.press("Menu");
    await reader.page.getByRole("button", { name: "Delete" }).dblclick();
    const other = await Reader.open(context, url);
    await other.answer("wheel", "Sacks");
    await other.page.close();
    await reader.press("Really delete?", "was not deleted");
    await reader.press("Delete");
    await reader.press("Really delete?", "A short tale");
    assert.equal(await reader.page.getByRole("button", { name: "Continue" }).count(), 0);
    await reader.go(-1, "has been deleted");
    assert.deepEqual(await reader.saves(), []);
  });

  scenario("endings alone can be exported", async (reader) => {
    await reader.toTheDoor();
    await reader.follow("Give up", "Endings found: 1 of 2");
    await reader.follow("Begin again", "The gate");
    await reader.press("Menu");
    await reader.page.getByRole("button", { name: "Delete" }).last().click();
    await reader.press("Really delete?");
    await reader.press("Delete");
    await reader.press("Really delete?", "A short tale");
    await reader.press("Menu");
    const [download] = await Promise.all([reader.page.waitForEvent("download"), reader.press("Export")]);
    assert.equal(JSON.parse(fs.readFileSync(await download.path(), "utf8")).endings.length, 1);
  });

  test(`${edition.name}: a save survives a new edition, also one that lacks its page`, async (t) => {
    const own = new Edition(edition.sealed);
    const reader = await Reader.open(await newContext(t), (await own.serve()).url);
    await reader.toTheDoor();
    await reader.answer("wheel", "Sacks");
    await reader.follow("Climb", "Stars");
    own.publish(mill.replace("Stars", "Clouds").replace("title:", "shuffle: random\ntitle:"));
    await reader.reload("Clouds");
    assert.doesNotMatch((await reader.listed("path")).join(), /\d/, "the old numbers would mislead");
    own.publish(mill.replaceAll("roof", "attic").replace("miller -> attic", "baker -> attic"));
    await reader.reload("The book has changed");
    await reader.follow("Climb", "Endings found: 1 of 2");
  });

  scenario("the reader's looks hold from the first paint, on a cached page, and on the 404 page", async (reader) => {
    await reader.page.addInitScript(() =>
      new MutationObserver(
        () => document.body && (window.first ??= document.documentElement.dataset.theme ?? "none"),
      ).observe(document, { childList: true, subtree: true }),
    );
    const looks = () =>
      reader.page.evaluate(() => ["fontSize", "backgroundColor"].map((key) => getComputedStyle(document.body)[key]));
    await reader.toTheDoor();
    const [size, light] = await looks();
    await reader.press("Menu");
    const larger = () => reader.page.getByRole("button", { name: "Larger" }).boundingBox();
    const place = await larger();
    for (const name of ["Larger", "Larger", "Larger", "Smaller"]) await reader.press(name);
    assert.deepEqual(await larger(), place);
    await reader.page.getByLabel("Theme").selectOption("dark");
    await reader.press("Close");
    const chosen = await looks();
    assert.deepEqual([Math.round((100 * parseFloat(chosen[0])) / parseFloat(size)), chosen[1] === light], [120, false]);

    await reader.go(-1, "The gate");
    assert.deepEqual(await looks(), chosen);
    await reader.follow("wait", "The lane");
    assert.equal(await reader.page.evaluate(() => window.first), "dark");
    await reader.page.goto(`${url}old/chapter.html`);
    assert.deepEqual([await reader.page.evaluate(() => window.first), (await looks())[1]], ["dark", chosen[1]]);
    await reader.follow("Go back", "The lane");
  });
}
