// The ways in which hosts and browsers differ, in a plain site and in a sealed one.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { serve } from "../support/browser.mjs";
import { Edition, mill, newContext, plainHost, Reader } from "../support/reader.mjs";

for (const edition of [new Edition(false), new Edition(true)]) {
  const { folder } = edition;
  const host = await edition.serve();
  const whole = await serve(folder.path);
  const scenario = (name, run) => test(`${edition.name}: ${name}`, async (t) => run(await newContext(t), t));

  async function playsThrough(reader) {
    await reader.toTheDoor();
    await reader.answer("<b>donkey", "“<b>donkey” is not right");
    await reader.answer("sail", "no windmill");
    await reader.answer("The Wheel", "Sacks");
    await reader.go(-1, "Tried: <b>donkey, sail");
    await reader.go(1, "Sacks");
  }

  for (const options of [{ missing: 403, folders: false }, { missing: "entry" }])
    scenario(`a host that answers a missing file with ${options.missing}`, async (context) => {
      const { url, requests } = await edition.serve(options);
      const reader = await Reader.open(context, `${url}index.html`);
      await playsThrough(reader);
      await reader.reload("Sacks");
      assert.equal(reader.page.url(), `${url}index.html`);
      assert.deepEqual(
        requests.filter((request) => request.headers.referer),
        [],
      );
    });

  scenario("a network that is down does not make an answer wrong", async (context) => {
    const flaky = await edition.serve();
    const reader = await Reader.open(context, flaky.url);
    await reader.toTheDoor();
    for (flaky.failing of ["down", 503]) await reader.answer("wheel", "cannot be reached");
    assert.doesNotMatch(await reader.page.locator("main").innerText(), /Tried|not right/);
    flaky.failing = false;
    await reader.answer("wheel", "Sacks");
  });

  scenario("riddles, saves and permalinks work on file://", async (context) => {
    const url = pathToFileURL(folder.at("site/index.html")).href;
    const reader = await Reader.open(context, url);
    await playsThrough(reader);
    await reader.reload("Sacks");
    assert.doesNotMatch(reader.page.url(), /#/);
    for (const address of [url, await reader.permalink()]) await (await Reader.open(context, address)).sees("Sacks");
  });

  scenario("plain http has no Web Crypto", async (context, t) => {
    const reader = await Reader.open(context, `http://${plainHost}:${host.port}/`);
    assert.equal(await reader.page.evaluate(() => typeof crypto.subtle), "undefined");
    await reader.toTheDoor();
    const link = await reader.permalink();
    assert.match(link, /#p[\w-]+$/);
    await reader.answer("wheel", edition.sealed ? "needs a secure connection" : "Sacks");
    await (await Reader.open(await newContext(t), link)).sees("What turns");
  });

  scenario("a sandboxed frame has no storage, and says so once", async (context) => {
    folder.write(
      "frame.html",
      '<iframe sandbox="allow-scripts" src="site/index.html" width="340" height="600"></iframe>',
    );
    const { page } = await Reader.open(context, `${whole.url}frame.html`);
    const reader = new Reader(page, page.frames()[1]);
    await reader.sees("cannot be saved");
    await playsThrough(reader);
    assert.equal(await reader.view.locator("#notice").innerText(), "");
  });

  scenario("storage that is full, or holds rubbish", async (context) => {
    const reader = await Reader.open(context, host.url);
    await reader.toTheDoor();
    await reader.page.evaluate(() => {
      for (const key of Object.keys(localStorage)) localStorage[key] = '{"path":';
      sessionStorage.clear();
    });
    const later = await Reader.open(context, host.url);
    await later.sees("cannot be read");
    await later.page.evaluate(() => {
      for (let size = 1 << 22, key = 0; size >= 1; key++)
        try {
          localStorage[key] = "x".repeat(size);
        } catch {
          size >>= 1;
        }
    });
    await later.follow("Begin", "cannot be saved");
    await later.follow("Knock", "What turns");
    assert.equal(await later.page.locator("#notice").innerText(), "");
    await later.answer("wheel", "Sacks");
  });

  scenario("two books on one origin keep their own saves, and a book that moves finds its own", async (context) => {
    edition.publish(mill.replace("The Mill", "Another Mill"), "other/");
    fs.cpSync(folder.at("site"), folder.at("moved"), { recursive: true });
    await (await Reader.open(context, `${whole.url}site/`)).toTheDoor();
    await (await Reader.open(context, `${whole.url}other/`)).follow("Begin", "The gate");
    await (await Reader.open(context, `${whole.url}moved/`)).sees("What turns");
  });

  scenario("the Enter that confirms an input method's text does not submit", async (context) => {
    const reader = await Reader.open(context, host.url);
    await reader.toTheDoor();
    const input = reader.page.getByLabel("Your answer");
    await input.fill("wheel");
    for (const event of [{ isComposing: true }, { keyCode: 229 }])
      await input.dispatchEvent("keydown", { key: "Enter", ...event });
    await reader.answer("donkey", "Tried: donkey");
  });
}

test("a relay page that is opened by hand forwards, and leaves Back working", async (t) => {
  const edition = new Edition(false);
  const [relay] = Object.entries(edition.folder.tree("site")).find(([, text]) => text.includes("http-equiv"));
  const reader = await Reader.open(await newContext(t), (await edition.serve()).url);
  await reader.toTheDoor();
  await reader.page.evaluate((name) => location.assign(name), relay);
  await reader.sees(/Sacks|Stars/);
  await reader.go(-1, "What turns");
});

test("without scripts, the text and the choices are there", async (t) => {
  const { page } = await Reader.open(
    await newContext(t, { javaScriptEnabled: false }),
    (await new Edition(false).serve()).url,
  );
  for (const name of ["Begin", "wait", "Go home"]) await page.getByRole("link", { name, exact: true }).first().click();
  await page.getByText("Tea is ready").waitFor();
});
