// Each path on which tabook uses several threads. CI runs these under ThreadSanitizer, which fails a run that races.
import assert from "node:assert/strict";
import { once } from "node:events";
import test from "node:test";
import { setTimeout } from "node:timers/promises";
import { fullBook } from "../support/books.mjs";
import { startEditor } from "../support/editor.mjs";
import { diceSample } from "../support/games.mjs";
import { preview } from "../support/preview.mjs";

const folder = fullBook(60);

test("every edition, with a sealed site, comes out the same twice", () => {
  for (const output of ["one", "two"]) folder.build("-f", "all", "--seal", "--seal-rounds=50", "-o", output, "book.md");
  assert.deepEqual(folder.tree("one"), folder.tree("two"));
});

test("a book with rules, fonts of several kinds and pictures comes out the same twice", () => {
  for (const output of ["one.pdf", "two.pdf"]) folder.build("-o", output, diceSample);
  assert.equal(folder.read("one.pdf", "latin1"), folder.read("two.pdf", "latin1"));
});

test("the odds come out the same twice", () => {
  const odds = () => folder.build("solve", "--work=6", "-f", "json", diceSample);
  assert.equal(odds(), odds());
});

test("the preview answers many requests while it rebuilds", async () => {
  const { url, child } = await preview(folder, ["--port=0", "book.md"]);
  const ended = once(child, "exit");
  for (let round = 0; round < 3; round++) {
    const replies = ["", "_desk/book.pdf", "_desk/book.epub", "_desk/map.html", "_desk/state", ""].map((page) =>
      fetch(url + page),
    );
    folder.write("book.md", `${folder.read("book.md")}\nMore.\n`);
    for (const reply of await Promise.all(replies)) assert.equal(reply.status, 200, await reply.text());
    await setTimeout(100);
  }
  child.kill();
  assert.deepEqual(await ended, [null, "SIGTERM"]);
});

test("the editor answers several tabs while it saves, and while a command runs", async (t) => {
  const { url, child } = await startEditor(t, folder, ["book.md"]);
  const ended = once(child, "exit");
  const ask = (path, body) =>
    fetch(url + path, { method: body === undefined ? "GET" : "POST", body, headers: { Origin: new URL(url).origin } });
  const { text, digest } = await (await ask("text?file=book.md")).json();
  const textDocument = { uri: `file://${folder.at("book.md")}`, text };
  const messages = JSON.stringify([
    { method: "textDocument/didOpen", params: { textDocument } },
    { id: 1, method: "tabook/spelling", params: { textDocument } },
  ]);
  const replies = await Promise.all([
    ask("press?button=html", ""),
    ...["One.", "Two."].map((words) => ask(`save?file=book.md&base=${digest}`, `${text}\n${words}\n`)),
    ...["a", "b"].map((tab) => ask(`lsp?session=${tab}&first=true`, messages)),
    ask("word?word=tabook", ""),
    ...["state", "progress", "versions?file=book.md"].map((path) => ask(path)),
  ]);
  assert.deepEqual(replies.map(({ status }) => status).sort(), [...Array(8).fill(200), 409]);
  child.kill();
  assert.deepEqual(await ended, [null, "SIGTERM"]);
});
