// What `tabook edit` lets in, and what it writes.
import assert from "node:assert/strict";
import fs from "node:fs";
import http from "node:http";
import test from "node:test";
import { spawn } from "node:child_process";
import { startEditor, until } from "../support/editor.mjs";
import { Folder, program } from "../support/tabook.mjs";

const story = "---\ntitle: Café\n---\n\n# yard {.ending}\n\nA yard.\n";

/** A request as the page makes it, unless `headers` say otherwise. With a body it is a POST. */
function ask(url, body, headers = {}) {
  const all = Object.entries({ Origin: new URL(url).origin, "Content-Type": "text/plain", ...headers });
  const options = {
    method: body === undefined ? "GET" : "POST",
    headers: Object.fromEntries(all.filter(([, value]) => value)),
    agent: false,
  };
  return new Promise((resolve, reject) => {
    const request = http.request(url, options, async (response) => {
      const text = Buffer.concat(await response.toArray()).toString();
      resolve({
        status: response.statusCode,
        headers: response.headers,
        text,
        ...(/^\{/.test(text) && JSON.parse(text)),
      });
    });
    request.on("error", reject).end(body);
  });
}

async function save(url, change) {
  const { text, digest } = await ask(`${url}text?file=book.md`);
  return ask(`${url}save?file=book.md&base=${digest}`, change(text));
}

test("it needs its token, its own Host and its own Origin, and the preview has none of them", async (t) => {
  const folder = new Folder({ "book.md": story });
  const { url, port } = await startEditor(t, folder, ["book.md"]);
  const { book } = await ask(`${url}state`);
  const saving = `save?file=book.md&base=${book.files[0].digest}`;
  const [origin, token] = [new URL(url).origin, new URL(url).pathname.slice(1, -1)];
  for (const [address, headers] of [
    [`${origin}/`, {}],
    [`${origin}/${token.slice(1)}/`, {}],
    [url, { Host: `books.example:${port}`, Origin: `http://books.example:${port}` }],
    [url, { Origin: book.preview }],
    [url, { Origin: "null" }],
  ]) {
    assert.equal((await ask(`${address}text?file=book.md`, undefined, headers)).status, 403);
    assert.equal((await ask(address + saving, "Gone.", headers)).status, 403);
  }
  assert.equal((await ask(url + saving, "Gone.", { Origin: "" })).status, 403);
  assert.equal(folder.read("book.md"), story);

  assert.notEqual(book.preview, origin);
  const page = await ask(`${book.preview}/`);
  assert.ok(page.text.includes("Café") && !page.text.includes(token));
  const { headers } = await ask(url);
  assert.equal(headers["referrer-policy"], "same-origin");
  assert.match(headers["content-security-policy"], /^default-src 'self'.*frame-ancestors 'none'/);
  const listening = fs
    .readFileSync("/proc/net/tcp", "utf8")
    .match(new RegExp(`\\w+(?=:0*${port.toString(16)} 0+:0+ 0A)`, "gi"));
  assert.deepEqual(listening, ["0100007F"]);
});

test("it reads and writes only the book's own files", async (t) => {
  const folder = new Folder({
    "tale/book.md": story,
    "other.md": "Private.",
    "tale/notes.txt": "Private.",
    "outside/kept.md": "Private.",
  });
  for (const name of ["pictures", "editions", "linked"]) fs.symlinkSync("../outside", folder.at("tale", name));
  const { url } = await startEditor(t, folder, ["tale"]);
  const before = folder.tree();
  for (const file of [
    "../other.md",
    folder.at("other.md"),
    "notes.txt",
    "linked/kept.md",
    ".git/x.md",
    "",
    "../new.md",
  ]) {
    assert.match((await ask(`${url}text?file=${file}`)).error, /no file of this book/, file);
    assert.match((await ask(`${url}save?file=${file}&base=`, "Mine.")).error, /no file of this book/, file);
  }
  assert.match((await ask(`${url}version?file=book.md&version=../../../../other`)).error, /no such version/);
  assert.match((await ask(`${url}picture?file=book.md&name=run.sh`, "x")).error, /no picture/);
  assert.match((await ask(`${url}picture?file=book.md&name=a.png`, "x")).error, /leads out/);
  assert.match((await ask(`${url}press?button=pdf`, "")).error, /leads out/);
  assert.match((await ask(`${url}press?button=new`, "")).error, /no button/);
  assert.equal((await ask(`${url}press?button=rename&from=--version&to=x`, "")).succeeded, false);
  assert.deepEqual(folder.tree(), before);
});

test("a file keeps its encoding and line ends, unless that cannot hold the text", async (t) => {
  const folder = new Folder({ "book.md": story });
  const { url } = await startEditor(t, folder, ["book.md"]);
  for (const [encoding, saved] of [
    ["utf8", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
    ["utf16le", (text) => `\uFEFF${text}`],
    ["latin1", (text) => text],
  ]) {
    folder.write("book.md", saved(story), encoding);
    assert.equal((await ask(`${url}text?file=book.md`)).text, story);
    await save(url, (text) => `${text}Über.\n`);
    assert.equal(folder.read("book.md", encoding), saved(`${story}Über.\n`));
  }
  await save(url, (text) => `${text}Мир.\n`);
  assert.equal(folder.read("book.md"), `${story}Über.\nМир.\n`);
  assert.equal((await ask(`${url}save?file=book.md&base=old`, "Late.")).status, 409);
});

test("a version is kept before a large cut and before another program's change, and old ones are thinned", async (t) => {
  const old = ["2020-01-01T09-00-00.000Z", "2020-01-01T17-00-00.000Z", "2020-01-02T09-00-00.000Z"];
  const folder = new Folder({
    "book.md": story,
    ...Object.fromEntries(old.map((name) => [`.tabook/versions/book.md/${name}.md`, name])),
  });
  const { url } = await startEditor(t, folder, ["book.md"]);
  const long = story + "A long sentence. ".repeat(30);
  await save(url, () => long);
  for (let size = long.length; size > story.length; size -= 50) await save(url, (text) => text.slice(0, size));
  await save(url, () => `${story}Mine.`);
  folder.write("book.md", "Overwritten.");
  await ask(`${url}text?file=book.md`);
  const kept = Object.values(folder.tree(".tabook/versions/book.md")).map((bytes) =>
    Buffer.from(bytes, "latin1").toString(),
  );
  assert.deepEqual(kept.slice(0, 3), [old[1], old[2], story]);
  assert.deepEqual(kept.slice(-2), [`${story}Mine.`, "Overwritten."]);
  assert.ok(kept.includes(long));
});

test("it opens the browser at its address", async (t) => {
  const folder = new Folder({ browser: '#!/bin/sh\necho "$1" > opened\n' });
  fs.chmodSync(folder.at("browser"), 0o755);
  const child = spawn(program, ["edit", "--port=0"], {
    cwd: folder.path,
    env: { ...process.env, BROWSER: folder.at("browser") },
  });
  t.after(() => child.kill());
  assert.match((await ask(await until(() => folder.read("opened").trim()))).text, /Start a book/);
});
