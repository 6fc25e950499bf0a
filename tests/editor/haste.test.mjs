// tabook edit, with an author who is quicker than the server or the preview.
import assert from "node:assert/strict";
import fs from "node:fs";
import test, { after } from "node:test";
import { launchChromium } from "../support/browser.mjs";
import { beginWriting, until } from "../support/editor.mjs";

const browser = await launchChromium();
after(() => browser.close());

const story = "# yard\n\nA well. Turn to [well].\n\n# well {.ending}\n\nThe well is dry.\n";

const begin = (t) => beginWriting(t, browser, { "book.md": story }, ["book.md"]);

test("completion comes, though the author types on while the server thinks", async (t) => {
  const { writer } = await begin(t);
  await writer.typeIn("yard", "");
  await writer.page.evaluate(() => {
    const usual = fetch;
    window.fetch = async (address, options) => {
      if (!window.release && String(options?.body).includes("/completion"))
        await new Promise((resolve) => (window.release = resolve));
      return usual(address, options);
    };
  });
  await writer.type("[");
  await until(() => writer.page.evaluate(() => Boolean(window.release)));
  await writer.type("we");
  await writer.page.evaluate(() => window.release());
  await writer.sees("well", ".cm-tooltip-autocomplete");
});

test("the list of sections finds a section that has moved since the server last answered", async (t) => {
  const { server, writer } = await begin(t);
  await writer.typeIn("yard", "");
  await server.kill();
  await writer.type("One.\n\nTwo.\n\n");
  await writer.sees("kept in this browser");
  await writer.typeIn("well", "Three. ");
  await writer.sees("Three. The well is dry.", "#text");
  assert.match(await writer.text("#outline [aria-current]"), /well/);
});

test("a press in the list opens the section that was under the pointer, though the rows move", async (t) => {
  const { folder, writer } = await begin(t);
  await (await writer.control("well", "#outline span")).hover();
  await writer.page.mouse.down();
  folder.write("next.tmp", story.replace("# well", "# barn {.ending}\n\nHay.\n\n$&"));
  fs.renameSync(folder.at("next.tmp"), folder.at("book.md"));
  await writer.sees("barn", "#outline");
  await writer.page.mouse.up();
  await writer.type("Look. ");
  await writer.sees("Look. The well is dry.", "#text");

  await (await writer.control("yard", "#outline button")).focus();
  await writer.keys("Enter");
  await writer.type("Here. ");
  await writer.sees("Here. A well.", "#text");
});

/** Takes a choice in the preview, whose page comes only at `release`. */
async function chooseSlowly(writer) {
  const preview = await writer.frameWith("A well.");
  await preview.evaluate(() => {
    const [usual, released] = [fetch, new Promise((resolve) => (window.release = resolve))];
    window.fetch = (name, options) =>
      name.endsWith(".html") ? released.then(() => usual(name)) : usual(name, options);
  });
  await writer.pressIn(preview, "main a");
  return { preview, release: () => preview.evaluate(() => window.release()) };
}

test("the cursor follows a choice in the preview, though news of the book comes before the next page", async (t) => {
  const { folder, writer } = await begin(t);
  const { preview, release } = await chooseSlowly(writer);
  fs.appendFileSync(folder.at("book.md"), "[Fly](#nowhere)\n");
  await until(() => preview.$eval("#desk", (bar) => bar.shadowRoot.querySelector(".alarm").textContent));
  await release();
  await writer.sees("well", "#outline [aria-current]");
});

test("the cursor stays with an author who has gone back to the text meanwhile, and the preview returns to it", async (t) => {
  const { writer } = await begin(t);
  const { release } = await chooseSlowly(writer);
  await writer.press("A well.", ".cm-line");
  await writer.page.evaluate(() => addEventListener("message", ({ data }) => (window.chosen ||= data.chosen)));
  await release();
  await until(() => writer.page.evaluate(() => window.chosen));
  await writer.type(" Or stay.");
  await writer.sees("Turn to [well]. Or stay.", "#text");
  await writer.frameWith("Or stay.");
});
