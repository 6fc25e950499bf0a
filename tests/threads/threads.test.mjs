// Each path on which tabook uses several threads. CI repeats these under Helgrind, which fails a run that races.
// It cannot see that a static variable is made under a guard, so a server is first asked one thing at a time.
import assert from "node:assert/strict";
import { once } from "node:events";
import test from "node:test";
import { setTimeout } from "node:timers/promises";
import { fullBook } from "../support/books.mjs";
import { startEditor } from "../support/editor.mjs";
import { diceSample } from "../support/games.mjs";
import { preview } from "../support/preview.mjs";
import { sample } from "../support/tabook.mjs";

const folder = fullBook(20);

test("a sealed site comes out the same twice", () => {
  for (const output of ["one/", "two/"]) folder.build("--seal", "--seal-rounds=50", "-o", output, sample);
  assert.deepEqual(folder.tree("one"), folder.tree("two"));
});

test("the odds come out the same twice", () => {
  const odds = () => folder.build("solve", "--work=1", "-f", "json", diceSample);
  assert.equal(odds(), odds());
});

test("the preview answers many requests while it rebuilds", async () => {
  const { url, child } = await preview(folder, ["--port=0", "book.md"]);
  const ended = once(child, "exit");
  const pages = ["", "_desk/book.pdf", "_desk/book.epub", "_desk/map.html", "_desk/state"];
  for (const page of pages) await (await fetch(url + page)).text();
  for (let round = 0; round < 2; round++) {
    const replies = [...pages, ""].map((page) => fetch(url + page));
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
  const paths = ["state", "progress", "versions?file=book.md"];
  for (const path of paths) await ask(path);
  await ask("lsp?session=first&first=true", messages);
  const replies = await Promise.all([
    ask("press?button=html", ""),
    ...["One.", "Two."].map((words) => ask(`save?file=book.md&base=${digest}`, `${text}\n${words}\n`)),
    ...["a", "b"].map((tab) => ask(`lsp?session=${tab}&first=true`, messages)),
    ask("word?word=tabook", ""),
    ...paths.map((path) => ask(path)),
  ]);
  assert.deepEqual(replies.map(({ status }) => status).sort(), [...Array(8).fill(200), 409]);
  child.kill();
  assert.deepEqual(await ended, [null, "SIGTERM"]);
});
