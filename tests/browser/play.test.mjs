// Chromium reads the sample as a reader does: by what the page shows.
import assert from "node:assert/strict";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { answer, shows } from "../support/browser.mjs";
import { serve } from "../support/host.mjs";
import { playthroughs } from "../support/lantern.mjs";
import { newContext } from "../support/reader.mjs";
import { Folder, sample } from "../support/tabook.mjs";

const folder = new Folder({
  "mill.md": `
# gate

The gate is shut. [Knock](#door).

# door

What turns all day?

~~~riddle
Mühlrad | the wheel -> loft
stone -> cellar
sail -> "This is no windmill."
hint: It is wet. </script> {{title}}
hint: It is round.
~~~

# loft

Sacks everywhere.

# cellar

Rats everywhere.
`,
});
folder.build("-o", "lantern/", sample);
folder.build("-o", "mill/", "mill.md");
const hosts = { "a server": (await serve(folder.path)).url, files: `${pathToFileURL(folder.path)}/` };

async function begin(t, url) {
  const context = await newContext(t, { viewport: { width: 360, height: 480 }, reducedMotion: "reduce" });
  const page = await context.newPage();
  await page.goto(url);
  await turn(page, () => page.getByRole("link", { name: "Begin" }).first().click());
  return page;
}

/** Does something, and waits until another section is there to be read. */
async function turn(page, action) {
  const heading = await page.evaluate(() => document.querySelector("h1").textContent);
  await action();
  await page.waitForFunction(
    (old) => document.readyState === "complete" && (document.querySelector("h1")?.textContent ?? old) !== old,
    heading,
  );
}

for (const [share, [host, url]] of Object.entries(hosts).entries()) {
  // The endings are shared out between the hosts, but the longest way is played from both.
  for (const { ending, steps } of playthroughs.filter((_, at) => at % 2 === share || at === playthroughs.length - 1))
    test(`the sample is played from ${host} to "${ending}"`, async (t) => {
      const page = await begin(t, `${url}lantern/index.html`);
      for (const { answers, choice } of steps)
        await turn(page, () =>
          answers
            ? answer(page, host === "files" ? ` ${answers.at(-1).toUpperCase()}!` : answers[0])
            : page.evaluate((nth) => document.querySelectorAll("a.choice")[nth].click(), choice),
        );
      const text = await page.locator("main").textContent();
      assert.ok(text.includes(ending) && text.includes("The End"), text);
    });

  test(`wrong answers, replies and hints keep the reader at the riddle, from ${host}`, async (t) => {
    const page = await begin(t, `${url}mill/index.html`);
    await turn(page, () => page.getByRole("link", { name: "Knock" }).click());
    await answer(page, "donkey");
    await shows(page, "“donkey” is not right.");
    await answer(page, "Sail");
    await shows(page, "This is no windmill.");

    const visible = () => page.locator("main").innerText();
    assert.doesNotMatch(await visible(), /It is wet|another hint/);
    await page.getByText("Show a hint").click();
    assert.match(await visible(), /What turns all day.*It is wet\. <\/script> \{\{title\}\}/s);
    assert.doesNotMatch(await visible(), /It is round/);
    await page.getByText("Show another hint").click();
    assert.match(await visible(), /It is round/);
  });

  test(`Back returns to the riddle from each answer, over a relay page too, from ${host}`, async (t) => {
    const page = await begin(t, `${url}mill/index.html`);
    await turn(page, () => page.getByRole("link", { name: "Knock" }).click());
    for (const [typed, words] of Object.entries({ MUHLRAD: /Sacks/, "The-Wheel": /Sacks/, stone: /Rats/ })) {
      await turn(page, () => answer(page, typed));
      assert.match(await page.locator("main").innerText(), words);
      await turn(page, () => page.evaluate(() => history.back()));
      assert.match(await page.locator("main").innerText(), /What turns all day/);
    }
    await turn(page, () => page.evaluate(() => history.back()));
    assert.match(await page.locator("main").innerText(), /The gate is shut/);
  });
}
