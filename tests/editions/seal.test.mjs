// What a sealed site's files give away, and what any site tells hosts and crawlers.
import assert from "node:assert/strict";
import crypto from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import zlib from "node:zlib";
import { randomBook } from "../support/books.mjs";
import { Folder, sample, textOf } from "../support/tabook.mjs";

const folder = new Folder();
folder.build("-o", "plain/", sample);
folder.build("--seal", "--seal-rounds=1000", "-o", "sealed/", sample);
const [plain, sealed] = [folder.tree("plain"), folder.tree("sealed")];
const sealedText = (html) => Buffer.from(html.match(/id="sealed" data-text="([^"]*)/)?.[1] ?? "", "base64");

test("nothing from behind a riddle can be read in a sealed site", () => {
  const open = new Set(["index.html"]);
  for (const name of open) for (const [, link] of plain[name].matchAll(/(?:href|src)="(ta_[^"#]*)/g)) open.add(link);
  const guarded = Object.keys(plain).filter((name) => !open.has(name) && name !== "404.html");
  const sentences = (names) => names.flatMap((name) => textOf(plain[name].split("<main>")[1] ?? "").split(/(?<=\.) /));
  const known = sentences([...open]).join(" ");
  const secrets = sentences(guarded).filter((sentence) => sentence.length > 25 && !known.includes(sentence));
  assert.ok(secrets.length > 200);
  const everything = Object.values(sealed).map(textOf).join(" ");
  assert.deepEqual(
    secrets.filter((sentence) => everything.includes(sentence)),
    [],
  );

  const pictures = guarded.filter((name) => name.endsWith(".svg")).map((name) => plain[name].slice(300, 390));
  assert.equal(pictures.length, 1);
  for (const form of [pictures[0], btoa(pictures[0])]) assert.ok(!Object.values(sealed).join().includes(form));
  assert.deepEqual(
    guarded.filter((name) => name in sealed && !sealed[name].includes('id="sealed"')),
    [],
  );
});

test("a sealed build repeats, and no two texts share a nonce, within an edition or across two", () => {
  folder.build("--seal", "--seal-rounds=1000", "-o", "again/", sample);
  assert.deepEqual(folder.tree("again"), sealed);
  folder.build("--seal", "--seal-rounds=1000", "--stride=9", "-o", "edited/", sample);
  const texts = new Set(
    [sealed, folder.tree("edited")].flatMap(Object.values).map((html) => sealedText(html).toString("hex")),
  );
  assert.ok(texts.size > 90);
  assert.equal(new Set([...texts].map((text) => text.slice(0, 24))).size, texts.size);
});

test("an answer's file and key come from 600,000 rounds of PBKDF2, and from no quick hash", () => {
  const book = new Folder({
    "b.md": "---\nsecret: a-secret-of-some-length\n---\n# a\n```riddle\nOwl -> b\nsalt: pepper\n```\n# b\nHoot.\n",
  });
  book.build("--seal", "-o", "site/", "b.md");
  const hash = (...parts) =>
    crypto
      .createHash("sha256")
      .update(Buffer.concat(parts.map((part) => Buffer.from(part))))
      .digest();
  const name = (bytes) => `ta_${BigInt(`0x${bytes.toString("hex", 0, 12)}`).toString(36)}.html`;
  const open = (file, key) => {
    const bytes = sealedText(book.read(`site/${file}`));
    const cipher = crypto.createDecipheriv("aes-256-gcm", key, bytes.subarray(0, 12)).setAuthTag(bytes.subarray(-16));
    return cipher.update(bytes.subarray(12, -16)) + cipher.final();
  };
  assert.ok(!book.list("site").includes(name(hash("pepperowl"))));
  const secret = crypto.pbkdf2Sync("owl", "pepper", 600_000, 32, "sha256");
  const [, page, key] = open(name(hash("name", secret)), hash("key", secret)).match(/href="(.*)#k=([^"]*)/);
  assert.match(open(page, Buffer.from(key, "base64url")), /Hoot\./);
});

test("sealing needs a secret, and warns of a short one", () => {
  const book = new Folder({ "b.md": "---\nseal: true\n---\n# a\nThe end.\n" });
  assert.deepEqual(book.report("-f", "site", "b.md").codes, ["bad-setting"]);
  assert.deepEqual(book.list(), ["b.md"]);
  assert.deepEqual(book.report("-f", "site", "--secret=abc", "b.md").codes, ["weak-secret"]);
});

test("script and style together are under 20 KB gzipped", () => {
  const files = Object.keys(plain).filter((name) => /\.(js|css)$/.test(name));
  assert.equal(files.length, 2);
  const size = files.reduce((sum, name) => sum + zlib.gzipSync(fs.readFileSync(folder.at("plain", name))).length, 0);
  assert.ok(size < 20_000, `${size} bytes`);
});

test("only the entry page may be indexed, and it has what link previews need", () => {
  for (const [name, html] of Object.entries(plain).filter(([file]) => file.endsWith(".html"))) {
    assert.equal(/name="robots" content="noindex/.test(html), name !== "index.html", name);
    assert.match(html, /name="referrer" content="no-referrer"/);
  }
  folder.build("--url=https://example.org/lantern", "-o", "hosted/", sample);
  const entry = folder.read("hosted/index.html");
  assert.match(entry, /og:title" content="The Last Lantern".*og:description" content="November/s);
  const image = entry.match(/og:image" content="(https:\/\/example.org\/lantern\/[^"]*)/)[1];
  assert.match(folder.read(`hosted/${path.basename(image)}`, "latin1"), /^.PNG/);
});

test("-o book.zip packs the site, and warns past 1,000 files", () => {
  assert.deepEqual(folder.report("-o", "lantern.zip", sample).codes, []);
  assert.deepEqual(Object.keys(folder.unzip("lantern.zip")).sort(), Object.keys(plain).sort());
  folder.write("long.md", randomBook(1, 1000, { riddles: false }).text);
  assert.deepEqual(folder.report("-o", "long.zip", "long.md").codes, ["host-rule"]);
});

test("a link to the matter that opens a part does not lead past the part's riddle", () => {
  const parts = new Folder({
    "book.md": `---\nsecret: abcdefghijklmnopqrstuv\nseal-rounds: 10\n---\n# a\n\nSee [the rules](#part-two).\n
~~~riddle\nowl -> vault\n~~~\n\n# Part Two {-}\n\nMore rules.\n\n# vault {.ending}\n\nTREASURE\n`,
  });
  for (const seal of [false, true]) {
    parts.build(`--seal=${seal}`, "-o", `${seal}/`, "book.md");
    const pages = parts.tree(`${seal}`);
    const linked =
      pages[
        Object.values(pages)
          .join()
          .match(/href="([^"]*)">the rules/)[1]
      ];
    assert.match(linked, /More rules/);
    assert.doesNotMatch(seal ? Object.values(pages).join() : linked, /TREASURE/);
  }
});
