// The preview, in a browser.
import assert from "node:assert/strict";
import fs from "node:fs";
import http from "node:http";
import test from "node:test";
import { preview } from "../support/preview.mjs";
import { mill } from "../support/mill.mjs";
import { newContext, Reader } from "../support/reader.mjs";
import { Folder } from "../support/tabook.mjs";

const book = mill.replace("![A sack](sack.svg)", "");

async function served(t, text = book, port = 0) {
  const folder = new Folder({ "mill.md": text, "notes.txt": "private" });
  const server = await preview(folder, ["mill.md", `--port=${port}`]);
  t.after(server.stop);
  return { folder, ...server };
}

function get(port, path, host = `localhost:${port}`) {
  return new Promise((resolve, reject) => {
    const request = http.get({ host: "127.0.0.1", port, path, headers: { host }, agent: false }, async (response) => {
      resolve({ status: response.statusCode, text: Buffer.concat(await response.toArray()).toString("latin1") });
    });
    request.on("error", reject);
  });
}

test("the page follows an edit, a mistake and its mending, and stays on its section", async (t) => {
  const { folder, url } = await served(t);
  const reader = await Reader.open(await newContext(t, { viewport: { width: 900, height: 900 } }), url);
  await reader.toTheDoor();
  await reader.sees(/Reached from gate, lane.*correction 0.*wheel\s*loft\s*ta_\w+\.html.*door\s*mill\.md:22/s);
  await reader.answer("wheel", "Reached from door, cellar");

  folder.write("mill.md", book.replace("Sacks", "Barrels"));
  await reader.sees("Barrels everywhere");
  folder.write("mill.md", book.replace("(#roof)", "(#rof)"));
  await reader.sees(/mill\.md:\d+:\d+: error: there is no section "rof".*did you mean roof/s);
  // Saved by renaming, with an answer that renames this very page.
  folder.write("mill.tmp", book.replace("Sacks", "Crates").replace("wheel | the wheel", "cog"));
  fs.renameSync(folder.at("mill.tmp"), folder.at("mill.md"));
  await reader.sees("Crates everywhere");
  assert.ok(await reader.page.locator("#desk .errors").isHidden());

  await reader.sees("Reached from");
  await reader.page.getByLabel("Go to a section").fill("cellar");
  await reader.page.getByLabel("Go to a section").press("Enter");
  await reader.sees("Rats everywhere");
  assert.deepEqual(folder.list(), ["mill.md", "notes.txt"]);
});

test("a book that is broken from the start recovers, also when its missing image arrives", async (t) => {
  const { folder, url } = await served(t, mill);
  const reader = await Reader.open(await newContext(t), url);
  await reader.page.getByText('there is no image "sack.svg"').waitFor();
  assert.equal((await fetch(`${url}_desk/map.html`)).status, 200);
  folder.write("sack.svg", '<svg xmlns="http://www.w3.org/2000/svg"/>');
  await reader.sees("A short tale");
});

test("it serves the book's editions and nothing else, to loopback names only", async (t) => {
  const { port } = await served(t);
  for (const [path, start] of Object.entries({ "book.pdf": "%PDF", "book.epub": "PK", "map.html": "<!doctype" }))
    assert.ok((await get(port, `/_desk/${path}`)).text.startsWith(start), path);
  for (const path of ["/mill.md", "/notes.txt", "/../notes.txt", "/_desk/../notes.txt", "/%2e%2e/mill.md"])
    assert.equal((await get(port, path)).status, 404, path);
  for (const host of ["book.test", `localhost.book.test:${port}`, "127.0.0.1.book.test"])
    assert.equal((await get(port, "/", host)).status, 403);
  assert.equal((await get(port, "/", "[::1]:80")).status, 200);

  const second = await served(t, book, port);
  assert.notEqual(second.port, port);
  assert.match(second.said, /is taken/);
});

const wide = { viewport: { width: 900, height: 600 } };
const picture = '<svg xmlns="http://www.w3.org/2000/svg"/>';

