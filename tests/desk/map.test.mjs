// The map.
import assert from "node:assert/strict";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { afterDrawing } from "../support/browser.mjs";
import { preview } from "../support/preview.mjs";
import { newContext, Reader } from "../support/reader.mjs";
import { bookOfShape, shapes } from "../support/shapes.mjs";
import { Folder, sample } from "../support/tabook.mjs";

function assertApart(boxes) {
  const meet = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
  for (const a of boxes) for (const b of boxes) if (a !== b && meet(a, b)) assert.fail(JSON.stringify([a, b]));
}

/** The map of a book, in a laptop's window. */
async function mapOf(t, text) {
  const folder = new Folder({ "book.md": text });
  folder.build("graph", "book.md");
  const context = await newContext(t, laptop);
  return (await Reader.open(context, pathToFileURL(folder.at("book-map.html")).href)).page;
}

const laptop = { viewport: { width: 1440, height: 900 } };
const fillOf = (node) => node.locator("path").evaluate((path) => getComputedStyle(path).fill);

for (const shape of Object.keys(shapes))
  test(`${shape}: each link is an arrow or a jump, no two sections overlap, and the whole suits a screen`, () => {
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

    const boxes = nodes.map(([, , x, y, , outline]) => {
      const reach = (axis) => Math.max(...outline.match(/[\d.]+/g).filter((_, i) => i % 2 === axis));
      return { x: x - reach(0), y: y - reach(1), width: 2 * reach(0), height: 2 * reach(1) };
    });
    assert.equal(boxes.length, 200);
    assertApart(boxes);
    const [, width, height] = svg.match(/viewBox="0 0 (\d+) (\d+)"/);
    assert.ok(width < 3 * height && height < 2 * width, `${width} by ${height}`);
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

test("the whole map of a long story shows every number, large enough to read", async (t) => {
  const page = await mapOf(t, bookOfShape("a long story", 400));
  await page.getByRole("button", { name: "Whole map" }).click();
  const pane = await page.locator("main").boundingBox();
  const numbers = await page.locator("main text:visible").evaluateAll((all) =>
    all.map((text) => ({
      ...text.getBoundingClientRect().toJSON(),
      pixels: parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a,
    })),
  );
  assert.equal(numbers.length, 400);
  assertApart(numbers);
  for (const { left, right, top, bottom, pixels } of numbers)
    assert.ok(pixels >= 9 && left >= 0 && right <= pane.width && top >= pane.y && bottom <= pane.y + pane.height);
});

const keep = `---
sheet:
  scores:
    vigour: {name: VIGOUR, start: 9, max: start}
    guile: {name: GUILE, start: 3}
  items:
    tonic: {name: the tonic, start: true, use: lose tonic; gain 3 vigour}
  talents: {choose: 1, from: [diving, lying]}
  each-section: if guile > 5; lose 1 vigour
  fight:
    foe: {vigour: VIGOUR}
    round:
      - let blow = 1d6
      - if blow <= guile; lose 2 foe.vigour
      - lose 1 vigour
---

# gate

${["moat", "wall", "drain"].map((to, i) => `- [Try the ${to}](#${to}){if guile > ${i}; pay 2 vigour; lose 1 guile}`).join("\n")}
- [Knock](#yard)

# moat

[Swim on](#yard){if tonic}, or [turn back](#gate){if vigour < 4}.

# wall

You drop everything. {lose all items} [yard]

# drain

You will never be the same. {lose 1 vigour.start} [yard]

# yard

::: fight
[Porter]{vigour=4}
:::

[hall]

# hall {.victory}

You are in.
`;
const nodeOf = (page, name) => page.locator("main .node", { hasText: name });

test("no label covers another or a section, and conditions in the panel are as large as its text", async (t) => {
  const page = await mapOf(t, keep);
  const boxes = await page
    .locator("main :is(.terms, .node)")
    .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
  assert.equal(boxes.length, 5 + 6);
  assertApart(boxes);
  await nodeOf(page, "gate").click();
  const sizes = await page
    .locator("article:visible .text *")
    .evaluateAll((all) => all.map((each) => parseFloat(getComputedStyle(each).fontSize)));
  assert.ok(sizes.length && sizes.every((size) => size >= 13), String(sizes));
});

test("finding a thing counts fights, uses and the sheet's rules, in colours that nothing else has", async (t) => {
  const page = await mapOf(t, keep);
  const usual = await Promise.all((await page.locator("#help .node").all()).map(fillOf));
  const found = async (key) => {
    await page.getByLabel("Find on the sheet").selectOption(key);
    return (await page.locator("#found").innerText()).replace(/\d+ \((\w+)\)/g, "$1").split(/\n+/);
  };
  assert.deepEqual(await found("tonic"), [
    "Gained at the start",
    "Lost by using tonic, and in wall",
    "Asked for in moat",
  ]);
  for (const name of ["wall", "moat"]) assert.ok(!usual.includes(await fillOf(nodeOf(page, name))), name);
  assert.equal((await found("diving"))[0], "Gained at the start, if chosen");
  const [gained, lost] = await found("vigour");
  assert.equal(gained, "Gained by using tonic");
  assert.match(lost, /^Lost on entering any section, and in gate, (drain, yard|yard, drain)$/);
  assert.equal((await found("guile"))[2], "Asked for on entering any section, and in gate, yard");
});

test("the legend gives way to a section, and comes back", async (t) => {
  const page = await mapOf(t, keep);
  const legend = page.getByText("a dead end");
  for (const back of [
    () => page.getByText("Legend").click(),
    () => page.keyboard.press("Escape"),
    () => page.locator("main").click({ position: { x: 5, y: 5 } }),
  ]) {
    await nodeOf(page, "hall").click();
    await legend.waitFor({ state: "hidden" });
    await back();
    await legend.waitFor();
  }
});

test("every step of the best way is drawn: out of a hub, far ahead, into a shared ending, and by a use", () => {
  const rooms = Array.from({ length: 40 }, (_, i) => `room${i}`);
  const folder = new Folder({
    "book.md": `---
sheet:
  scores:
    luck: {start: 1}
  items:
    wand: {use: go cloud}
---
# hub\n\n${rooms.map((room) => `[Enter](#${room}){if luck > 1}`).join(" ")} [vault]

${rooms.map((room, i) => `# ${room}\n\n[${rooms[i + 1] ?? "vault"}] [home]\n\n`).join("")}
# vault\n\n{gain wand} [pit]\n\n# cloud\n\n[home]\n\n# pit {.death}\n\nNo.\n\n# home {.victory}\n\nYes.\n`,
  });
  const [svg, dot, json] = ["svg", "dot", "json"].map((format) =>
    folder.build("graph", "--danger", "-f", format, "-o", "-", "book.md"),
  );
  const { sections, "best-way": way } = JSON.parse(json);
  assert.deepEqual(way, ["hub", "vault", "cloud", "home"]);
  const numbers = way.map((step) => sections.find(({ name }) => name === step).number);
  const steps = new Set(numbers.slice(1).map((to, i) => `${numbers[i]}-${to}`));
  assert.deepEqual(new Set(svg.match(/(?<=id="edge-)[\d-]+(?=" class="edge best")/g)), steps);
  assert.deepEqual(new Set(dot.match(/(?<=id="edge-)[\d-]+(?=".*penwidth=4)/g)), steps);
});

test("the preview's map has one tab, and keeps its search, thing, section and view over a save", async (t) => {
  const folder = new Folder({ "book.md": keep });
  const server = await preview(folder, ["book.md", "--port=0"]);
  t.after(server.stop);
  const context = await newContext(t, laptop);
  const { page } = await Reader.open(context, server.url);
  const open = () => page.getByRole("link", { name: "Map" }).click();
  const [map] = await Promise.all([page.waitForEvent("popup"), open()]);
  await map.getByLabel("Find on the sheet").selectOption("tonic");
  await map.getByLabel("Search").fill("everything");
  await map.getByLabel("Search").press("Enter");
  await map.getByLabel("Zoom in").click();
  const boxOf = async (selector) => {
    await map.waitForLoadState();
    await map.evaluate(afterDrawing);
    return map.locator(selector).boundingBox();
  };
  const before = await boxOf(".node.chosen");

  folder.write("book.md", keep.replace("# wall", "# keep").replace("(#wall)", "(#keep)"));
  await map.getByRole("heading", { name: "· keep" }).waitFor();
  await map.getByText("1 found").waitFor();
  await map.getByText("by using tonic, and in").waitFor();
  const after = await boxOf(".node.chosen.match");
  for (const key of ["x", "y", "width"]) assert.ok(Math.abs(after[key] - before[key]) < 1, key);

  await Promise.all([map.waitForEvent("load"), open()]);
  assert.equal(context.pages().length, 2);
});
