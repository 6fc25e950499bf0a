// Runs the program in folders of its own.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const program = path.resolve(process.env.TABOOK ?? path.join(root, "build/tabook"));
export const sample = path.join(root, "samples/lantern/lantern.md");
export const languages = fs.readdirSync(path.join(root, "templates/wording")).map((file) => path.parse(file).name);

/** How many random cases a property is tried on. `TABOOK_CASES=5` tries five times as many. */
export const cases = (usual) => Math.ceil(usual * Number(process.env.TABOOK_CASES ?? 1));
/** With more cases, a scenario that hardly depends on the browser or the kind of site is also tried in every one. */
export const everyPairing = cases(1) > 1;

// Pandoc reads its arguments in the locale's encoding, and a bare machine has none.
process.env.LANG ||= "C.UTF-8";

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "tabook-test-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));

/** Runs any program. One that is missing fails the test. */
export function spawn(command, args, options = {}) {
  const result = spawnSync(command, args, { encoding: "utf8", maxBuffer: 1 << 30, ...options });
  if (result.error && result.error.code !== "EPIPE") throw result.error;
  return result;
}

/** Runs tabook under strace, which writes to `log`. LeakSanitizer cannot work under a tracer. */
export function traced(straceFlags, args, { cwd, log = "/dev/null" }) {
  const env = { ...process.env, ASAN_OPTIONS: "detect_leaks=0" };
  return spawn("strace", ["-o", log, ...straceFlags, program, ...args], { cwd, env });
}

export class Folder {
  constructor(files = {}) {
    this.path = fs.mkdtempSync(path.join(scratch, "f"));
    for (const [name, content] of Object.entries(files)) this.write(name, content);
  }

  at(...names) {
    return path.join(this.path, ...names);
  }

  write(name, content, encoding = "utf8") {
    fs.mkdirSync(path.dirname(this.at(name)), { recursive: true });
    fs.writeFileSync(this.at(name), content, encoding);
  }

  read(name, encoding = "utf8") {
    return fs.readFileSync(this.at(name), encoding);
  }

  list(name = "") {
    return fs.readdirSync(this.at(name)).sort();
  }

  /** Every file below a folder, by its path, with its bytes as text. */
  tree(name = "") {
    const entries = fs.readdirSync(this.at(name), { withFileTypes: true }).flatMap((entry) => {
      const file = path.join(name, entry.name);
      if (!entry.isDirectory()) return [[entry.name, entry.isFile() ? this.read(file, "latin1") : "(link)"]];
      return Object.entries(this.tree(file)).map(([inner, bytes]) => [`${entry.name}/${inner}`, bytes]);
    });
    return Object.fromEntries(entries);
  }

  /** Runs a tool that must succeed, and returns what it prints. */
  tool(command, args, options = {}) {
    const result = spawn(command, args, { cwd: this.path, ...options });
    assert.equal(result.status, 0, `${command} ${args.join(" ")}\n${result.stdout}${result.stderr}`);
    return result.stdout;
  }

  run(args, options = {}) {
    const result = spawn(program, args, { cwd: this.path, ...options });
    assert.equal(result.signal, null, result.stderr);
    return result;
  }

  /** Runs tabook in 1 GB of address space. */
  runCapped(args) {
    return spawn("bash", ["-c", 'ulimit -v 1000000; exec "$@"', "-", program, ...args], { cwd: this.path });
  }

  /** Runs tabook, which must succeed. */
  build(...args) {
    return this.tool(program, args);
  }

  /** Asks tests/probe/ about book.md. */
  probe(question, ...words) {
    return this.tool(path.join(path.dirname(program), "probe"), [question, "book.md", ...words]);
  }

  /** Runs tabook, and returns its report. */
  report(...args) {
    const report = JSON.parse(this.run(["--json", ...args]).stderr);
    return { ...report, codes: report.diagnostics.map((each) => each.code) };
  }

  unzip(name) {
    const into = fs.mkdtempSync(this.at("unzipped"));
    this.tool("unzip", ["-q", name, "-d", into]);
    const files = this.tree(path.basename(into));
    fs.rmSync(into, { recursive: true });
    return Object.fromEntries(
      Object.entries(files).map(([file, bytes]) => [file, Buffer.from(bytes, "latin1").toString()]),
    );
  }
}

/** The words of some HTML, with one space between blocks. */
export function textOf(html) {
  const entities = { amp: "&", lt: "<", gt: ">", quot: '"' };
  return html
    .replace(/<(style|script|title)[^>]*>.*?<\/\1>/gs, "")
    .replace(/<\/?(a|em|strong|span|code|del|u|sup|sub)\b[^>]*>/g, "")
    .replace(/<[^>]*>/g, " ")
    .replace(/&(\w+);/g, (_, name) => entities[name])
    .replace(/\s+/g, " ")
    .trim();
}
