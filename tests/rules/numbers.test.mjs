// What needs no rules: printed numbers and relative pins; and what the map says of rules.
import assert from "node:assert/strict";
import test from "node:test";
import { randomBook } from "../support/books.mjs";
import { fair } from "../support/fair.mjs";
import { Folder } from "../support/tabook.mjs";

test("the stride, a random order, tune and the lock all keep relative pins, and printed numbers follow", () => {
  const source = randomBook(4, 60, { riddles: false })
    .text.replace("# s20\n", "# s20 {number=s10+20}\n")
    .replace("# s30\n", "# s30 {number=s20-7}\n")
    .replace("Passage 5.", "Stamped [s30]{.number}.");
  const folder = new Folder({ "book.md": source });
  const check = (...flags) => {
    const { sections } = JSON.parse(folder.build("graph", "--format=json", ...flags, "book.md"));
    const number = (name) => sections.find((each) => each.name === name).number;
    assert.deepEqual([number("s20") - number("s10"), number("s30") - number("s20")], [20, -7]);
    assert.equal(new Set(sections.map((each) => each.number)).size, sections.length);
    assert.ok(folder.build("-f", "markdown", ...flags, "book.md").includes(`Stamped ${number("s30")}.`));
  };
  for (const stride of [1, 2, 7, 13]) check(`--stride=${stride}`);
  for (const seed of [1, 2, 3]) check("--shuffle=random", `--seed=${seed}`);
  folder.build("tune", "--write", "book.md");
  check();
  folder.write("book.md", source.replace("# s3\n", "# new\n\nTo [s3].\n\n# s3\n"));
  check();
});

test("the map labels conditional and secret ways, and knows where things are gained and asked for", () => {
  const folder = new Folder({ "fair.md": fair });
  const { links, sheet, sections } = JSON.parse(folder.build("graph", "--format=json", "fair.md"));
  assert.equal(links.find(({ to }) => to === "maze").rule, "if lantern_item");
  assert.equal(links.find(({ to }) => to === "well").kind, "secret");
  assert.equal(sections.find(({ name }) => name === "tent").fate, "victory");
  assert.deepEqual(
    sheet.find(({ name }) => name === "lantern_item"),
    { name: "lantern_item", kind: "item", gained: ["green"], lost: ["maze"], asked: ["green"] },
  );
  folder.build("graph", "-o", "map.svg", "fair.md");
  assert.match(folder.read("map.svg"), /class="edge secret".*>if lantern_item</s);
});
