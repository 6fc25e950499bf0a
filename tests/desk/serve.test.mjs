// The preview and the map, in a browser.
import assert from "node:assert/strict";
import fs from "node:fs";
import http from "node:http";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { preview } from "../support/preview.mjs";
import { mill, newContext, Reader } from "../support/reader.mjs";
import { Folder, sample } from "../support/tabook.mjs";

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

test("the map can be searched, clicked, zoomed and dragged", async (t) => {
  const folder = new Folder();
  folder.build("graph", sample);
  const context = await newContext(t, { viewport: { width: 1200, height: 800 } });
  const requests = [];
  context.on("request", (request) => requests.push(request.url()));
  const { page } = await Reader.open(context, pathToFileURL(folder.at("lantern-map.html")).href);
  await page.locator("#node-1").click();
  await page.getByText("The carrier puts you down").waitFor();
  await page.getByLabel("Search").fill("chest");
  await page.getByLabel("Search").press("Enter");
  assert.match(await page.locator("body > aside").innerText(), /· chest.*lantern\.md:\d+.*Daisy.*Reached from/s);

  const box = () => page.locator(".node.chosen").boundingBox();
  const before = await box();
  await page.getByLabel("Zoom in").click();
  const zoomed = await box();
  assert.ok(zoomed.width > 1.4 * before.width);
  await page.mouse.move(50, 300);
  await page.mouse.down();
  await page.mouse.move(150, 300, { steps: 4 });
  await page.mouse.up();
  assert.ok(Math.abs((await box()).x - zoomed.x - 100) < 3);
  assert.equal(requests.filter((url) => !url.startsWith("data:")).length, 1);
});
