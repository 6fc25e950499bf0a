// However the front matter is mistyped or indented, no edition holds the secret.
import assert from "node:assert/strict";
import test from "node:test";
import { Folder } from "../support/tabook.mjs";

const secret = "k3j4h5g6f7d8s9a0q1w2e3r4t";
const story = "\n# yard\n\nTurn to [loft].\n\n# loft\n\nFlour.\n";
const before = [
  'author: "A Writer',
  "author: 'A Writer",
  "author: A Writer",
  "author:\n  - A Writer",
  "author: [A Writer,",
  "description: >\n  A tale.",
  "rights: |\n  Mine.",
  "keywords:",
  "wording:\n  begin: Start",
  "sheet:\n  items:\n    lamp: the lamp",
];
const lines = [
  "secret: ",
  "  secret: ",
  "    secret: ",
  "secret:",
  "  secret ",
  "  Secert = ",
  "  - secret: ",
  "  # secret: ",
];

test("a secret after any kind of value is either kept or refused", () => {
  const folder = new Folder();
  let built = 0;
  for (const above of before)
    for (const line of lines) {
      const source = `---\ntitle: The Mill\n${above}\n${line}${secret}\nsubtitle: For the millers'\n---\n${story}`;
      folder.write("book.md", source);
      const { status, stdout } = folder.run(["-f", "markdown", "book.md"]);
      assert.ok(status === 0 || status === 1, source);
      if (status !== 0) continue;
      built++;
      folder.build("--force", "-o", "site/", "book.md");
      assert.ok(!(stdout + Object.values(folder.tree("site"))).includes(secret), source);
    }
  assert.ok(built >= 7);
});

test("front matter that is not recognised, or that ends too soon, is refused at its secret", () => {
  for (const head of ["--\ntitle: A\n", "—\ntitle: A\n", "Draft\n\n---\ntitle: A\n", "---\ntitle: A\n---\n"]) {
    const { status, diagnostics } = new Folder({ "b.md": `${head}secret: ${secret}\n---\n${story}` }).report(
      "check",
      "b.md",
    );
    assert.deepEqual([status, diagnostics[0].line], [1, head.split("\n").length]);
  }
});

test("a quotation that a later value would close is reported where it opens", () => {
  const folder = new Folder({ "b.md": `---\nauthor: "A Writer\nsecret: mine\ntitle: "The Mill"\n---\n${story}` });
  const [{ line, column, message }] = folder.report("check", "b.md").diagnostics;
  assert.deepEqual([line, column, message], [2, 9, "this quotation mark is never closed"]);
});

test("a short secret that is indented into a blurb is refused, and a phrase draws a warning", () => {
  const report = (value) =>
    new Folder({ "b.md": `---\ndescription: >\n  A tale.\n  secret: ${value}\n---\n${story}` }).report("check", "b.md");
  assert.equal(report("swordfish").status, 1);
  assert.ok(report("the miller is dead").codes.includes("near-miss"));
});

test("an author may write of secrets, and have an item of that name", () => {
  const front = `secret: ${secret}\ndescription: >\n  She has one\n  secret: gold.\nsheet:\n  items:\n    secret: letter`;
  const text = "{gain secret} The secret: 1234.\n\n[Tell](#loft){if secret}\n\n<!--\nsecret: 0ld0ld0ld0ld0ld0ld\n-->\n";
  new Folder({ "b.md": `---\n${front}\n---\n# yard\n\n${text}\n# loft\n` }).build("check", "--strict", "b.md");
});
