// An imported story's site shows the words and choices that SugarCube 2.37, Harlowe 3.3 and Chapbook 2.3 show.
import assert from "node:assert/strict";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { Reader, newContext } from "../support/reader.mjs";
import { imported } from "./twine-stories.mjs";

/** Runs in the page: the story's words in capitals, and the labels of the open choices and offers. */
function look(codewords) {
  const main = document.querySelector("main article.chapter");
  if (!main || !history.state || document.querySelector(".awaiting")) return null;
  const controls = [...document.querySelectorAll("main a.choice[href]:not(.closed), main button:enabled")];
  const open = controls.filter(
    (each) => each.checkVisibility() && !each.closest(".the-end") && each.ariaDisabled !== "true",
  );
  const labels = open.map((each) => each.textContent.match(/\b[a-z]+\d\b/)?.[0] ?? "on");
  window.press = (label) => open[labels.indexOf(label)].click();
  const words = main.innerText.match(/\b[A-Z]{3,}\b/g) ?? [];
  return `${words.filter((word) => !codewords.split(" ").includes(word)).join(" ")} | ${[...new Set(labels)].sort().join(" ")}`.trim();
}

/** A walk has what is seen, as `look` gives it, then the label that is taken, then what is seen, and so on. */
const cases = {
  "SugarCube: a link stays open when its condition changes after it": {
    StoryInit: "<<set $met to false>>",
    Hall: "<<if not $met>>MONK [[greet1|Yard]]<<set $met to true>><</if>> [[leave1|Yard]]",
    Yard: "YARD [[back1|Hall]]",
    walk: ["MONK | greet1 leave1", "greet1", "YARD | back1", "back1", "| leave1"],
  },
  "SugarCube: what follows a link or a goto happens first": {
    Hall: "[[in1|Porch]] <<set $bell to true>>",
    Porch: 'PORCH <<if $bell>><<goto "Yard">><</if>><<set $key to true>><<if not $bell>>[[no1|Lost]]<</if>>',
    Yard: "<<if $bell and $key>>BOTH<</if>> [[end1|Won]]",
    walk: ["| in1", "in1", "PORCH | on", "on", "BOTH | end1"],
  },
  "SugarCube: a link without a target can be clicked again, and changes nothing that is shown": {
    StoryInit: "<<set $gold to 0>>",
    Hall: '<<if $gold is 0>>POOR<</if>> <<link "dig1">><<set $gold++>>UNSEEN<</link>> [[go1|Yard]]',
    Yard: "<<if $gold is 2>>TWO<<else>>OTHER<</if>> [[end1|Won]]",
    walk: ["POOR | dig1 go1", "dig1", "POOR | dig1 go1", "dig1", "POOR | dig1 go1", "go1", "TWO | end1"],
  },
  "SugarCube: actions and choices are taken once": {
    Hall: "<<actions [[well1|Yard]] [[gate1|Won]]>> <<choice [[left1|Yard]]>> <<choice [[right1|Yard]]>>",
    Yard: "[[back1|Hall]]",
    walk: [
      "| gate1 left1 right1 well1",
      "well1",
      "| back1",
      "back1",
      "| gate1 left1 right1",
      "left1",
      "| back1",
      "back1",
      "| gate1",
    ],
  },
  "SugarCube: a switch runs one case, and scores fall below 0": {
    StoryInit: "<<set $door to 2, $mood to 0, $shift to -2, $debt to 0>>",
    Hall: `<<set $mood += $shift>><<set $debt -= 5000>>
      <<switch $door>><<case 1>>RATS<<set $mood to 9>><<case 2 3>>DUST<<default>>NOTHING<</switch>>
      <<if $mood is -2 and $debt is -5000>>SULKY<</if>> [[end1|Won]]`,
    walk: ["DUST SULKY | end1"],
  },
  "SugarCube: visits count the one in hand": {
    Hall: `<<if hasVisited("Hall")>>BEEN<</if>> <<if visited() is 2>>SECOND<</if>> <<if visited("Yard") gt 1>>OFTEN<</if>>
      [[out1|Yard]]`,
    Yard: '<<return "back1">>',
    walk: [
      "BEEN | out1",
      "out1",
      "| back1",
      "back1",
      "BEEN SECOND | out1",
      "out1",
      "| back1",
      "back1",
      "BEEN OFTEN | out1",
    ],
  },
  "SugarCube: a link's body may decide where it leads": {
    Hall: '<<set $gold to 3>><<link "buy1">><<if $gold gte 3>><<goto "Yard">><<set $gold -= 3>><<else>><<goto "Lost">><</if>><</link>>',
    Yard: "<<if $gold is 0>>SPENT<</if>> $UNSET stays. [[end1|Won]]",
    walk: ["| buy1", "buy1", "| on", "on", "SPENT UNSET | end1"],
  },
  "SugarCube: an ending has its conditions too, and first visits give first values": {
    Hall: "<<if visited() is 1>><<set $gold to 2>><</if>> [[in1|Yard]]",
    Yard: '<<if $gold is 2>>TWO<<else>>OTHER<</if>> <<linkreplace "look1">>MORE<</linkreplace>>',
    walk: ["| in1", "in1", "TWO | look1", "look1", "TWO MORE |"],
  },
  "Harlowe: and and or are taken from left to right, and a named hook has its condition": {
    "Setup 10 [startup]": "(set: $b to false)",
    "setup 9 [startup]": "(set: $a to true, $b to true)",
    Hall: "(if: $a or $b and $b)[ONE](else:)[TWO] (if: $b)|door>[ [[open1->Won]] ] $a[THREE] then (else:)[FOUR] [[end1->Lost]]",
    walk: ["TWO THREE | end1"],
  },
  "Harlowe: a link that takes a thing is an offer, and shows its text when it is taken": {
    "Setup [startup]": "(set: $oar to false)",
    Hall: '(unless: $oar)[SHED (link: "take1")[(set: $oar to true)YOURS]] [[out1->Yard]]',
    Yard: "(if: $oar)[[[row1->Won]]](else:)[[[back1->Hall]]]",
    walk: [
      "SHED | out1 take1",
      "out1",
      "| back1",
      "back1",
      "SHED | out1 take1",
      "take1",
      "SHED YOURS | out1",
      "out1",
      "| row1",
    ],
  },
  "Harlowe: nothing runs after a go-to, and only (history:) leaves out the passage in hand": {
    Hall: '(set: $gone to false)(if: (visited: "Hall"))[SEEN](if: (history:) contains "Hall")[AGAIN] [[in1->Porch]]',
    Porch: 'UNSEEN (go-to: "Yard")(set: $gone to true)',
    Yard: "(if: $gone)[LATE](else:)[EARLY] [[back1->Hall]]",
    said: ['"Porch" has text that Twine never shows, as it goes on at once'],
    walk: ["SEEN | in1", "in1", "| on", "on", "EARLY | back1", "back1", "SEEN AGAIN | in1"],
  },
  "Chapbook: an else answers the last condition, and a reveal link runs its passage": {
    Hall: "key: true\noar: false\n--\n[if key]\nOPEN\n[continue]\nWIND\n[else]\nLOCKED\n[ifnever key]\nNEVER\n[continue]\n[[in1->Shed]]",
    Shed: "{reveal link: 'take1', passage: 'Oar'} [[out1->Yard]]",
    Oar: "oar: true\n--\nYOURS",
    Yard: "[if oar]\n[[row1->Won]]\n[else]\n[[back1->Shed]]",
    walk: ["OPEN WIND | in1", "in1", "| out1 take1", "take1", "YOURS | out1", "out1", "| row1"],
  },
};

for (const [title, { walk, said = [], ...passages }] of Object.entries(cases))
  test(title, async (t) => {
    const { folder, book, messages } = imported(title.split(":")[0], passages);
    assert.deepEqual(messages, said);
    folder.build("-o", "site", "story.md");
    const codewords =
      book
        .match(/codewords: (.*)/)?.[1]
        .toUpperCase()
        .replace(/[^A-Z]/g, " ") ?? "";
    const { page } = await Reader.open(await newContext(t), pathToFileURL(folder.at("site/index.html")).href);
    await page.getByRole("link", { name: "Begin" }).first().click();
    for (let step = 0; step < walk.length; step += 2) {
      await page.waitForFunction(`(${look})("${codewords}") === ${JSON.stringify(walk[step])}`).catch(() => {});
      assert.equal(await page.evaluate(look, codewords), walk[step], `step ${step / 2} of\n${book}`);
      if (walk[step + 1]) await page.evaluate((label) => window.press(label), walk[step + 1]);
    }
  });
