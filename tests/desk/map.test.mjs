// The map.
import assert from "node:assert/strict";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { newContext, Reader } from "../support/reader.mjs";
import { bookOfShape, shapes } from "../support/shapes.mjs";
import { Folder, sample } from "../support/tabook.mjs";

for (const shape of Object.keys(shapes))
  test(`${shape}: each link is an arrow or a jump, and no two sections overlap`, () => {
    const folder = new Folder({ "book.md": bookOfShape(shape, 200) });
    const [svg, json, dot] = ["svg", "json", "dot"].map((format) =>
      folder.build("graph", "-f", format, "-o", "-", "book.md"),
    );
    folder.tool("xmllint", ["--noout", "-"], { input: svg });
    folder.tool("nop", ["-p"], { input: dot });

    const { sections, links } = JSON.parse(json);
    const numbers = new Map(sections.map(({ name, number }) => [name, number]));
    const nodes = [
      ...svg.matchAll(/id="node-(\d+)".*?translate\((\S+) (\S+)\)"(?: data-jumps="(.*?)")?>.*? d="(.*?)"/g),
    ];
    const jumps = nodes.flatMap(([, from, , , to]) => to?.split(" ").map((each) => `${from}-${each}`) ?? []);
    assert.deepEqual(
      new Set([...jumps, ...(svg.match(/(?<=id="edge-)[\d-]+/g) ?? [])]),
      new Set(links.map(({ from, to }) => `${numbers.get(from)}-${numbers.get(to)}`)),
    );

    const boxes = nodes.map(([, , x, y, , outline]) => ({
      x: Number(x),
      y,
      half: Math.max(...outline.match(/[\d.]+/g)),
    }));
    assert.equal(boxes.length, 200);
    for (const a of boxes)
      for (const b of boxes) assert.ok(a === b || a.y !== b.y || Math.abs(a.x - b.x) >= a.half + b.half);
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

test("its search finds what an author types, and its pane shows all editions, on a phone too", async (t) => {
  const folder = new Folder({
    "path/book.md": `# Rules\n\nNone.\n\n# a\n\nThe keeper's café. See [the rules](#rules), or [b].\n\n${"More.\n\n".repeat(40)}
# b\n\n::: only-print\nBuilt in 1895.\n:::\n\n${"More.\n\n".repeat(40)}`,
  });
  folder.build("graph", "path/book.md");
  const { page } = await Reader.open(await newContext(t), pathToFileURL(folder.at("book-map.html")).href);
  for (const [words, count] of Object.entries({ "keeper's": 1, cafe: 1, path: 0, more: 2, 1895: 1 })) {
    await page.getByLabel("Search").fill(words);
    assert.equal(await page.locator("output").textContent(), `${count} found`, words);
  }
  await page.locator("#node-1").click();
  assert.equal(await page.getByRole("link", { name: "the rules" }).count(), 0);
  await page.getByText("Nothing leads here").scrollIntoViewIfNeeded();
  await page.locator("#node-2").click();
  await page.getByText("Built in 1895").waitFor();
  assert.equal(await page.locator("body > aside").evaluate((pane) => pane.scrollTop), 0);
  for (const name of ["Zoom out", "Zoom in", "Whole map"]) {
    const { x, width } = await page.getByRole("button", { name }).boundingBox();
    assert.ok(x >= 0 && x + width <= 360, name);
    await page.getByRole("button", { name }).click();
  }
});
