// The benchmark: tabook beside its peers, in one run, as ratios. It is no test, and CI does not run it.
//   node tests/bench/run.mjs [--book=BOOK.md] [PART ...], where the parts are those of `parts` below.
// It uses the pandoc, typst and cmark-gfm that are first on the path, and GNU time for peak memory.
import fs from "node:fs";
import path from "node:path";
import { launch, shows } from "../support/browser.mjs";
import { seeded } from "../support/books.mjs";
import { startEditor } from "../support/editor.mjs";
import { deadLinks, heavy, refused } from "../support/extremes.mjs";
import { diceSample, diceText } from "../support/games.mjs";
import { prose as filler } from "../support/prose.mjs";
import { preview } from "../support/preview.mjs";
import { bookOfShape, shapes } from "../support/shapes.mjs";
import { Folder, program, root, sample, spawn } from "../support/tabook.mjs";
import { WordFile } from "../support/word.mjs";
import { trek } from "./trek.mjs";

/** About 122 words and 1.7 links a section. The words are the filler's and variations of them, some 6,000 in all. */
function makeBook(sections) {
  const below = seeded(1);
  const words = filler(below, 5000).toLowerCase().split(" ");
  const ending = (word) =>
    word.length > 3 && below(3) === 0 ? "bcdfghlmnprstvw"[below(15)] + "aeio"[below(4)] + word : word;
  const prose = (count) => Array.from({ length: count }, () => ending(words[below(words.length)])).join(" ");
  let text = "---\ntitle: Benchmark\nlang: en\n---\n";
  for (let at = 0; at < sections; at++) {
    const targets = [at + 1, at + 2 + below(12), at + 2 + below(30)]
      .slice(0, [1, 1, 1, 2, 2, 3][below(6)])
      .filter((to) => to < sections);
    const paragraphs = Array.from({ length: 1 + below(3) }, () => `So ${prose(20 + below(66))}`);
    text += `\n# s${at}\n\n${[...paragraphs, ...targets.map((to) => `If ${prose(5)}, turn to [s${to}].`)].join("\n\n")}\n`;
  }
  return text;
}

/** The same with a backpack, and an item for every eight sections, which is found, asked for further on, and sold.
 * Every tenth has a use, and ways lead back. */
