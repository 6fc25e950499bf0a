// A command that changes an author's files changes all of them or none, whatever befalls it.
import assert from "node:assert/strict";
import { spawn as start } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import test from "node:test";
import { Folder, program, traced } from "../support/tabook.mjs";

const rename = ["rename", "story", "well", "spring"];

function story() {
  const folder = new Folder({
    "story/1.md": "---\nstart: gate\n---\n# gate\n\nOn to [well].\n",
    "story/more/2.md": "# well\n\nDeep. [home]\n\n# home {.ending}\n\nHome.\n",
  });
  folder.build("lock", "story");
  return folder;
}

/** What the author sees in the folder. */
const visible = (folder) =>
  Object.fromEntries(Object.entries(folder.tree()).filter(([name]) => !/(^|\/)\./.test(name)));
const before = story().tree();
const renamed = story();
renamed.build(...rename);
const after = renamed.tree();

for (const calls of ["write", "fsync", "rename,renameat,renameat2", "unlink,unlinkat"])
  for (const [fault, effect] of [
    ["a kill", "signal=KILL"],
    ["a full disk", "error=ENOSPC"],
  ])
    test(`after ${fault} at any ${calls.split(",")[0]}, the book is as it was, or all is done`, () => {
      let undone = 0;
      for (let when = 1; ; when++) {
        const folder = story();
        const result = traced(["-e", `inject=${calls}:${effect}:when=${when}`], rename, { cwd: folder.path });
        if (result.status === 2) {
          assert.match(result.stderr, /cannot write .*: No space left on device/);
          assert.deepEqual(visible(folder), before);
        }
        folder.build("check", "--strict", "story");
        if (visible(folder)["story.lock"] === after["story.lock"]) {
          assert.deepEqual(visible(folder), after);
          break;
        }
        assert.notEqual(result.status, 0);
        assert.deepEqual(visible(folder), before);
        folder.build(...rename);
        assert.deepEqual(folder.tree(), after);
        undone++;
      }
      assert.ok(undone > 0);
    });

test("what the author writes after a kill is not undone", () => {
  const folder = story();
  traced(["-e", "inject=rename,renameat,renameat2:signal=KILL:when=3"], rename, { cwd: folder.path });
  const text = `${folder.read("story/1.md")}\nNew words.\n`;
  assert.match(text, /spring/);
  folder.write("story/1.md", text);
  const { status, stderr } = folder.run(["check", "story"]);
  assert.equal(status, 2);
  assert.match(stderr, /interrupted, and cannot be undone, as story\/1.md has changed since/);
  assert.equal(folder.read("story/1.md"), text);
});

test("a file that has changed since it was read is not written, nor is any other", async () => {
  const folder = story();
  // While another holds the folder, tabook has read the book and waits to write.
  const holder = start("flock", ["story", "sh", "-c", "echo held; read go"], { cwd: folder.path });
  await once(holder.stdout, "data");
  const run = start(program, rename, { cwd: folder.path });
  const waits = () => new RegExp(`-> FLOCK .* ${run.pid} `).test(fs.readFileSync("/proc/locks", "utf8"));
  while (!waits() && run.exitCode === null) await new Promise((resolve) => setTimeout(resolve, 10));
  const text = `${before["story/more/2.md"]}\nMeanwhile.\n`;
  folder.write("story/more/2.md", text);
  holder.stdin.end("go\n");
  const [[said], [status]] = await Promise.all([once(run.stderr, "data"), once(run, "exit")]);
  assert.equal(status, 2);
  assert.match(String(said), /2.md has changed since it was read, so nothing was written/);
  assert.deepEqual(folder.tree(), { ...before, "story/more/2.md": text });
});

test("permissions and symbolic links stay, and a read-only file stops the edit", () => {
  const folder = new Folder({ "real.md": "# gate\n\n[well]\n\n# well\n\nDeep.\n" });
  fs.symlinkSync("real.md", folder.at("book.md"));
  fs.chmodSync(folder.at("real.md"), 0o440);
  assert.match(folder.run(["rename", "book.md", "well", "spring"]).stderr, /cannot write book.md: it is read-only/);
  fs.chmodSync(folder.at("real.md"), 0o640);
  folder.build("rename", "book.md", "well", "spring");
  assert.deepEqual(folder.tree(), { "book.md": "(link)", "real.md": "# gate\n\n[spring]\n\n# spring\n\nDeep.\n" });
  assert.equal(fs.statSync(folder.at("real.md")).mode & 0o777, 0o640);
});

test("a file in an old encoding stays in it, and refuses what it cannot hold", () => {
  const folder = new Folder();
  folder.write("book.md", "# gate\n\nDéjà [well]\n\n# well\n\nDeep.\n", "latin1");
  folder.build("rename", "book.md", "well", "café");
  const text = "# gate\n\nDéjà [café]\n\n# café\n\nDeep.\n";
  assert.equal(folder.read("book.md", "latin1"), text);
  assert.match(
    folder.run(["rename", "book.md", "café", "łąka"]).stderr,
    /saved as windows-1252, which cannot hold "łąka"/,
  );
  assert.equal(folder.read("book.md", "latin1"), text);
});

test("--dry-run prints a diff that git applies, and changes nothing", () => {
  const folder = story();
  const diff = folder.build(...rename, "--dry-run");
  assert.deepEqual(folder.tree(), before);
  folder.tool("git", ["apply", "-p0"], { input: diff });
  assert.deepEqual(folder.tree(), after);
});
