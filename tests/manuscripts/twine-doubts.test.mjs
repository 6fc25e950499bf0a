// What a book cannot be sure to do as Twine does is listed; hidden words stay hidden; and the book always builds.
import assert from "node:assert/strict";
import test from "node:test";
import { Folder } from "../support/tabook.mjs";
import { imported, story } from "./twine-stories.mjs";

const asks = {
  SugarCube: "<<if $key>>[[Won]]<<else>>[[Lost]]<</if>>",
  Harlowe: "(if: $key)[[[Won]]](else:)[[[Lost]]]",
};

/** Each may change `$key` in a way that a book cannot follow, so the door that asks for it must be listed too. */
const spoilers = [
  ["SugarCube", "<<for _i to 0; _i lt 3; _i++>><<set $key to not $key>><</for>>"],
  ["SugarCube", "<<timed 2s>><<set $key to true>><</timed>>"],
  ["SugarCube", "<<script>>State.variables.key = true;<</script>>"],
  ["SugarCube", '<<checkbox "$key" false true>>'],
  ["SugarCube", "<<if $key = true>>Oops.<</if>>"],
  ["SugarCube", '<<link "Try">><<set $key to true>><<replace "#box">>Done.<</replace>><</link>>'],
  ["SugarCube", "<<include $name>>", { Part: "<<set $key to true>>" }],
  ["SugarCube", "", { "Code [script]": "setup.give = () => { State.variables.key = true; };" }],
  ["SugarCube", "", { PassageReady: '<<include "Part">>', Part: "<<set $key to true>>" }],
  ["Harlowe", '|loot)[(set: $key to true)](link: "Look")[(show: ?loot)]'],
  ["Harlowe", "(set: $old to true)(set: $old to $key, $key to $old)"],
  ["Harlowe", '(click: "floor")[(set: $key to true)]'],
  ["Harlowe", '(if: $name\'s length > 3)[(go-to: "Door")](set: $key to true)'],
];
for (const [format, text, more] of spoilers)
  test(`${format}: a variable is given up after ${text || Object.keys(more)[0]}`, () => {
    const start = format === "Harlowe" ? "(set: $key to false)" : "<<set $key to false>>";
    const passages = { Hall: `${start}${text} [[Door]]`, Door: asks[format] };
    assert.deepEqual(imported(format, { ...passages, Hall: `${start} [[Door]]` }).listed, []);
    const { book, listed } = imported(format, { ...passages, ...more });
    assert.ok(listed.includes("Door"), book);
    assert.doesNotMatch(book, /^sheet:/m);
  });

/** A rule that looks the same would mean something else. */
const unsure = [
  ["Harlowe", "(set: $wit to 1, $arm to 9)(if: $wit and $arm > 5)[Both.]"],
  ["Harlowe", "(set: $a to 1, $b to 2)(if: $a is $b or 3)[Either.]"],
  ["Harlowe", "(set: $a to true, $b to false, $n to 1)(if: $a or $b or $n is 2)[Harlowe heeds only $b.]"],
  ["Harlowe", "(set: $a to true)(if: $a)[[Won]](else:)[This answers no hook.]"],
  ["Harlowe", "(if: $unset is false)[It is 0.][[Yard]]", { Yard: "(set: $unset to true)" }],
  ["SugarCube", "<<if $unset is false>>It is undefined.<</if>>[[Yard]]", { Yard: "<<set $unset to true>>" }],
  ["SugarCube", "<<set $unset += 1>>"],
  ["SugarCube", "<<set $n to 3>><<if $n is not 2>>This compares with false.<</if>>"],
  ["SugarCube", "<<set $half to 3 / 2>>"],
  ["SugarCube", '<<goto "Won">><<goto "Lost">>'],
  ["SugarCube", "<<juggle 3>>"],
  ["SugarCube", "<<set -->>"],
  ["SugarCube", "<marquee>Sale!</marquee>"],
  ["Chapbook", "[if unset]\nChapbook stops here.\n[continue]\n[[Yard]]", { Yard: "unset: true\n--\nMud." }],
  ["Chapbook", "die: random.d6\n--\nIts die is not fair."],
];
for (const [format, text, more] of unsure)
  test(`${format}: ${JSON.stringify(text)} is listed`, () => {
    assert.deepEqual(imported(format, { Hall: text, ...more }).listed, ["Hall"]);
  });