function makeGame(sections) {
  const items = Array.from(
    { length: sections / 8 },
    (_, i) => `i${i}: {kind: pack${i % 10 ? "" : `, use: lose i${i}; gain 2 gold`}}`,
  );
  const sheet = `sheet:\n  kinds: {pack: {name: Backpack, limit: 8}}\n  scores: {gold: {start: 9}}\n  items: {${items.join(", ")}}\n`;
  const rule = (at) => {
    const item = `i${at >> 3}`;
    const market = `::: {.market money=gold}\n|Goods|Buy|Sell|\n|-|-|-|\n|${item}|2|1|\n:::`;
    return (
      {
        0: `{may; gain ${item}}`,
        3: `{if ${item}; gain 1 gold}`,
        5: `{lose 1d6 gold} Back to [s${Math.max(at - 12, 0)}].`,
        7: market,
      }[at % 8] ?? ""
    );
  };
  return makeBook(sections)
    .replace("lang: en\n", `$&${sheet}`)
    .replace(/^# s(\d+)$/gm, (heading, at) => `${heading}\n\n${rule(at)}`);
}

const options = (name) =>
  process.argv.filter((word) => word.startsWith(`--${name}=`)).map((word) => word.slice(name.length + 3));
const option = (name) => options(name)[0];
const game = () => (option("game") ? fs.readFileSync(option("game"), "utf8") : diceText);
const given = option("book");
const folder = new Folder({ "book.md": given ? fs.readFileSync(given) : makeBook(400) });
let setAside = 0;
const median = (list) => list.sort((a, b) => a - b)[list.length >> 1];

/**
 * The median time and the peak memory of each command. They take turns of five runs, so that a machine's slow
 * spells fall on all alike. Nothing that one wrote before is left for it to reuse.
 */
function race(commands, { runs = 5, within = folder, input } = {}) {
  const once = (words) => {
    // Set aside, not deleted: some file systems are slow to create files just after deleting many.
    for (const name of within.list().filter((each) => each.startsWith("out")))
      fs.renameSync(within.at(name), within.at(`old-${setAside++}`));
    // The shell keeps the time, as Node takes milliseconds to start any program.
    const timed = 'start=$EPOCHREALTIME; "$@" >/dev/null; status=$?; echo "$start $EPOCHREALTIME"; exit $status';
    const result = spawn("bash", ["-c", timed, "-", ...words], { cwd: within.path, input });
    if (result.status > 1) throw new Error(`${words.join(" ")}: ${result.stderr}`);
    const [start, end] = result.stdout.replaceAll(",", ".").split(" ").map(Number);
    return { ...result, seconds: end - start };
  };
  const firsts = commands.map((command) => once(["time", "-f", "%M", ...command]));
  const seconds = commands.map(() => []);
  for (let done = 0; done < runs; done += 5)
    for (const [i, command] of commands.entries())
      for (let run = done; run < Math.min(done + 5, runs); run++) seconds[i].push(once(command).seconds);
  return firsts.map((first, i) => ({
    seconds: runs ? median(seconds[i]) : first.seconds,
    megabytes: first.stderr.trim().split("\n").at(-1) / 1024,
  }));
}

const measure = (command, options) => race([command], options)[0];
const cell = ({ seconds, megabytes }) => `${seconds.toFixed(3)} s, ${megabytes.toFixed(0)} MB`;
const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);
const times = (ratio) => `${ratio.toFixed(ratio < 1 ? 2 : 1)}x`;
const outputs = { site: "out/", "printable HTML": "out.html", EPUB: "out.epub", PDF: "out.pdf" };
const building = (output, book = "book.md") => [program, "-o", output, book];
const ours = (output, book, runs = 15) => measure(building(output, book), { runs });

/** The same text on the same page, in the same type, with the links. */
function typst() {
  const setup =
    '#set page(paper: "a5", margin: (x: 17.5mm, y: 20.5mm))\n#set text(font: "Gentium Book Plus", size: 10.5pt, lang: "en")\n#set par(justify: true)\n';
  folder.write(
    "book.typ",
    setup + folder.tool("pandoc", ["-t", "typst"], { input: folder.build("-f", "markdown", "book.md") }),
  );
  return ["typst", "compile", "book.typ", "out.pdf"];
}