test("it notices each file that the book looked for", async (t) => {
  const folder = new Folder({ "story/start.md": "Begin at [the end](deep/end.md).\n", "story/looks/.keep": "" });
  const server = await preview(folder, ["story", "--port=0"]);
  t.after(server.stop);
  const { page } = await Reader.open(await newContext(t, wide), server.url);
  const write = (name, text) => folder.write(`story/${name}`, text);
  async function mends(error, name, text) {
    await page.locator(".errors", { hasText: error }).waitFor();
    write(name, text);
    await page.locator(".errors", { hasText: error }).waitFor({ state: "detached" });
  }
  await mends(
    'no file "deep',
    "deep/end.md",
    "---\ncss: styles/looks.css\ntheme: looks\n---\n![A map](images/map.svg)\n",
  );
  await mends('no file "styles', "styles/looks.css", "* { color: red !important; font-size: 50px !important }");
  await mends("there is no image", "deep/images/map.svg", "damaged");
  await mends("is not an image", "deep/images/map.svg", picture);
  write("looks/site/entry.html", "A new title page");
  await page.getByText("A new title page").waitFor();
  assert.equal(await page.locator("#desk .tools").evaluate((bar) => getComputedStyle(bar).fontSize), "14px");
});

test("it keeps its section, scroll and panels through renaming, moving and mistyping", async (t) => {
  const long = book.replace("What turns", `${"Filler.\n\n".repeat(60)}What turns`);
  const { folder, url } = await served(t, long);
  const reader = await Reader.open(await newContext(t, wide), url);
  await reader.toTheDoor();
  await reader.page.getByText("Answers (salt").click();
  await reader.page.mouse.wheel(0, 500);
  await reader.page.waitForFunction(() => scrollY > 400);
  const scroll = await reader.page.evaluate(() => scrollY);

  const renamed = long.replaceAll("door", "hatch").replace("# gate", "\n\n# gate");
  folder.write("mill.md", renamed);
  await reader.sees(/· hatch/);
  await reader.page.waitForFunction((old) => scrollY === old, scroll);
  assert.equal(await reader.page.locator("#desk .answers").getAttribute("open"), null);
  folder.write("mill.md", renamed.replace("# hatch", "#hatch").replaceAll("(#hatch)", "(#gate)"));
  await reader.sees("no longer has the section “hatch”");
  folder.write("mill.md", renamed.replace("What turns", "What spins"));
  await reader.sees("What spins");
});

test("errors come first, with counts; and the bar says what it cannot do", async (t) => {
  const { folder, url, stop } = await served(t, book.replace("Read slowly.", "Read slowly. \u{10FFFD}"));
  const context = await newContext(t, wide);
  const reader = await Reader.open(context, url);
  const jump = async (text, words) => {
    await reader.page.getByLabel("Go to a section").fill(text);
    await reader.page.getByLabel("Go to a section").press("Enter");
    await reader.sees(words);
  };
  await reader.toTheDoor();
  await reader.sees("Reached from");
  await jump("attic", "No section is called “attic”");
  await jump("Cell", "Reached from door, loft");
  await reader.page.locator("#desk").getByRole("link", { name: "loft" }).first().click();
  await reader.sees("Sacks");

  await Promise.all([reader.page.waitForEvent("download"), reader.page.getByRole("link", { name: "EPUB" }).click()]);
  await Promise.all([reader.page.waitForEvent("popup"), reader.page.getByRole("link", { name: "PDF" }).click()]);
  await reader.page.getByText("1 warning in the PDF").click();
  await reader.sees("missing-glyph");
  const [map] = await Promise.all([
    reader.page.waitForEvent("popup"),
    reader.page.getByRole("link", { name: "Map" }).click(),
  ]);
  folder.write("mill.md", book.replaceAll("cellar", "vault"));
  await map.locator(".node", { hasText: "vault" }).waitFor();

  folder.write("mill.md", `${book.replace("Read slowly.", "[sic] ".repeat(12))}[Go](#nowhere)\n`);
  await reader.sees(/1 error.*dead-link.*12 warnings/s);
  await map.getByText("last version that could be built").waitFor();
  stop();
  await reader.sees("tabook has stopped");
});

test("a range of a sound is a partial reply", async (t) => {
  const loud = `${book}[Hear](a.mp3)\n`;
  const { url, stop } = await preview(new Folder({ "mill.md": loud, "a.mp3": "0123456789" }), ["mill.md", "--port=0"]);
  t.after(stop);
  const reader = await Reader.open(await newContext(t), url);
  await reader.toTheDoor();
  await reader.follow("Give up", "Tea");
  await reader.follow("Thanks", "Hear");
  const sound = await fetch(url + (await reader.page.getByRole("link", { name: "Hear" }).getAttribute("href")), {
    headers: { range: "bytes=2-4" },
  });
  assert.deepEqual([sound.status, await sound.text()], [206, "234"]);
});
