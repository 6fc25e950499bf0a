// The search for numbers, judged by the text of the PDF.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { lockedNumbers, markedBook, measure } from "../support/story.mjs";
import { Folder, program, sample, traced } from "../support/tabook.mjs";

const { text, links } = markedBook(1, 120);
const tuned = new Folder({ "book.md": text });
tuned.build("tune", "--write", "book.md");
const lock = tuned.read("book.lock");

/** Prints the book and measures it from outside; tabook's own report must agree. */
function printed(folder, ...flags) {
  const { print } = folder.report("book.md", "-o", "book.pdf", ...flags);
  const found = measure(links, folder.tool("pdftotext", ["book.pdf", "-"]));
  assert.equal(print.spoilers, found.spoilers);
  assert.equal(print["longest-leafing"], found.longest);
  assert.ok(Math.abs(print["mean-leafing"] - found.mean) < 0.01);
  return found;
}

test("tuning removes every spoiler, and shortens the leafing", () => {
  const before = printed(tuned, "--stride=15");
  const after = printed(tuned);
  assert.ok(before.spoilers > 0);
  assert.equal(after.spoilers, 0);
  assert.ok(after.mean <= 0.55 * before.mean, `${after.mean} against ${before.mean}`);
  assert.ok(after.longest < before.longest);
  assert.equal(printed(tuned, "--press", "--bleed=3mm").spoilers, 0);
});

for (const flags of [["--papersize=a4"], ["--papersize=6x9in", "--columns=2"], ["--section-pages"]])
  test(`tuning follows the pages of ${flags.join(" ")}`, () => {
    const folder = new Folder({ "book.md": text });
    folder.build("tune", "--write", "book.md", ...flags);
    assert.equal(printed(folder, ...flags).spoilers, 0);
  });

test("a build reports in one line, and --verbose lists each spoiler", () => {
  const args = ["book.md", "-o", "book.pdf", "--no-lock"];
  const [, count] = tuned
    .run(args)
    .stderr.match(/^\d+ pages, (\d+) spoilers, mean leafing \d+\.\d pages; `tabook tune/m);
  const notes = tuned
    .run([...args, "--verbose"])
    .stderr.match(/^book.md:\d+:1: note: \d+ \(s\d+\) and .* share pages/gm);
  assert.equal(notes.length, Number(count));
});

test("the table writes nothing, tells the truth, and its command repeats the search", () => {
  const folder = new Folder({ "book.md": text });
  const table = folder.build("tune", "book.md", "--mainfont=Gentium Book Plus");
  assert.deepEqual(folder.list(), ["book.md"]);
  const [, stride, spoilers] = table.match(/^stride (\d+) .* (\d+) +█* <- best stride/m);
  assert.match(table, new RegExp(`^    stride: ${stride}$`, "m"));
  assert.equal(printed(folder, `--stride=${stride}`).spoilers, Number(spoilers));
  assert.match(table, /^the search .* 0$/m);
  const [, command] = table.match(/^ {4}tabook (tune --write --mainfont=.*)$/m);
  folder.tool("bash", ["-c", `"$0" ${command}`, program]);
  assert.equal(folder.read("book.lock"), lock);
});

test("the command that it suggests finds the same pictures", () => {
  const folder = new Folder({
    "in/book.md": `${text}\n![A ring](a.svg)\n`,
    "art/a.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"/>',
  });
  const [, command] = folder
    .build("tune", "--resource-path=art", "in/book.md")
    .match(/^ {4}tabook (tune --write .*)$/m);
  folder.tool("bash", ["-c", `"$0" ${command}`, program]);
  assert.deepEqual(folder.list("in"), ["book.lock", "book.md"]);
});

test("pins, parts, the start and the last section stay, and sections set apart are parted", () => {
  const edited = text
    .replace("# s30\n", "# s30 {number=13}\n")
    .replace("# s20\n", "# s20 {apart=s50}\n")
    .replace("# s61\n", "# The Second Part\n\n# s61\n")
    .replace("{.ending}", "{.ending number=last}");
  const folder = new Folder({ "book.md": edited });
  folder.build("tune", "--write", "book.md");
  const numbers = lockedNumbers(folder.read("book.lock"));
  assert.deepEqual([numbers.s1, numbers.s30, numbers.s61, numbers.s120], [1, 13, 61, 120]);
  for (const section of links.keys()) assert.equal(numbers[`s${section}`] <= 60, section <= 60);
  const { spoilers, pages } = printed(folder);
  assert.equal(spoilers, 0);
  assert.notEqual(pages.get(20) >> 1, pages.get(50) >> 1);
});

test("tuning again moves nothing, and after edits few sections, which it lists", () => {
  const folder = new Folder({ "book.md": text, "book.lock": lock });
  folder.build("tune", "--write", "book.md");
  assert.equal(folder.read("book.lock"), lock);

  const old = lockedNumbers(lock);
  const { pages } = printed(folder);
  const [a, b] = [...pages.keys()].filter((section) => pages.get(section) >> 1 === 8).map((section) => `s${section}`);
  folder.write(
    "book.md",
    text.replace(`# ${a}\n`, `# ${a} {apart=${b}}\n`).replace(/Q\d+Z\n$/, `${"More. ".repeat(90)}$&`),
  );
  const { stderr } = folder.run(["tune", "--write", "book.md"]);
  const moves = Object.entries(lockedNumbers(folder.read("book.lock")))
    .filter(([name, number]) => number !== old[name])
    .map(([name, number]) => `moved ${name} from ${old[name]} to ${number}`);
  assert.ok(moves.length > 0 && moves.length <= 8, stderr);
  assert.deepEqual(stderr.match(/^moved .*/gm), moves);
  assert.equal(printed(folder).spoilers, 0);
});

