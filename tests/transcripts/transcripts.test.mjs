// Runs each transcript in this folder. With UPDATE=1 it rewrites them instead; read the difference before committing.
//
// A transcript is a remark, then files and commands in any order. A file begins with a line `--- NAME`, unless
// that begins a diff. A command is a line `$ ...` for the shell; what it prints follows it, and then
// `[exit N]` unless it succeeds.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { Folder, program, root, spawn } from "../support/tabook.mjs";

function replay(transcript) {
  const folder = new Folder();
  const steps = transcript.split(/^(?=--- \S.*\n(?!\+\+\+ )|\$ )/m).map((step) => {
    const [head] = step.split("\n", 1);
    if (head.startsWith("--- ")) folder.write(head.slice(4), step.slice(head.length + 1));
    if (!head.startsWith("$ ")) return step;
    const script = `exec 2>&1; tabook() { "$TABOOK" "$@"; }; ${head.slice(2)}`;
    const env = { ...process.env, TABOOK: program };
    const { stdout, status } = spawn("bash", ["-o", "pipefail", "-c", script], { cwd: folder.path, env });
    return `${head}\n${stdout}${status === 0 ? "" : `[exit ${status}]\n`}`;
  });
  return steps.join("");
}

const here = path.join(root, "tests/transcripts");
for (const name of fs.readdirSync(here).filter((file) => file.endsWith(".txt")))
  test(name, () => {
    const transcript = fs.readFileSync(path.join(here, name), "utf8");
    assert.match(transcript, /^\$ /m);
    const replayed = replay(transcript);
    if (process.env.UPDATE) fs.writeFileSync(path.join(here, name), replayed);
    else assert.equal(replayed, transcript);
  });
