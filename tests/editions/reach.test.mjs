// A free sample, and the open part of a sealed site, hold what a reader can have reached and nothing more.
import assert from "node:assert/strict";
import crypto from "node:crypto";
import test from "node:test";
import { Session } from "../../templates/site/script/game/session.js";
import { seeded } from "../support/books.mjs";
import { randomGame } from "../support/games.mjs";
import { hoard } from "../support/hoard.mjs";
import { Pdf } from "../support/pdf.mjs";
import { cases, Folder } from "../support/tabook.mjs";

const sha256 = (...parts) => parts.reduce((hash, part) => hash.update(part), crypto.createHash("sha256")).digest();
const pageName = (hash) => `ta_${BigInt(`0x${hash.toString("hex", 0, 12)}`).toString(36)}.html`;

/** A site, as a reader who knows the answer "owl" can open it. */
class Site {
  constructor(folder, name, ...flags) {
    folder.build("-o", `${name}/`, ...flags, "book.md");
    this.files = folder.tree(name);
    this.bytes = Object.values(this.files).join();
    const constant = (name) => JSON.parse(this.bytes.match(new RegExp(`^const ${name} = (.*);$`, "m"))[1]);
    [this.book, this.game] = [constant("book"), constant("game")];
  }

  /** Only by the key in the address. */
  open(address) {
    const [page, key = ""] = address.split("#k=");
    const sealed = this.files[page].match(/id="sealed" data-text="([^"]*)/);
    if (!sealed) return this.files[page];
    const bytes = Buffer.from(sealed[1], "base64");
    const cipher = crypto.createDecipheriv("aes-256-gcm", Buffer.from(key, "base64url"), bytes.subarray(0, 12));
    return cipher.setAuthTag(bytes.subarray(-16)).update(bytes.subarray(12, -16)) + cipher.final();
  }

  answered() {
    if (!this.book.rounds) return pageName(sha256("pepperowl"));
    const secret = crypto.pbkdf2Sync("owl", "pepper", Number(this.book.rounds), 32, "sha256");
    const door = `${pageName(sha256("name", secret))}#k=${sha256("key", secret).toString("base64url")}`;
    return this.open(door).match(/href="([^"]*)/)[1];
  }

  knowsByName = (name) => sha256(this.book.mark, name.toLowerCase()).toString("hex", 0, 4) in this.game.byName;

  /** Each section that a random reader comes to, with the sheet. Such a reader uses what can be used, and goes round again from an ending. */
  wander(seed, sections) {
    const below = seeded(seed);
    const stops = [];
    let [address, sheet] = [this.book.start, new Session(this.game, {}, { dice: seed }, [], "").departure()];
    while (stops.length < sections) {
      const html = this.open(address);
      const scene = JSON.parse(html.match(/id="page-rules">(.*?)<\/script>/)[1]);
      const session = new Session(this.game, scene, JSON.parse(JSON.stringify(sheet)), [], "");
      const { visit } = session;
      for (let moves = 0; moves < 50 && !visit.leaving && visit.actions().length; moves++) {
        const actions = visit.actions().sort();
        session.act(actions[below(actions.length)]);
      }
      address = visit.leaving ? (visit.leaving.page ?? this.answered()) : this.book.start;
      sheet = session.departure();
      const held = sheet.values;
      stops.push({ number: html.match(/class="number">(\d+)/)[1], prize: html.match(/Zq.prize/)?.[0], held });
    }
    return stops;
  }
}

const seeds = Array.from({ length: cases(11) }, (_, i) => i + 1);

function assertHoldsOnlyEarly(things, edition, bytes, partsOf = ({ marks }) => marks) {
  for (const thing of things)
    for (const mark of thing.late ? thing.marks : partsOf(thing))
      assert.equal(new RegExp(mark, "i").test(bytes), !thing.late, `${mark} of ${thing.kind} in ${edition}`);
  assert.ok(bytes.includes("Zqhome"), `what a hero begins with leads nowhere in ${edition}`);
}

