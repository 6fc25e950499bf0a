// tabook edit: writing a book by the page's controls alone.
import assert from "node:assert/strict";
import fs from "node:fs";
import { createRequire } from "node:module";
import test, { after, describe } from "node:test";
import { launchChromium, launchFirefox } from "../support/browser.mjs";
import { beginWriting, until } from "../support/editor.mjs";
import { diceSample } from "../support/games.mjs";
import { Folder } from "../support/tabook.mjs";
import { WordFile } from "../support/word.mjs";

const browsers = { Chromium: await launchChromium(), Firefox: await launchFirefox() };
after(() => Promise.all(Object.values(browsers).map((browser) => browser.close())));

const story =
  "---\ntitle: The Well\n---\n\n# yard\n\nA well. Turn to [well].\n\n# well {.ending}\n\nThe well is dry.\n";

const begin = (t, files, args, browser = browsers.Chromium) => beginWriting(t, browser, files, args);

for (const [name, browser] of Object.entries(browsers))
  test(`in ${name}, a book is written from nothing to its PDF`, async (t) => {
    const { folder, writer } = await begin(t, {}, [], browser);
    await writer.press("Title");
    await writer.type("Tom’s Cellar: a Tale\n");
    await writer.sees("sections", "#total");
    await writer.press("", ".cm-content");
    await writer.keys("Control+a");
    await writer.type("# stairs\n\nYou smell somthing. Turn to [cellar].");

    await writer.press("Problems");
    await writer.press('no section "cellar"', "#problems button");
    await writer.keys("Control+.");
    await writer.press("Create the section", "#menu button");
    await writer.sees("# cellar", "#text");
    await until(() => writer.page.evaluate(() => document.activeElement.matches(".cm-content")));
    await writer.type("Apples, at last.");
    await writer.frameWith("Apples, at last.");

    await writer.press("somthing", ".misspelt");
    await writer.keys("Control+.");
    await writer.press("something", "#menu button");
    const preview = await writer.frameWith("You smell something.");
    await writer.pressIn(preview, "main a");
    await writer.press("Sections");
    await writer.sees("cellar", "#outline [aria-current]");

    await writer.press("Design");
    await writer.press("Title");
    await writer.type("Apples: a Tale");
    await writer.keys("Tab");
    await writer.page.select("[name=papersize]", "6x9in");
    await writer.press("Done");
    await writer.press("Printed page");
    await until(() => writer.page.$eval("canvas", (page) => page.ariaLabel.includes("Apples, at last.")));

    await writer.press("Make");
    await writer.press("PDF");
    await writer.control("Download book.pdf");
    const pdf = "tom-s-cellar-a-tale/editions/book.pdf";
    assert.match(folder.tool("pdfinfo", [pdf]), /Apples: a Tale.*432 x 648/s);
    assert.match(folder.tool("pdftotext", [pdf, "-"]), /You smell something\. Turn to 2\..*Apples, at last\./s);
    const downloaded = await writer.page.$eval("#task a", async ({ href }) => (await (await fetch(href)).blob()).size);
    assert.equal(downloaded, fs.statSync(folder.at(pdf)).size);
  });

