// tabook lsp, as a client sees it.
import assert from "node:assert/strict";
import { once } from "node:events";
import test from "node:test";
import { setTimeout } from "node:timers/promises";
import { isGamebook } from "../../editors/vscode/gamebook.js";
import { seeded } from "../support/books.mjs";
import { edited, framed, LanguageClient, textIn } from "../support/language.mjs";
import { Folder, root } from "../support/tabook.mjs";

const book = `---
title: The Well
sheet:
  scores:
    stamina: {name: STAMINA, start: 9, zero: dead}
  items: {rope: the rope}
  rules:
    rest: {say: Rest., do: gain 1 stamina}
  fight:
    foe: {might: MIGHT}
    round: [lose 1 foe.might]
---

# old-well

A <b>deep</b> well. {gain rope} Turn to [ledge]{if rope}, or [jump](#dead).

# ledge {.victory}

It is dry here, and *quiet*. {lose 2 stamina}

# dead {.death}

Cold.
`;
const marked = (before, text = book) => text.replace(before, `${before}‸`);
const start = (t, files = { "book.md": book }, args = []) => LanguageClient.start(t, new Folder(files), args);

test("diagnostics follow unsaved text, at their places in UTF-16, however the file is saved", async (t) => {
  const client = await start(t);
  for (const saved of [(text) => text, (text) => text.replaceAll("\n", "\r\n").normalize("NFD")]) {
    const text = saved(book.replace("[jump](#dead)", "🐸 café [jump](#daed)"));
    const [error] = (await client.type("book.md", text)).filter(({ severity }) => severity === 1);
    assert.equal(error.code, "dead-link");
    assert.equal(textIn(text, error.range), "[jump](#daed)");
    const [fix] = await client.at("codeAction", "book.md", marked("#da", text));
    assert.equal(edited(text, fix.edit.changes[client.uri("book.md")]), text.replace("daed", "dead"));
    assert.deepEqual(await client.type("book.md", saved(book)), []);
  }
  assert.equal(client.folder.read("book.md"), book);
});

test("a file of a folder's book is read with the rest, and plain Markdown is left alone", async (t) => {
  const files = {
    "story/a.md": "---\ntitle: Two\n---\n\n# gate\n\nTurn to [hall].\n",
    "story/inner/b.md": "# hall {.ending}\n\nIn.\n",
    "README.md": "# About This\n\nSee [the plan](#nowhere).\n",
  };
  const client = await start(t, files);
  assert.deepEqual(await client.type("README.md", files["README.md"]), []);
  assert.deepEqual(await client.type("story/inner/b.md", files["story/inner/b.md"]), []);
  const { uri } = await client.at("definition", "story/a.md", marked("[ha", files["story/a.md"]));
  assert.equal(uri, client.uri("story/inner/b.md"));
  await client.type("story/inner/b.md", "# hull {.ending}\n\nIn.\n");
  await client.request("shutdown");
  assert.match(
    client.diagnostics
      .get(client.uri("story/a.md"))
      .map(({ code }) => code)
      .join(),
    /unknown-name/,
  );
});

