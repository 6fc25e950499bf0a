// Faults while writing. strace kills the program, or fills its disk, at each system call that changes a file in turn.
import assert from "node:assert/strict";
import { spawn as start } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import test from "node:test";
import { Folder, program, spawn, traced } from "../support/tabook.mjs";

const edition = (word) =>
  `---\ntitle: Faults\nsecret: some-secret\n---\n# gate\n\n${word} [to-${word}]\n\n# to-${word}\n\n${word}.\n`;
const build = ["-f", "all", "-o", "out", "book.md"];

/** A folder with the old edition built and the new one written, and what both look like when whole. */
function midEdit() {
  const folder = new Folder({ "book.md": edition("old"), "out/book-site/CNAME": "mine", "out/notes.txt": "mine" });
  folder.build(...build);
  const before = folder.tree();
  folder.write("book.md", edition("new"));
  folder.build(...build);
  const after = folder.tree();
  const restore = () => {
    fs.rmSync(folder.at("out"), { recursive: true });
    for (const [name, bytes] of Object.entries(before))
      if (name !== "book.md") folder.write(name, Buffer.from(bytes, "latin1"));
  };
  restore();
  return { folder, before: { ...before, "book.md": after["book.md"] }, after, restore };
}

function assertUsable(files, before, after) {
  for (const name of Object.keys(before).filter((each) => each in after)) assert.ok(name in files, `${name} is gone`);
  for (const [name, bytes] of Object.entries(files).filter(([each]) => !each.includes(".tabook-staging"))) {
    assert.ok(bytes === before[name] || bytes === after[name], `${name} is not whole`);
    // What a reader can reach, that is: a stale page may already have lost the next stale page.
    if (name in after)
      for (const [, link] of bytes.matchAll(/(?:href|src)="(ta_[^"#]*)/g))
        assert.ok(`out/book-site/${link}` in files, `${name} has a dead link`);
  }
}

for (const calls of ["mkdir,mkdirat", "write", "rename,renameat,renameat2", "unlink,unlinkat,rmdir"])
  test(`killed at each ${calls.split(",")[0]}, it leaves a usable edition, and the next build leaves no litter`, () => {
    const { folder, before, after, restore } = midEdit();
    let nth = 1;
    for (; ; nth++) {
      const kill = `inject=?${calls.replaceAll(",", ",?")}:signal=KILL:when=${nth}`;
      const { status } = traced(["-e", kill], build, { cwd: folder.path });
      if (status === 0) break;
      assert.equal(status, null);
      assertUsable(folder.tree(), before, after);
      folder.build(...build);
      assert.deepEqual(folder.tree(), after);
      assert.ok(!folder.list("out").concat(folder.list("out/book-site")).includes(".tabook-staging"));
      restore();
    }
    assert.ok(nth > 2, "it was never killed");
  });

test("a disk that fills up, or a limit on file size, leaves the old edition as it was", () => {
  const { folder, before } = midEdit();
  const cwd = folder.path;
  const full = (nth) => () => traced(["-e", `inject=write:error=ENOSPC:when=${nth}`], build, { cwd });
  const limited = () => spawn("bash", ["-c", 'ulimit -f 4; exec "$@"', "-", program, ...build], { cwd });
  for (const [run, message] of [...[1, 3, 5].map((nth) => [full(nth), /No space left/]), [limited, /File too large/]]) {
    const { status, stderr } = run();
    assert.equal(status, 2, stderr);
    assert.match(stderr, /cannot write out\/book/);
    assert.match(stderr, message);
    assert.deepEqual(folder.tree(), before);
  }
  assert.match(spawn("bash", ["-c", '"$0" -f markdown book.md > /dev/full', program], { cwd }).stderr, /No space left/);
});

test("a read-only folder is a clear error", () => {
  const { folder, before } = midEdit();
  const folders = ["out", "out/book-site"].map((name) => folder.at(name));
  for (const each of folders) fs.chmodSync(each, 0o555);
  // Root may write anywhere, unless it gives up that right.
  const asUser =
    process.getuid() === 0 ? ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] : ["env"];
  const { status, stderr } = spawn(asUser[0], [...asUser.slice(1), program, ...build], { cwd: folder.path });
  for (const each of folders) fs.chmodSync(each, 0o755);
  assert.equal(status, 2);
  assert.match(stderr, /cannot write out\/book-site: Permission denied/);
  assert.deepEqual(folder.tree(), before);
});

test("builds at once all succeed, and leave one whole edition", async () => {
  const folder = new Folder({ "old/book.md": edition("old"), "new/book.md": edition("new") });
  const wholes = ["old", "new"].map(
    (word) => (folder.build("-f", "all", "-o", `${word}/out`, `${word}/book.md`), folder.tree(`${word}/out`)),
  );
  for (let round = 0; round < 10; round++) {
    if (round % 2 === 0) fs.rmSync(folder.at("out"), { recursive: true, force: true });
    const builds = ["old", "new", "old", "new"].map((word) =>
      start(program, ["-f", "all", "-o", "out", `${word}/book.md`], {
        cwd: folder.path,
        stdio: "ignore",
        timeout: 120_000,
      }),
    );
    assert.deepEqual(
      (await Promise.all(builds.map((child) => once(child, "exit")))).map(([status]) => status),
      [0, 0, 0, 0],
    );
    assert.ok(wholes.some((whole) => JSON.stringify(whole) === JSON.stringify(folder.tree("out"))));
  }
});

test("no output overwrites the source, its lock or its images, by any name", () => {
  const folder = new Folder({
    "book.md": `${edition("old")}![x](x.svg)\n`,
    "x.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>',
  });
  folder.build("lock", "book.md");
  fs.symlinkSync("book.md", folder.at("link.epub"));
  fs.symlinkSync(".", folder.at("here"));
  const before = folder.tree();
  for (const args of [
    ["-o", "book.md"],
    ["-o", "here/book.md", "--force"],
    ["-o", "link.epub"],
    ["-f", "epub", "-o", "book.lock"],
    ["graph", "-o", "x.svg"],
    ["graph", "-f", "dot", "-o", "book.lock"],
  ]) {
    const { status, stderr } = folder.run([...args, "book.md"]);
    assert.deepEqual([status, /would overwrite/.test(stderr)], [2, true], args.join(" "));
  }
  assert.deepEqual(folder.tree(), before);
});

test("a symbolic link in the output folder is never written through", () => {
  const { folder, before, after } = midEdit();
  folder.write("precious/file", "mine");
  const pages = Object.keys(before).filter((name) => /ta_.*html/.test(name));
  for (const name of [...pages, "out/book.epub", "out/book-site/404.html"]) {
    fs.rmSync(folder.at(name));
    fs.symlinkSync(folder.at("precious/file"), folder.at(name));
  }
  for (const name of ["out", "out/book-site"])
    fs.symlinkSync(folder.at("precious"), folder.at(name, ".tabook-staging"));
  folder.build(...build);
  assert.deepEqual(folder.tree("precious"), { file: "mine" });
  for (const name of Object.keys(after).filter((each) => !each.endsWith("404.html")))
    assert.equal(folder.read(name, "latin1"), after[name], name);
});