test("the sample, whose riddles mark its headings, tunes to no spoiler on its final pages", () => {
  const folder = new Folder();
  fs.cpSync(path.dirname(sample), folder.path, { recursive: true });
  const { after } = folder.report("tune", "--write", "--no-lock", "lantern.md");
  assert.equal(after.spoilers, 0);
  assert.deepEqual(folder.report("lantern.md", "-o", "book.pdf").print, after);
});

test("where spoilers must remain, it says why", () => {
  const rooms = Array.from({ length: 12 }, (_, i) => `room${i}`);
  const hub = `# hall\n${rooms.map((room) => `[${room}]\n`).join("")}${rooms.map((room) => `# ${room}\n[hall]\n`).join("")}`;
  const { status, stderr } = new Folder({ "book.md": hub }).run(["tune", "--write", "book.md"]);
  assert.equal(status, 0);
  assert.match(stderr, /"hall" and its 12 exits need a spread each/);
});

test("killed at each write, sync and rename, tune --write leaves the old lock or the whole new one", () => {
  const folder = new Folder({ "book.md": markedBook(2, 40).text });
  folder.build("lock", "book.md");
  const old = folder.read("book.lock");
  const tune = ["tune", "--write", "--no-lock", "book.md"];
  folder.build(...tune);
  const whole = folder.read("book.lock");
  assert.notEqual(whole, old);

  const left = new Set();
  for (const call of ["write", "fsync", "rename,?renameat,?renameat2", "rmdir,?unlinkat"]) {
    folder.write("book.lock", old);
    const { signal } = traced(["-e", `inject=?${call}:signal=KILL:when=1`], tune, { cwd: folder.path });
    assert.equal(signal, "SIGKILL", call);
    assert.ok(folder.list().includes(".tabook-staging"), `it had not begun to write at ${call}`);
    left.add(folder.read("book.lock"));
    folder.build(...tune);
    assert.deepEqual(folder.list(), ["book.lock", "book.md"]);
  }
  assert.deepEqual(left, new Set([old, whole]));
});