test("half-typed links, rules and settings are completed, also while the book has errors", async (t) => {
  const client = await start(t);
  await client.type("book.md", book);
  const inText = (typed) => book.replace("Cold.", `[x](#nowhere)\n\n${typed}`);
  const inSettings = (typed) => book.replace("sheet:", `${typed}\nsheet:`);
  for (const [text, label, result] of [
    [inText("Turn to [old-w‸ or [dead]."), "old-well", "[old-well] or"],
    [inText("Turn to [old-w‸]."), "old-well", "[old-well]."],
    [inText("[Climb](#le‸ up"), "ledge", "(#ledge) up"],
    [inText("[Climb](#le‸) up"), "ledge", "(#ledge) up"],
    [inText("{ga‸"), "gain", "{gain"],
    [inText("{if rope; re‸"), "rest", "; rest"],
    [inText("{lose 2 st‸}"), "stamina", "{lose 2 stamina}"],
    [inText("{go d‸"), "dead", "{go dead"],
    [inText("::: fight\n[Rat]{m‸"), "might", "{might="],
    [inText("::: fi‸"), "fight", "::: fight"],
    [inText("# pit {.de‸"), ".death", "{.death"],
    [inSettings("pap‸"), "papersize", "papersize: "],
    [inSettings("design: an‸"), "antique", "design: antique"],
    [inSettings('author: "A\nstart: le‸'), "ledge", "start: ledge"],
    [book.replace("zero: dead", "ze‸"), "zero", "9, zero: }"],
    [book.replace("zero: dead", "zero: d‸"), "dead", "zero: dead}"],
  ]) {
    const { items } = await client.at("completion", "book.md", text);
    const item = items.find((each) => each.label === label);
    assert.ok(item, `${label} in ${text}`);
    assert.ok(edited(text.replace("‸", ""), [item.textEdit]).includes(result), result);
  }
  assert.deepEqual((await client.at("completion", "book.md", inText("Mere wo‸"))).items, []);
});

test("hover gives a section's number and words, and a rule's printed words, as plain text", async (t) => {
  const client = await start(t);
  const hover = async (before) => (await client.at("hover", "book.md", marked(before)))?.contents;
  const number = JSON.parse(client.folder.build("graph", "-f", "json", "book.md")).sections[1].number;
  assert.deepEqual(await hover("[led"), {
    kind: "plaintext",
    value: `${number} · ledge\nIt is dry here, and quiet. Lose 2 STAMINA.`,
  });
  assert.equal((await hover("{gain ro")).value, "On paper: Add the rope to your sheet.\n\nthe rope (item)");
  assert.equal(await hover("A <b>de"), undefined);
});

test("definition, references, outline and colours", async (t) => {
  const client = await start(t);
  const lineOf = ({ range }) => book.split("\n")[range.start.line];
  assert.equal(lineOf(await client.at("definition", "book.md", marked("{if ro"))), "  items: {rope: the rope}");
  const uses = await client.at("references", "book.md", marked("# de"), { context: { includeDeclaration: false } });
  assert.deepEqual(
    uses.map(({ range }) => [range.start.line, textIn(book, range)]),
    [
      [4, "dead"],
      [15, "dead"],
    ],
  );
  const symbols = await client.at("documentSymbol", "book.md", marked("Cold"));
  assert.deepEqual(
    symbols.map(({ name }) => name),
    ["old-well", "ledge", "dead"],
  );
  assert.equal(textIn(book, symbols[2].range), "# dead {.death}\n\nCold.\n");

  const range = { start: { line: 15, character: 0 }, end: { line: 16, character: 0 } };
  const { data } = await client.at("semanticTokens/range", "book.md", marked("Cold"), { range });
  const words = [];
  for (let at = 0, column = 0; at < data.length; at += 5)
    words.push(`${book.split("\n")[15].substr((column += data[at + 1]), data[at + 2])}:${data[at + 3]}`);
  assert.deepEqual(words, ["gain:3", "rope:1", "ledge:0", "if:3", "rope:1", "dead:0"]);
});

test("rename makes the edits that `tabook rename` makes, in the lock too, or says why not", async (t) => {
  const client = await start(t);
  client.folder.build("lock", "book.md");
  assert.equal((await client.at("prepareRename", "book.md", marked("# old-w"))).placeholder, "old-well");
  const { changes } = await client.at("rename", "book.md", marked("[led"), { newName: "shelf" });
  const wanted = ["book.md", "book.lock"].map((name) => edited(client.folder.read(name), changes[client.uri(name)]));
  assert.match((await client.at("rename", "book.md", marked("[led"), { newName: "dead" })).message, /dead/);
  client.folder.build("rename", "book.md", "ledge", "shelf");
  assert.deepEqual(wanted, [client.folder.read("book.md"), client.folder.read("book.lock")]);
});