test("in random books, no byte of a sealed site gives away what lies behind the riddle, and all of it plays", () => {
  for (const seed of seeds) {
    const { things, files } = hoard(seed);
    const folder = new Folder(files);
    const [plain, sealed] = [new Site(folder, "plain"), new Site(folder, "sealed", "--seal")];
    assertHoldsOnlyEarly(things, `site ${seed}`, sealed.bytes);
    for (const { name, late, prize } of things) {
      if (name) assert.equal(sealed.knowsByName(name), !late);
      const page = Object.keys(plain.files).find((file) => plain.files[file].includes(prize));
      const mentions = Object.keys(sealed.files).filter((file) => file !== page && sealed.files[file].includes(page));
      assert.equal(mentions.length > 0, !late, `the page of ${prize} in site ${seed}`);
    }
    const won = new Set();
    // One random reader may miss a prize by chance.
    for (let reader = seed; reader < seed + 10 && things.some(({ prize }) => !won.has(prize)); reader++) {
      const stops = sealed.wander(reader, 600);
      assert.deepEqual(stops, plain.wander(reader, 600));
      for (const { prize } of stops) won.add(prize);
    }
    for (const { prize, kind } of things) assert.ok(won.has(prize), `${kind} in site ${seed}`);
  }
});

test("in random books, no edition of a free sample holds what lies beyond the cut", () => {
  for (const seed of seeds) {
    const { things, files } = hoard(seed);
    const folder = new Folder(files);
    const site = new Site(folder, "site", "--demo-until=far");
    assertHoldsOnlyEarly(things, `site ${seed}`, site.bytes);
    for (const { name, late } of things) if (name) assert.equal(site.knowsByName(name), !late);
    const won = new Set(site.wander(seed, 600).map(({ prize }) => prize));
    for (const { prize, late } of things) assert.equal(won.has(prize), !late, `${prize} in sample ${seed}`);

    const [format, read] = [
      ["html", () => folder.read("out.html")],
      ["md", () => folder.read("out.md")],
      ["epub", () => Object.values(folder.unzip("out.epub")).join()],
      ["pdf", () => new Pdf(folder, "out.pdf").text()],
    ][seed % 4];
    folder.build("--demo-until=far", "-o", `out.${format}`, "book.md");
    assertHoldsOnlyEarly(things, `${format} ${seed}`, read(), ({ prize }) => [prize]);
  }
});

test("random games that begin at a riddle play alike, sealed or not", () => {
  for (const seed of seeds) {
    const gate = `# gate\n\n~~~riddle\nowl -> s0\nsalt: pepper\n~~~\n\nOr [s5].\n\n# s0`;
    const text = randomGame(seed).replace("# s0", gate).replaceAll("[won]", "[gate]");
    const folder = new Folder({ "book.md": text });
    const [plain, sealed] = [new Site(folder, "plain"), new Site(folder, "sealed", "--seal", "--seal-rounds=10")];
    for (let reader = 1; reader <= 10; reader++) assert.deepEqual(sealed.wander(reader, 30), plain.wander(reader, 30));
  }
});

const front = (sheet) => `---\nsecret: a-secret-that-is-long-enough\nseal-rounds: 10\nsheet:\n${sheet}\n---\n`;
const riddle = "~~~riddle\nowl -> aviary\nsalt: pepper\n~~~";

test("a sealed page hands over nothing that lies behind another seal, or a secret way", () => {
  const site = new Site(
    new Folder({
      "book.md": `${front(`  scores: {gold: {}}
  items: {feather: {use: gain 40401 gold}, pearl: {name: the pearl, use: go reef}}
  each-section: [if feather; gain 50502 gold, if pearl; gain 60603 gold]`)}
# shore\n\n${riddle}\n\n# aviary\n\n[]{lose all items} {gain feather} [shore]\n
# cove {from=shore}\n\n{gain pearl} [shore]\n\n# reef {.victory}\n\nCoral.\n`,
    }),
    "site",
    "--seal",
  );
  assert.doesNotMatch(site.bytes, /40401|50502|60603|pearl|Coral/);
  assert.deepEqual(
    site
      .open(site.answered())
      .match(/40401|50502|60603|pearl/g)
      .sort()
      .filter((x, i, all) => x !== all[i - 1]),
    ["40401", "50502"],
  );
});

