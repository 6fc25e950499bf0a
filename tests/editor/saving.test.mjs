// The editor never loses a word.
import assert from "node:assert/strict";
import test, { after, describe } from "node:test";
import { Text } from "@codemirror/state";
import { merge } from "../../templates/editor/merge.js";
import { seeded } from "../support/books.mjs";
import { launchChromium, launchFirefox } from "../support/browser.mjs";
import { startEditor, until, Writer } from "../support/editor.mjs";
import { everyPairing, Folder } from "../support/tabook.mjs";

const story = "---\ntitle: The Well\n---\n\n# yard\n\nA yard. Turn to [well].\n\n# well {.ending}\n\nIt is dry.\n";

for (const [name, launch] of Object.entries({ Chromium: launchChromium, Firefox: launchFirefox }))
  describe(name, () => {
    let browser;
    after(() => browser.close());

    async function begin(t) {
      browser ??= await launch();
      const folder = new Folder({ "book.md": story });
      const context = await browser.createBrowserContext();
      t.after(() => context.close());
      const server = await startEditor(t, folder, ["book.md"]);
      return {
        folder,
        server,
        writer: await Writer.open(context, server.url),
        tab: (url = server.url) => Writer.open(context, url),
        restart: () => startEditor(t, folder, ["book.md"], { port: server.port }),
        saved: (text) => until(() => folder.read("book.md") === text, text),
      };
    }

    test("text typed after the server is killed is saved when it is back", async (t) => {
      const { server, writer, tab, restart, saved } = await begin(t);
      await writer.typeIn("yard", "One. ");
      await server.kill();
      await writer.type("Two. ");
      await writer.sees("kept in this browser");
      await writer.sees("Not saved yet", "#status");
      await tab((await restart()).url);
      await saved(story.replace("A yard", "One. Two. A yard"));
      await writer.page.bringToFront();
      await until(async () => (await writer.text("#status")) === "Saved");
      await writer.typeIn("well", "[nowhere] ");
      await writer.sees("1", "#count");
    });

    test("so is the text of a tab that was closed meanwhile, with what another program has changed", async (t) => {
      const { folder, server, writer, tab, restart, saved } = await begin(t);
      await writer.typeIn("yard", "One. ");
      await saved(story.replace("A yard", "One. A yard"));
      await writer.sees("Saved", "#status");
      await server.kill();
      await writer.type("Two. ");
      await writer.page.close();
      folder.write("book.md", folder.read("book.md").replace("dry", "wet"));
      await tab((await restart()).url);
      await saved(story.replace("A yard", "One. Two. A yard").replace("dry", "wet"));
    });

    test("a tab that is closed at the last keystroke loses nothing", async (t) => {
      const { writer, tab, saved } = await begin(t);
      await writer.typeIn("well", "Last words. ");
      await writer.page.close();
      await tab();
      await saved(story.replace("It is", "Last words. It is"));
    });

    if (name === "Firefox" && !everyPairing) return;
    test("two tabs that type at once end with the same text", async (t) => {
      const { writer, tab, saved } = await begin(t);
      await writer.typeIn("yard", "");
      const other = await tab();
      await other.typeIn("well", "");
      for (const word of ["a ", "b ", "c ", "d "])
        for (const each of [writer, other]) {
          await each.page.bringToFront();
          await each.type(word);
        }
      await saved(story.replace("A yard", "a b c d A yard").replace("It is", "a b c d It is"));
      for (const each of [writer, other])
        for (const words of ["a b c d A yard", "a b c d It is"]) await each.sees(words, "#text");
    });

    test("a full disk keeps the file whole and the text safe, and a clash is asked about", async (t) => {
      const { folder, server, writer, saved } = await begin(t);
      const limit = (size) => folder.tool("prlimit", [`--pid=${server.child.pid}`, `--fsize=${size}:`]);
      await writer.typeIn("yard", "");
      limit(40);
      await writer.typeIn("well", "Mine. ");
      await writer.sees("File too large", "#alarm");
      assert.equal(folder.read("book.md"), story);

      folder.write("book.md", story.replace("dry", "theirs").replace("A yard", "A court"));
      limit("unlimited");
      await writer.sees("Mine. It is dry.", "#clash .mine");
      await writer.sees("It is theirs.", "#clash .theirs");
      await writer.press("Keep the one from here");
      await saved(story.replace("It is", "Mine. It is").replace("A yard", "A court"));

      // What was given up can be had back.
      await writer.press("Versions");
      await writer.control("Restore");
      for (const version of await writer.page.$$eval("#history option", (all) => all.map(({ value }) => value)))
        if (folder.read(`.tabook/versions/book.md/${version}.md`).includes("theirs"))
          await writer.page.select("#history select", version);
      await until(async () =>
        (await writer.page.$$eval("#history del", (all) => all.map((each) => each.textContent))).includes("theirs"),
      );
      await writer.press("Restore");
      await saved(story.replace("dry", "theirs").replace("A yard", "A court"));
    });
  });

test("lines that are dictated onto an empty one change nothing else in a long book", async (t) => {
  const browser = await launchChromium();
  t.after(() => browser.close());
  const bookOf = (dictated) =>
    Array.from({ length: 90 }, (_, i) => `# s${i}x\n${dictated(i)}\n${"Words. ".repeat(1 + (i % 17))}\n\n`).join("");
  const folder = new Folder({ "book.md": bookOf(() => "") });
  const writer = await Writer.open(browser, (await startEditor(t, folder, ["book.md"])).url);
  const chosen = Array.from({ length: 20 }, (_, i) => 88 - 3 * i); // from the end, so that none moves the next
  for (const section of chosen) {
    await writer.press(`s${section}x`, "#outline button");
    await writer.keys("ArrowUp");
    await writer.page.keyboard.sendCharacter("One.\nTwo.");
  }
  await until(() => folder.read("book.md").split("Two.").length > chosen.length);
  assert.equal(
    folder.read("book.md"),
    bookOf((i) => (chosen.includes(i) ? "One.\nTwo." : "")),
  );
});

test("a merge keeps every word that either side has added, in the text or in a clash", () => {
  const below = seeded(3);
  for (let round = 0; round < 500; round++) {
    const base = Array.from({ length: 8 }, (_, line) => (below(4) ? `line ${line} of the text` : "")).join("\n");
    const [mine, theirs] = ["mine", "theirs"].map((side) => {
      const parts = base.split(/(?<=\s)/);
      for (let count = below(3); count >= 0; count--)
        parts.splice(below(parts.length), below(3), `${side}${count}${" \n"[below(2)]}`);
      return parts.join("");
    });
    const { changes, clashes } = merge(...[base, mine, theirs].map((text) => Text.of(text.split("\n"))));
    const merged = [...changes, ...clashes.map((clash) => ({ ...clash, insert: `${clash.mine}\n${clash.theirs}` }))]
      .sort((one, other) => other.from - one.from)
      .reduce((text, { from, to, insert }) => text.slice(0, from) + insert + text.slice(to), mine);
    for (const word of `${mine} ${theirs}`.match(/(mine|theirs)\d/g))
      assert.ok(merged.includes(word), `${word}\n${merged}`);
    if (!clashes.length) assert.equal(merged.length, mine.length + theirs.length - base.length);
  }
});