const parts = {
  editions() {
    const html = ["pandoc", "-s", "book.md", "-o", "out.html"];
    const pairs = {
      site: [html, building("out/")],
      "printable HTML": [html, building("out.html")],
      EPUB: [["pandoc", "book.md", "-o", "out.epub"], building("out.epub")],
      PDF: [typst(), building("out.pdf")],
      check: [
        ["cmark-gfm", "book.md"],
        [program, "check", "book.md"],
      ],
    };
    row("job", "peer", "tabook", "as fast");
    for (const [job, pair] of Object.entries(pairs)) {
      const [peer, own] = race(pair, { runs: 15 });
      row(job, cell(peer), cell(own), times(peer.seconds / own.seconds));
    }
  },

  scale() {
    for (const sections of [400, 4000, 40_000]) folder.write(`${sections}.md`, makeBook(sections));
    row("job", "4,000 sections", "against 400", "40,000 sections", "against 4,000");
    for (const [job, output] of Object.entries(outputs)) {
      const [small, large, huge] = [ours(output, "400.md", 5), ours(output, "4000.md", 3), ours(output, "40000.md", 0)];
      row(job, cell(large), times(large.seconds / small.seconds), cell(huge), times(huge.seconds / large.seconds));
    }
  },

  items() {
    for (const sections of [400, 4000]) folder.write(`${sections}.md`, makeGame(sections));
    row("job", "400 sections, 50 items", "4,000 sections, 500 items", "against 400");
    for (const [job, output] of Object.entries(outputs)) {
      const [small, large] = race([building(output, "400.md"), building(output, "4000.md")]);
      row(job, cell(small), cell(large), times(large.seconds / small.seconds));
    }
  },

  tune() {
    folder.write("4000.md", makeBook(4000));
    const [small, large] = ["book.md", "4000.md"].map((book) =>
      measure([program, "tune", "--write", "--lock=out.lock", book], { runs: 0 }),
    );
    row("tune", cell(small), `${times(small.seconds / measure(typst()).seconds)} typst's time`);
    row("tune, 4,000 sections", cell(large), `${times(large.seconds / small.seconds)} that`);
  },

  map() {
    for (const count of [400, 4000]) {
      const timed = Object.keys(shapes).map((shape) => {
        folder.write("shape.md", bookOfShape(shape, count));
        return { shape, ...measure([program, "graph", "-o", "out.html", "shape.md"], { runs: 3 }) };
      });
      const worst = timed.sort((a, b) => b.seconds - a.seconds)[0];
      row(`slowest map of ${timed.length} shapes, ${count} sections`, cell(worst), worst.shape);
    }
  },

  /** With --game=BOOK.md, or else on the dice sample. */
  rules() {
    const source = game();
    const bare = source
      .replace(/^sheet:\n( .*\n)*/m, "")
      .replace(/^::: .*\{[^.}]*\}$/gm, "::: text")
      .replace(/\[([^\]]* [^\]]*|[A-Z][^\]]*|)\]\{[^.}][^}]*\}/g, "$1")
      .replace(/^(?!#)(.*)$/gm, (line) => line.replace(/\{[^.}][^}]*\}/g, ""))
      .replace(/ needs=\w+/g, "");
    folder.write("game.md", source);
    folder.write("bare.md", bare);
    for (const [name, output] of Object.entries(outputs)) {
      const [ruled, plain] = race([building(output, "game.md"), building(output, "bare.md")], { runs: 31 });
      row(`${name}, with rules`, cell(ruled), `${(ruled.seconds / plain.seconds).toFixed(2)}x the time without`);
    }
  },

  /**
   * On each --game=BOOK.md, on the books that ship with the project, and on the trek; for any hero, and for the
   * middling one. With --before=PROGRAM, an older tabook is run beside.
   */
  solve() {
    const books = [...options("game"), diceSample, `${root}/samples/evenings/evenings.md`, "trek.md"];
    folder.write("trek.md", trek(1));
    for (const starter of ["stamina", "pack"]) {
      folder.build("new", `--rules=${starter}`, starter);
      books.push(`${starter}/book.md`);
    }
    const solved = (tabook, flags) => {
      const run = race([[tabook, "solve", "-o", "out.json", `--resource-path=${root}`, ...flags]], { runs: 0 })[0];
      if (!folder.list().includes("out.json")) return { words: "cannot read it" };
      const { exact, low, high, heroes } = JSON.parse(folder.read("out.json"));
      const [least, most] = [low, high].map((chance) => `${(100 * chance).toFixed(2)}%`);
      return { hero: heroes.middling, words: `${exact ? `exactly ${least}` : `${least} to ${most}`}; ${cell(run)}` };
    };
    row("book", "hero", ...options("before").map(() => "before"), "now");
    for (const book of books) {
      const any = solved(program, [book]);
      const one = `--hero=${[...Object.entries(any.hero.scores).map((score) => score.join("=")), ...any.hero.talents]}`;
      row(
        book.split("/").slice(-2).join("/"),
        "any",
        ...options("before").map((old) => solved(old, [book]).words),
        any.words,
      );
      row("", "middling", ...[...options("before"), program].map((tabook) => solved(tabook, [one, book]).words));
    }
  },

  /** Not a time: veraPDF, which only conda-forge has, checks the tags. */
  access() {
    for (const book of [sample, diceSample, `${root}/tests/data/paperback.md`])
      for (const design of ["classic", "antique", "modern"]) {
        folder.build(book, "-o", "tagged.pdf", `--design=${design}`);
        row(
          path.basename(book),
          design,
          folder.tool("verapdf", ["-f", "ua1", "--format", "text", "tagged.pdf"]).split(" ")[0],
        );
      }
  },

  import() {
    for (const sections of [400, 4000]) {
      const typed = makeBook(sections).replace(
        /^# s(\d+)|\[s(\d+)\]/gm,
        (_, own, to) => `**${Number(own ?? to) + 1}**`,
      );
      folder.tool("pandoc", ["-o", "typed.docx"], { input: typed });
      const own = measure([program, "import", "typed.docx", "-o", "out.md"]);
      const peer = measure(["pandoc", "typed.docx", "-o", "out.md"], { runs: 0 });
      row(`import, a DOCX of ${sections} sections`, cell(peer), cell(own), times(peer.seconds / own.seconds));
    }
  },

  /** The editor has changed every third run of text. With --dry-run, each run meets the same book. */
  revise() {
    const [small, large] = [400, 4000].map((sections) => {
      const within = new Folder({ "book.md": makeBook(sections) });
      within.build("lock", "book.md");
      let runs = 0;
      WordFile.sent(within)
        .changeRuns((text, { worded }) => (worded || runs++ % 3 ? undefined : text.replace(/ \w+ /, " quite another ")))
        .save();
      const dry = (...words) => [program, ...words, "--dry-run"];
      return race([dry("rename", "book.md", "s7", "seventh"), dry("merge", "book.md", "edited.docx")], { within });
    });
    row("job", "400 sections", "4,000 sections", "against 400");
    for (const [i, job] of ["rename", "merge"].entries())
      row(job, cell(small[i]), cell(large[i]), times(large[i].seconds / small[i].seconds));
  },

  filter() {
    const own = measure([`${program}-pandoc`, "html"], { input: folder.tool("pandoc", ["-t", "json", "book.md"]) });
    row(
      "Pandoc filter",
      cell(own),
      `${times(own.seconds / measure(["pandoc", "book.md", "-o", "out.html"]).seconds)} pandoc's time`,
    );
  },

  async serve() {
    const text = folder.read("book.md");
    const desk = new Folder({ "book.md": text });
    const [server, browser] = [await preview(desk, ["book.md", "--port=0"]), await launch()];
    const page = await browser.newPage();
    // The page itself says when it has the new text, as asking it from outside takes time.
    await page.addInitScript(() =>
      addEventListener("DOMContentLoaded", () => requestAnimationFrame(() => (window.shown = Date.now()))),
    );
    await page.goto(server.url);
    await page.getByRole("link", { name: "Begin" }).first().click();
    const waits = [];
    for (let edit = 0; edit < 9; edit++) {
      await page.waitForTimeout(500);
      const saved = Date.now();
      desk.write("book.md", text.replace(/^# .*\n\n/m, `$&Edit ${edit}. `));
      await page.waitForTimeout(400);
      await shows(page, `Edit ${edit}.`);
      waits.push((await (await page.waitForFunction(() => window.shown)).jsonValue()) - saved);
    }
    server.stop();
    await browser.close();
    row(
      "save to visible change",
      `${median(waits)} ms`,
      `twice a site build and 150 ms is ${(2000 * ours("out/").seconds + 150).toFixed(0)} ms`,
    );
  },

  async edit() {
    const browser = await launch();
    const typed = " and the lamp went out";
    row("sections", "keystroke to diagnostics", "to the preview", "to its letter: median, slowest");
    for (const text of [folder.read("book.md"), makeBook(4000)]) {
      const endings = [];
      const server = await startEditor({ after: (end) => endings.push(end) }, new Folder({ "book.md": text }), [
        "book.md",
      ]);
      const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
      // The pages take the times themselves, as asking them from outside takes time.
      await page.addInitScript(() => {
        const painted = (note) => requestAnimationFrame(() => setTimeout(() => note(Date.now())));
        window.letters = [];
        addEventListener("DOMContentLoaded", () => painted((time) => (window.shown = time)));
        addEventListener("keydown", ({ timeStamp }) => {
          const pressed = (window.pressed = performance.timeOrigin + timeStamp);
          painted((time) => window.letters.push(time - pressed));
        });
        new MutationObserver(() => {
          const marked = [...document.querySelectorAll(".cm-lintRange")].map((each) => each.textContent).join("");
          if (marked.includes(`[zz${window.edit}]`)) window.marked ??= Date.now();
        }).observe(document, { childList: true, subtree: true });
      });
      await page.goto(server.url);
      await page.locator("#outline button").nth(200).click();
      const preview = page.frameLocator("#play iframe");
      const [marks, previews] = [[], []];
      for (let edit = 0; edit < 7; edit++) {
        await page.waitForTimeout(edit ? 500 : 3000);
        await page.evaluate((edit) => Object.assign(window, { edit, marked: undefined }), edit);
        await page.keyboard.type(`${typed} [zz${edit}]`, { delay: 110 });
        await page.waitForTimeout(text.length > 1e6 ? 3000 : 700);
        await preview.locator("main", { hasText: `[zz${edit}]` }).waitFor();
        const { pressed, marked } = await page.evaluate(() => ({ pressed: window.pressed, marked: window.marked }));
        marks.push(marked - pressed);
        previews.push((await preview.locator("html").evaluate(() => window.shown)) - pressed);
      }
      const letters = await page.evaluate(() => window.letters);
      const ms = (time) => `${time.toFixed(0)} ms`;
      row(
        text.match(/^# /gm).length,
        ms(median(marks)),
        ms(median(previews)),
        `${ms(median(letters))}, ${ms(Math.max(...letters))}`,
      );
      await page.close();
      endings.forEach((end) => end());
    }
    await browser.close();
  },

  limits() {
    const capped = (files) =>
      measure(["bash", "-c", 'ulimit -v 1000000; exec "$0" check book.md', program], {
        runs: 0,
        within: new Folder(files()),
      });
    const slowest = (entries) =>
      entries.map(([name, files]) => ({ name, ...capped(files) })).sort((a, b) => b.seconds - a.seconds)[0];
    for (const [kind, entries] of [
      ["refusal", Object.entries(refused).map(([name, [files]]) => [name, files])],
      ["heavy book", [...Object.entries(heavy), ["10,000 dead links", deadLinks]]],
    ]) {
      const worst = slowest(entries);
      row(`slowest ${kind} of ${entries.length}`, cell(worst), worst.name);
    }
  },

  pictures() {
    folder.tool("convert", ["-size", "2000x1500", "gradient:navy-white", "-depth", "8", "p0.png"]);
    for (let i = 1; i < 100; i++) fs.copyFileSync(folder.at("p0.png"), folder.at(`p${i}.png`));
    folder.write(
      "pictures.md",
      Array.from({ length: 100 }, (_, i) => `# s${i}\n\n![Picture](p${i}.png)\n\n[s${Math.min(i + 1, 99)}]\n`).join(
        "\n",
      ),
    );
    row("PDF of 100 pictures that are 1,144 MB decoded", cell(ours("out.pdf", "pictures.md", 0)));
  },
};

const chosen = process.argv.slice(2).filter((word) => !word.startsWith("--"));
for (const tool of ["pandoc", "typst", "cmark-gfm"]) console.log(spawn(tool, ["--version"]).stdout.split("\n")[0]);
for (const name of chosen.length ? chosen : Object.keys(parts)) {
  console.log();
  await parts[name]();
}
