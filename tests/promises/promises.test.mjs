// What users have stored must open in every later release. Each numbered folder holds a source, its lock, and what one
// release made of them: numbers, page names, a reader's save and a permalink, with the scores that they hold; and its whole
// theme, with a line added to the script and to the style. Never edit one; add another.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { assertValidEpub } from "../support/epub.mjs";
import { serve } from "../support/host.mjs";
import { newContext, Reader } from "../support/reader.mjs";
import { Folder } from "../support/tabook.mjs";

const here = new URL(".", import.meta.url);
for (const release of fs.readdirSync(here).filter((name) => /^\d+$/.test(name))) {
  const stored = (name) => fs.readFileSync(new URL(`${release}/${name}`, here), "utf8");
  const expected = JSON.parse(stored("expected.json"));
  const folder = new Folder({ "book.md": stored("book.md"), "book.lock": stored("book.lock") });

  test(`release ${release}: the source and its lock keep their numbers`, () => {
    const numbers = (...flags) => {
      const { sections } = JSON.parse(folder.build("graph", "--strict", "-f", "json", ...flags, "book.md"));
      return Object.fromEntries(sections.map(({ name, number }) => [name, number]));
    };
    assert.deepEqual(
      { stride: numbers("--no-lock"), random: numbers("--shuffle=random", "--seed=4"), locked: numbers() },
      expected.numbers,
    );
  });

  fs.cpSync(new URL(`${release}/theme`, here), folder.at("theme"), { recursive: true });

  test(`release ${release}: its theme makes every edition`, () => {
    // A mere copy of a template may be passed over, so each is changed.
    for (const name of Object.keys(folder.tree("theme")))
      folder.write(`changed/${name}`, `${folder.read(`theme/${name}`)}\n`);
    folder.build("--strict", "--theme=changed", "--epub-profile=kindle", "-f", "all", "-o", "themed", "book.md");
    assertValidEpub(folder, "themed/book.epub");
    assert.match(folder.read("themed/book.html"), /It has a face too/);
  });

  for (const [mode, theme] of ["plain", "sealed"].flatMap((mode) => [
    [mode, ""],
    [mode, "theme"],
  ]))
    test(`release ${release}: a ${mode} site ${theme && "with its theme "}keeps its page names, saves and permalinks`, async (t) => {
      folder.build(`--seal=${mode === "sealed"}`, `--theme`, theme, "-o", `${mode}/`, "book.md");
      assert.deepEqual(
        folder.list(mode).filter((name) => name.endsWith(".html")),
        expected[mode].pages,
      );
      const { url } = await serve(folder.at(mode));
      const resumes = async (reader) => {
        await reader.sees("The top of the tower");
        if (expected[mode].scores)
          assert.equal(
            (await reader.page.locator(".glance").textContent()).match(/\d+/g).join(),
            expected[mode].scores,
          );
      };
      await resumes(await Reader.open(await newContext(t), `${url}#${expected[mode].permalink}`));

      const localStorage = Object.entries(expected[mode].storage).map(([name, value]) => ({ name, value }));
      const reader = await Reader.open(
        await newContext(t, { storageState: { cookies: [], origins: [{ origin: url.slice(0, -1), localStorage }] } }),
        url,
      );
      await resumes(reader);
      await reader.press("Menu");
      await reader.press(/What has hands/, "Tried: donkey");
      await reader.answer("a watch", "The top of the tower");
      const themed = () => [
        document.documentElement.dataset.theme1,
        getComputedStyle(document.querySelector(".number")).letterSpacing,
      ];
      if (theme) assert.deepEqual(await reader.page.evaluate(themed), ["ran", "3px"]);
    });
}