test("a dead link offers to create its section", async (t) => {
  const client = await start(t);
  for (const link of ["[cel‸lar]", "[Go down](#cel‸lar)", "{go cel‸lar}"]) {
    const text = book.replace("(#dead).", `(#dead). ${link}`);
    const actions = await client.at("codeAction", "book.md", text);
    const { edit } = actions.find(({ title }) => title === 'Create the section "cellar"');
    const made = edited(text.replace("‸", ""), edit.changes[client.uri("book.md")]);
    assert.match(made, /cellar.\n\n# cellar\n+# ledge/);
    assert.deepEqual(
      (await client.type("book.md", made)).filter(({ code }) => /link|name|rule/.test(code)),
      [],
    );
  }
});

test("no bad or half-sent message ends it", async (t) => {
  const client = await start(t);
  await client.type("book.md", book);
  const textDocument = { uri: client.uri("book.md") };
  const whole = framed({
    id: "x",
    method: "textDocument/hover",
    params: { textDocument, position: { line: 1, character: 1 } },
  });
  for (const bytes of [
    "hello\r\n\r\n",
    "Content-Length: many\r\n\r\n{}",
    "Content-Length: 99999999999999\r\n\r\n",
    "Content-Length: 4\r\n\r\n\xff\xfe{]",
    `Content-Length: 200000\r\n\r\n${"[".repeat(100000)}${"]".repeat(100000)}`,
    whole.slice(0, -10),
    whole.slice(0, -100),
    whole.slice(0, 18),
    framed({ id: [], method: 7 }),
    framed({ method: "textDocument/didChange", params: { textDocument, contentChanges: [{ range: {} }] } }),
    framed({ method: "textDocument/didOpen", params: { textDocument: { uri: "untitled:1", text: "" } } }),
    framed({
      method: "textDocument/didOpen",
      params: { textDocument: { uri: `file:///${"a".repeat(9000)}`, text: "" } },
    }),
  ]) {
    client.child.stdin.write(Buffer.from(bytes, "latin1"));
    assert.equal(
      (await client.request("textDocument/documentSymbol", { textDocument })).result.length,
      3,
      bytes.slice(0, 50),
    );
  }
  assert.equal((await client.request("textDocument/hover", { textDocument })).error.code, -32602);
  assert.equal((await client.request("textDocument/nonsense", {})).error.code, -32601);

  client.child.stdin.write(whole.slice(0, 30));
  await setTimeout(100);
  client.child.stdin.write(whole.slice(30));
  await client.request("shutdown");
  client.notify("exit");
  assert.deepEqual(await once(client.child, "exit"), [0, null]);
});

test("every request is answered at any place of a book that is cut about", async (t) => {
  const client = await start(t);
  const below = seeded(5);
  for (let round = 0; round < 20; round++) {
    const cut = below(book.length);
    const text = book.slice(0, cut) + book.slice(cut + below(25));
    const at = below(2) ? cut : below(text.length);
    for (const method of ["completion", "hover", "definition", "codeAction", "documentSymbol", "semanticTokens/full"]) {
      const answer = await client.at(method, "book.md", `${text.slice(0, at)}‸${text.slice(at)}`);
      assert.equal(answer?.code, undefined, `${method}: ${answer?.message} at ${at} of\n${text}`);
    }
  }
});

test("the VS Code extension wakes for gamebooks, and not for the manual", () => {
  const project = Object.assign(new Folder(), { path: root });
  assert.ok(isGamebook(book) && isGamebook(project.read("samples/lantern/lantern.md")));
  assert.ok(isGamebook("# hall\n\nTo [cave].\n\n# cave\n\nTo [hall].\n"));
  for (const name of ["README.md", "docs/architecture.md", "docs/settings.md"])
    assert.ok(!isGamebook(project.read(name)));
});