test("a way back is a plain choice only if there is one way, and nothing to take back", () => {
  const back = (Yard, more) => imported("SugarCube", { Hall: "[[Yard]] [[Well]]", Well: "Deep.", Yard, ...more });
  assert.deepEqual(back("<<back>>").listed, []);
  assert.deepEqual(back("<<set $hurt to true>><<return>>").listed, []);
  assert.match(back("<<set $hurt to true>><<back>>").messages.join(), /"Yard" takes back the reader's last move/);
  assert.match(back("<<return>>", { Well: "[[Yard]]" }).book, /Return.*\[Hall\]\(#hall\).*\[Well\]\(#well\)/);
});

const secrets = {
  SugarCube: {
    Hall: `SHOWN /* SECRET */ <!-- SECRET --> <<silently>>SECRET<</silently>> <<if false>>SECRET<</if>>
      <<link "Go" "Won">>SECRET<</link>> <span hidden>SECRET</span> <div style="display: none"><div>SECRET</div>SECRET</div>
      <p class="aside">SECRET</p> @@.aside;SECRET@@ <template>SECRET</template> <SCRIPT>say("SECRET")</SCRIPT> SHOWN`,
    StoryInit: "SECRET",
    "Looks [stylesheet]": "p.aside { display: none }",
  },
  Harlowe: {
    Hall: `SHOWN |a)[SECRET] [SECRET](b| (hidden:)[SECRET] (if: "a"'s length is 1)|c)[SECRET] (css: "display:none")[SECRET]
      (click: "here")[<script>say('SECRET')</script>] |d)[(display: "Part")] <style>/* SECRET */</style> SHOWN`,
    Part: "SECRET",
    Lost: "(show: ?d)",
  },
  Chapbook: {
    Hall: "a: 1\n--\nSHOWN\n[note]\nSECRET\n[N.B.]\nSECRET\n[JavaScript]\nsay('SECRET')\n[continue]\nSHOWN\n--\nSECRET",
  },
};
for (const [format, passages] of Object.entries(secrets))
  test(`${format}: hidden words are kept, and not published`, () => {
    const { book, printed, listed } = imported(format, passages);
    assert.deepEqual(printed().match(/SHOWN|SECRET/g), ["SHOWN", "SHOWN"]);
    assert.ok(book.match(/SECRET/g).length >= passages.Hall.match(/SECRET/g).length, book);
    assert.ok(listed.includes("Hall"));
  });

test("the words of a macro that is not translated stay in the text", () => {
  const shown = (format, Hall) => imported(format, { Hall }).printed();
  assert.match(shown("SugarCube", '<<print "You have " + $gold + " coins">>'), /You have\s+coins/);
  assert.match(shown("Harlowe", '(either: "Rain", "Hail")(alert: "Duck!")(go-to: "Won")'), /Duck/);
  assert.match(
    shown("Harlowe", '(either: "Rain", "Hail") (cycling-link: "red", "blue")'),
    /Rain \/ Hail\s+red \/ blue/,
  );
  assert.match(shown("Chapbook", "A note says {mind the gap}."), /mind the gap/);
});

test("a typed number follows its section, or is reported", () => {
  const { book, messages } = imported("Snowman", {
    Hall: "Board ([[turn to 40->40]]), or turn to [[7]], or swim (turn to 12), or see [[room 12->12]].",
    ...{ 7: "Wet.", 12: "Dry.", 40: "Home." },
  });
  assert.match(book, /Board \(turn to \[p40\]\), or turn to \[p7\],/);
  assert.deepEqual(messages, ['"Hall" has the typed number 12, but the book numbers its sections anew']);
});

test("text stays text in a book with rules", () => {
  const { printed } = imported(
    "SugarCube",
    {
      Hall: `<<set $coins to 2>>\n* a loaf\n\n* a lamp\n\n# first\n\n/* a */::: b\n\n/* c */- d &#123;e&#125; now!/* f */[[Won]]\n\n== /* g */ == h
        [img[torn.png]] <img src="data:image/png;base64,AAAA">`,
    },
    { "torn.png": "no picture" },
  );
  assert.match(printed().replaceAll("\\", ""), /- a loaf\n- a lamp\n[^]*1\. first[^]*::: b[^]*- d {e} now! .*Won/);
});

test("a heading can hold rules", () => {
  const Hall = "!Morning <<set $day to 1>>\n![[Get up|Won][$day to 2]]";
  assert.match(
    imported("SugarCube", { Hall }).book,
    /## Morning *\n\n{set day = 1}\n\n\[Get up\]\(#won\){set day = 2}/,
  );
});

test("includes that multiply, or that include themselves, become links", () => {
  const passages = { Hall: '<<include "Step1">> <<include "Hall">>', Step30: "The end." };
  for (let i = 1; i < 30; i++)
    passages[`Step${i}`] =
      `Question ${i}.${`<<link "Say">><<replace "#q">><<include "Step${i + 1}">><</replace>><</link>>`.repeat(3)}`;
  const { book, messages } = imported("SugarCube", passages);
  assert.ok(book.length < 5 * story("SugarCube", passages).length, `${book.length}`);
  for (let i = 1; i < 30; i++) assert.ok(book.includes(`Question ${i}.`));
  assert.ok(messages.some((message) => message.startsWith('"Hall" includes "Hall"')));
});

test("a published story keeps a passage of more than 10 MB, and tells of its script", () => {
  const folder = new Folder({
    "story.html": `<tw-storydata name="Long" startnode="1" format="Harlowe"><script role="script">start()</script>
      <tw-passagedata pid="1" name="Hall">${"tiresomely ".repeat(1_000_000)}&lt;b&gt;last</tw-passagedata></tw-storydata>`,
  });
  const { diagnostics } = folder.report("import", "story.html");
  assert.match(diagnostics[0].message, /"Story JavaScript" is a script/);
  assert.ok(folder.read("story.md").endsWith("tiresomely **last**\n"));
});

const deep = { Harlowe: ["(if: $a)[", "]"], SugarCube: ["<<if $a>>", "<</if>>"], Chapbook: ["<div hidden>", "</div>"] };
for (const [format, [open, close]] of Object.entries(deep))
  test(`${format}: deep nesting is refused, and what is just within the limit builds`, () => {
    const nested = (depth) => ({ Hall: `${open.repeat(depth)}Deep.${close.repeat(depth)}` });
    const folder = new Folder({ "story.twee": story(format, nested(20_000)) });
    assert.deepEqual(folder.report("import", "story.twee").codes, ["too-large"]);
    assert.match(imported(format, nested(49)).book, /Deep\./);
  });

test("joined changers count as nesting", () => {
  const nested = (depth) => ({
    Hall: `(set: $a to true)${`${"(if: $a)+".repeat(9)}(if: $a)[`.repeat(depth)}Deep.${"]".repeat(depth)}`,
  });
  const folder = new Folder({ "story.twee": story("Harlowe", nested(10)) });
  assert.deepEqual(folder.report("import", "story.twee").codes, ["too-large"]);
  assert.match(imported("Harlowe", nested(8)).printed(), /Deep\./);
});