test("the scores of foes, and the forms of sealed matter, come with the pages that need them", () => {
  const folder = new Folder({
    "book.md": `${front("  fight: {foe: {venom: {name: VENOM}}, round: lose foe.venom}")}
# shore\n\n${riddle}\n\n# The Island {-}\n\n::: sheet\n- [ ] The wreck\n:::\n
# aviary {.ending}\n\n::: fight\n[Adder]{venom=2}\n:::\n`,
  });
  const site = new Site(folder, "site", "--seal");
  const script = Object.entries(site.files).find(([name]) => name.endsWith(".js"))[1];
  assert.doesNotMatch(script, /VENOM|wreck/);
  const scene = JSON.parse(site.open(site.answered()).match(/id="page-rules">(.*?)<\/script>/)[1]);
  const { game, names } = new Session(site.game, scene, {}, [], "");
  assert.deepEqual(
    game.variables.map(({ id }) => names[id][0]),
    ["VENOM"],
  );
  assert.match(JSON.stringify(game.forms), /The wreck/);
  assert.doesNotMatch(new Site(folder, "sample", "--demo-until=aviary").bytes, /VENOM|wreck/);
});

test("a sample keeps what only a printed rule gives", () => {
  const folder = new Folder({
    "book.md": `${front("  items: {map: {use: go cache}}")}
# shore\n\n::: only-print\n{gain map}\n:::\n\n[inland]\n\n# inland {.ending}\n\n# cache {.ending}\n\nDoubloons.\n`,
  });
  assert.match(folder.build("--demo-until=inland", "-f", "markdown", "-o", "-", "book.md"), /Doubloons/);
});

test("a sample holds the secret ways that its reader can know of, and no others", () => {
  const folder = new Folder({
    "book.md": `${front("  items: {lens: {}, chalk: {}}")}
# shore\n\nA shell is stamped [cove]{.number}. {gain chalk} [inland]\n
# inland {.ending}\n\nA post is marked [mine]{.number}. {gain lens}\n
# cove {.ending from=shore}\n\nZqtold.\n\n# dune {.ending from=shore needs=chalk}\n\nZqworked.\n
# mine {.ending from=shore}\n\nZqlater.\n\n# reef {.ending from=shore needs=lens}\n\nZqneeds.\n
# Solutions {-}\n\nThe sum comes to [dune]{.number}.\n`,
  });
  const printed = folder.build("--demo-until=inland", "-f", "markdown", "-o", "-", "book.md");
  for (const edition of [printed, new Site(folder, "site", "--demo-until=inland").bytes])
    assert.deepEqual([...new Set(edition.match(/Zq(told|worked|later|needs)/g))].sort(), ["Zqtold", "Zqworked"]);
});

test("a sample keeps the death by a score that readers lower with their pencils", () => {
  const folder = new Folder({
    "book.md": `${front("  scores: {vigour: {start: 4, zero: grave}}")}
# shore\n\nCross off 4 VIGOUR if you swim. [inland]\n\n# inland {.ending}\n\n# grave {.death}\n\nSix feet down.\n`,
  });
  assert.match(folder.build("--demo-until=inland", "-f", "markdown", "-o", "-", "book.md"), /Six feet down/);
});

test("a parcel from a save or a link is not trusted", () => {
  const site = new Site(new Folder(hoard(11).files), "site", "--seal");
  const use = (id, ...code) => [id, { id, open: 1, code }];
  const uses = Object.fromEntries([
    use("+a", { do: "leave", page: "javascript:void(0)//.html" }),
    use("+b", { do: "jump", to: 0 }),
    use("+c", { do: "set", id: "gold", amount: ["table", "none", 1] }),
    use("+d", { do: "set", id: "gold", amount: 1 }),
  ]);
  const parcel = { uses, zeros: { gold: "https://example.org/a.html" }, forms: { f: 1 }, steps: 7 };
  const { sheet } = new Session(site.game, {}, { parcel }, [], "");
  assert.deepEqual(sheet.parcel, { uses: { "+d": uses["+d"] }, edition: undefined });
});