describe("in Chromium", () => {
  test("a manuscript is imported with its rules, and a bad one leaves nothing", async (t) => {
    const { folder, writer } = await begin(t, {}, []);
    const sent = new Folder({
      "bad.txt": "No numbers.",
      "Old Pit.txt": "1\n\nLose 2 STAMINA points. Turn to 2.\n\n2\n\nYou have won.\n",
    });
    await writer.control("Import it");
    await writer.page.select("#import select", "stamina");
    for (const [file, said] of [
      ["bad.txt", "no numbered sections"],
      ["Old Pit.txt", "rules made"],
    ]) {
      await (await writer.page.$("#import input")).uploadFile(sent.at(file));
      await writer.press("Import it");
      await writer.sees(said, "#task");
      await writer.press("Close");
    }
    await writer.sees("{lose 2 stamina}", "#text");
    assert.deepEqual(folder.list(), ["old-pit"]);
  });

  test("completion, hover, following a link, the map, renaming, and search over several files", async (t) => {
    const files = {
      "tale/a.md": story.slice(0, story.indexOf("# well")),
      "tale/b.md": "# well {.ending}\n\nThe well is \\<img src=x> dry.\n",
    };
    const { folder, writer } = await begin(t, files, ["tale"]);
    await writer.typeIn("yard", "Or [we");
    await writer.press("well", ".cm-tooltip-autocomplete li");
    await writer.type(". ");
    await until(() => folder.read("tale/a.md").includes("Or [well]. A well."));
    await (await writer.control("well", ".name-class")).hover();
    await writer.sees("The well is <img src=x> dry.", ".cm-tooltip");
    assert.equal(await writer.page.$("img:not(.cm-widgetBuffer)"), null);

    await writer.press("well", ".name-class");
    await writer.keys("Control+Enter");
    await writer.sees("is \\<img", "#text");
    await writer.keys("F2");
    await writer.control("New name");
    await writer.type("spring\n");
    await writer.sees("# spring", "#text");
    assert.match(folder.read("tale/a.md"), /Or \[spring\]/);

    await writer.press("Map");
    await (await (await writer.frameWith("Whole map")).$("#node-1")).click();
    await writer.sees("Or [spring]", "#text");

    await writer.press("Find");
    await writer.type("well");
    await writer.keys("Tab");
    await writer.type("pool");
    await writer.sees("3 found", "#search");
    await writer.press("Replace all");
    await until(
      () => /The pool.*A pool/s.test(folder.read("tale/a.md")) && folder.read("tale/b.md").includes("The pool is"),
    );
  });

  test("undoing after a rename takes back no earlier words, and settings are not spoilt by a button", async (t) => {
    const { folder, writer } = await begin(t, { "book.md": story }, ["book.md"]);
    await writer.typeIn("well", "My best words. ");
    await writer.press("Rename");
    await writer.control("New name");
    await writer.type("spring\n");
    await writer.sees("# spring", "#text");
    await until(() => writer.page.evaluate(() => document.activeElement.matches(".cm-content")));
    await writer.keys("Control+z");
    await writer.sees("“Versions” has your earlier text", "#menu");
    await writer.press("Close", "#menu button");
    assert.match(folder.read("book.md"), /# spring {.ending}\n\nMy best words/);

    await writer.press("The Well", ".settings");
    folder.tool("convert", ["-size", "40x30", "xc:teal", "p.png"]);
    const [chooser] = await Promise.all([writer.page.waitForFileChooser(), writer.press("Picture")]);
    await chooser.accept([folder.at("p.png")]);
    await writer.sees("A picture belongs in a section", "#menu");
    await writer.press("Close", "#menu button");

    await writer.press("The Well", ".settings");
    await writer.keys("Control+Home");
    await writer.keys("Delete");
    await writer.press("Design");
    await writer.sees("three dashes", "#menu");
  });

  test("only a problem that has a fix offers one", async (t) => {
    const text = `${story.replace("[well].", "[well], or [swim](#old%20pool).")}\n# attic {.ending}\n\nDust.\n`;
    const { writer } = await begin(t, { "book.md": text }, ["book.md"]);
    await writer.press("Problems");
    await writer.sees("has no spaces; write #old-pool", "#problems");
    await writer.sees("warning in attic", "#problems");
    assert.match(await writer.text("#problems"), /^error in yard\n.*\n.*\nFix…\nwarning in attic\n.*\n.*$/);
  });

  test("the preview makes a hero on its way to the cursor's section", async (t) => {
    const sheet = `sheet:
  scores: {might: {start: 1d6}, wits: {start: 3}}
  points: {share: 2, among: [might, wits]}
  talents: [{name: Calling, choose: 2, from: {smith: Smith, thief: Thief, monk: Monk}}]`;
    const { writer } = await begin(t, { "book.md": story.replace("Well\n", `Well\n${sheet}\n`) }, ["book.md"]);
    await writer.press("well", "#outline button");
    const preview = await writer.frameWith("The well is dry.");
    await writer.pressIn(preview, ".sheet-bar button");
    assert.match(await until(() => preview.$eval("dialog[open]", (sheet) => sheet.innerText)), /Smith.*Thief/s);
  });

  test("the preview of a book that has never been built says why it is empty", async (t) => {
    const { writer } = await begin(t, { "book.md": `${story}[Fly](#nowhere)\n` }, ["book.md"]);
    const alarm = (frame) => frame.$eval("#desk", (bar) => bar.shadowRoot.querySelector("aside").innerText);
    await until(async () => /errors are mended/.test(await alarm(writer.page.mainFrame().childFrames()[0])));
  });

  test("a dropped picture shows, every edition is made, and the Word copy goes out and comes back", async (t) => {
    const { folder, writer } = await begin(t, { "book.md": story }, ["book.md"]);
    folder.tool("convert", ["-size", "40x30", "xc:teal", "p.png"]);
    await (
      await writer.control("is dry", ".cm-line")
    ).evaluate(
      (line, bytes) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], "../My Well.PNG"));
        const { x, y } = line.getBoundingClientRect();
        line.dispatchEvent(
          new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true, clientX: x + 9, clientY: y + 9 }),
        );
      },
      [...folder.read("p.png", null)],
    );
    await writer.sees("pictures/my-well.png", "#text");
    await writer.type("Its rim");
    await until(async () =>
      (await writer.frameWith("Its rim")).$eval("main img", (image) => image.naturalWidth === 40),
    );

    await writer.press("Make");
    for (const [button, said] of Object.entries({
      Cover: "book-cover.pdf",
      EPUB: "book.epub",
      "Web site": "book-site.zip",
      "One page": "book.html",
      Tune: "book.lock",
      Odds: "can be won",
      "Word copy": "book.docx",
    })) {
      await writer.press(button);
      await until(
        async () => /Done/.test(await writer.text("#task")) && (await writer.text("#task pre")).includes(said),
        said,
      );
      await writer.press("Close");
    }
    new WordFile(folder, "editions/book.docx").replace("is dry", "has run dry").save();
    const [chooser] = await Promise.all([writer.page.waitForFileChooser(), writer.press("Merge")]);
    await chooser.accept([folder.at("edited.docx")]);
    await writer.sees("has run dry", "#text");
  });

  test("slow work shows its progress, and can be cancelled", async (t) => {
    const folder = new Folder();
    fs.cpSync(diceSample.replace(/[^/]*$/, ""), folder.path, { recursive: true });
    const { writer } = await begin(t, {}, [folder.at("mornings.md")]);
    await writer.press("Make");
    await writer.press("Odds");
    await writer.sees("solving: ", "#task");
    await writer.press("Cancel");
    await writer.sees("Cancelled", "#task");
  });

  test("axe finds nothing in light or dark, and the keyboard reaches every control", async (t) => {
    const { writer } = await begin(t, { "book.md": story.replace("A well.", "[pit] *A* well. <!-- note -->") }, [
      "book.md",
    ]);
    await writer.sees("1", "#count");
    await writer.sees("The Well", "#title");
    await writer.page.evaluate(fs.readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8"));
    for (const value of ["light", "dark"]) {
      await writer.page.emulateMediaFeatures([{ name: "prefers-color-scheme", value }]);
      const dialogs = ["Make", "Design", "Versions", "Help"];
      for (const button of ["Problems", "Search", "Sections", ...dialogs]) {
        await writer.press(button);
        if (dialogs.includes(button)) await until(() => writer.page.$(":modal"));
        const { violations } = await writer.page.evaluate(() => window.axe.run({ iframes: false }));
        assert.deepEqual(
          violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
          [],
          `${value} ${button}`,
        );
        await writer.keys("Escape");
        await until(async () => !(await writer.page.$(":modal")));
      }
    }
    await writer.keys("Escape");
    const reached = [];
    for (let step = 0; step < 9; step++) {
      await writer.keys("Shift+Tab");
      reached.push(await writer.page.evaluate(() => document.activeElement.textContent));
    }
    assert.match(reached.join(), /yard.*,Sections,Make…,Help,Design,Versions,Picture,Rename,Find$/);
  });
});
