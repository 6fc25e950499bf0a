// The ways in which hosts and browsers differ, in a plain site and in a sealed one.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { hosts, serve } from "../support/host.mjs";
import { Edition, mill } from "../support/mill.mjs";
import { newContext, plainHost, Reader } from "../support/reader.mjs";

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

  for (const [name, options] of Object.entries(hosts))
    scenario(`a host like ${name}, entered by index.html`, async (context) => {
      const { url, requests } = await edition.serve(options);
      const reader = await Reader.open(context, `${url}index.html`);
      await playsThrough(reader);
      await reader.reload("Sacks");
      assert.equal(reader.page.url(), options.stripsHtml ? url : `${url}index.html`);
      await reader.follow("Rules", "Read slowly");
      await reader.go(-1, "Sacks");
      assert.deepEqual(
        requests.filter((request) => request.headers.referer),
        [],
      );
    });

  scenario("a custom entry page leads to its rules", async (context) => {
    edition.publish(mill, "custom/", "--entry-page=play.html");
    const reader = await Reader.open(context, `${whole.url}custom/play.html`);
    await reader.toTheDoor();
    await reader.follow("Rules", "Read slowly");
    await reader.press("Continue", "What turns");
  });

  scenario("a host that fails makes no answer wrong, and says what is going on", async (context) => {
    const flaky = await edition.serve();
    const reader = await Reader.open(context, flaky.url);
    await reader.toTheDoor();
    for (flaky.failing of ["down", 503, 401, 404, "sign-in"]) await reader.answer("wheel", "cannot be reached");
    flaky.failing = "hanging";
    await reader.answer("wheel", "Checking");
    assert.doesNotMatch(await reader.page.locator("main").innerText(), /Tried|not right/);
    flaky.failing = false;
    await reader.answer("wheel", "Sacks");

    Object.assign(flaky, { failing: "hanging", spares: /\/$|\.(js|css)$/ });
    const later = await Reader.open(context, flaky.url);
    await later.page.getByText("Waiting for the book").waitFor();
    flaky.failing = false;
    await later.press("Continue", "Sacks");
  });

  scenario("a host that is half uploaded costs no progress and no permalink", async (context) => {
    const flaky = await edition.serve();
    const reader = await Reader.open(context, flaky.url);
    await reader.toTheDoor();
    const door = await reader.page.evaluate(() => document.documentElement.dataset.page);
    await reader.answer("wheel", "Sacks");
    const link = await reader.permalink();

    Object.assign(flaky, { failing: 404, spares: new RegExp(`/$|\\.(js|css)$|index|${door}`) });
    await reader.page.evaluate(() => (document.querySelector("main").style.paddingTop = "3000px"));
    await reader.follow("Climb", /cannot be reached|The book has changed/);
    assert.ok(await reader.page.locator("#notice p").evaluate((notice) => notice.getBoundingClientRect().top >= 0));
    await (await Reader.open(context, flaky.url)).sees(/The book has changed.*What turns/s);
    flaky.failing = 503;
    const linked = await Reader.open(context, link);
    await linked.sees("cannot be reached");

    flaky.failing = false;
    await (await Reader.open(context, flaky.url)).sees("Sacks");
    await linked.reload("Sacks");
  });

  scenario("a caching host shows a new edition to a reader who has the old", async (context) => {
    const own = new Edition(edition.sealed);
    const { url } = await own.serve(hosts["GitHub Pages"]);
    const reader = await Reader.open(context, url);
    await reader.toTheDoor();
    const title = await Reader.open(context, `${url}#title`);
    own.sealed = !own.sealed;
    own.publish(mill.replace("# gate", "# portal").replace("The gate", "The portal"));

    await reader.answer("wheel", "has just been updated");
    await reader.answer("wheel", "Sacks");
    await title.follow("Begin", "The portal");
  });

  scenario("in a frame that may not scroll, as on itch.io, wheel, keys and touch reach the choices", async (_, t) => {
    edition.publish(mill.replace("The gate is shut.", `The gate is shut. ${"So it is. ".repeat(400)}`), "long/");
    const { port } = await serve(folder.at("long"), hosts["itch.io"]);
    folder.write(
      "itch.html",
      `<iframe scrolling="no" width="640" height="360" src="http://localhost:${port}/index.html"></iframe>`,
    );
    const { page } = await Reader.open(
      await newContext(t, { viewport: { width: 800, height: 500 }, hasTouch: true }),
      `${whole.url}itch.html`,
    );
    const reader = new Reader(page, page.frames()[1]);
    await reader.follow("Begin", "The gate");
    const touch = await page.context().newCDPSession(page);
    const swipe = async () => {
      for (const [type, y] of [["touchStart", 340], ["touchMove", 300], ["touchMove", 40], ["touchEnd"]])
        await touch.send("Input.dispatchTouchEvent", { type, touchPoints: y ? [{ x: 300, y }] : [] });
    };
    const inView = () =>
      reader.view.evaluate(() => document.querySelector("a.choice").getBoundingClientRect().bottom < innerHeight);
    await page.mouse.move(20, 200);
    for (const scroll of [() => page.keyboard.press("PageDown"), () => page.mouse.wheel(0, 300), swipe]) {
      await reader.view.evaluate(() => (document.body.scrollTop = 0));
      assert.equal(await inView(), false);
      for (let tries = 0; !(await inView()); tries++) {
        assert.ok(tries < 60, `${scroll} does not scroll`);
        await scroll();
        await page.waitForTimeout(50);
      }
    }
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
    // A later answer would take the place of one that was submitted by mistake, so the event itself must tell.
    const submits = (details) =>
      input.evaluate(
        (box, init) => !box.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", cancelable: true, ...init })),
        details,
      );
    for (const details of [{ isComposing: true }, { keyCode: 229 }]) assert.equal(await submits(details), false);
    await reader.answer("donkey", "Tried: donkey");
    assert.equal(await submits({}), true);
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

test("plain letters open the page of an answer that has others, and the other way round", async (t) => {
  const edition = new Edition(false);
  edition.publish(mill.replace("wheel | the wheel", "Łódź").replace("stone ->", "Tromso ->"));
  const reader = await Reader.open(await newContext(t), (await edition.serve()).url);
  await reader.toTheDoor();
  await reader.answer("LODZ", "Sacks");
  await reader.go(-1, "What turns");
  await reader.answer("Tromsø", "Rats");
});
