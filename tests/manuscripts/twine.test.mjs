// A story with variables has the same odds after its import as it had in Twine.
import assert from "node:assert/strict";
import test from "node:test";
import { Folder } from "../support/tabook.mjs";
import { imported, story } from "./twine-stories.mjs";

/** In each, the door opens for one who has been for the key, and then to two throws of three. */
const stories = {
  SugarCube: {
    StoryInit: "<<set $gold to 2>><<set $key to false>>",
    Hall: '<<include "Walls">>\n<<if not visited("Shop")>>[[Buy|Shop][$gold -= 2]]<</if>>\n[[Door]]',
    Walls: "The walls drip.",
    Shop: '<<if $gold is 0>><<set $key to true>>A key.<</if>>\n<<link "Leave">><<goto "Hall">><</link>>',
    Door: "<<if $key>><<set $die to random(1, 3)>><<if $die gt 1>>[[Won]]<<else>>[[Lost]]<</if>><<else>>[[Lost]]<</if>>",
  },
  Harlowe: {
    "Setup [startup]": "(set: $gold to 2)(set: $key to false)",
    Hall: '(display: "Walls")\n(if: $gold >= 2)[[[Buy->Shop]]]\n[[Door]]',
    Walls: "The walls drip.",
    Shop: '(set: $gold to it - 2)(set: $key to true)A key.\n(link: "Leave")[(go-to: "Hall")]',
    Door: '(if: $key)[(go-to: (either: "Won", "Won", "Lost"))](else:)[[[Lost]]]',
  },
  Chapbook: {
    Hall: "key (passage.visits === 1): false\n--\n{embed passage: 'Walls'}\n\n[unless key]\n[[Buy->Shop]]\n\n[continue]\n[[Door]]",
    Walls: "The walls drip.",
    Shop: "key: true\n--\nA key. [[Leave->Hall]]",
    Door: "die: random.d6\n--\n[if key && die > 2]\n[[Won]]\n\n[else]\n[[Lost]]",
  },
};

for (const [format, passages] of Object.entries(stories))
  test(`${format}: variables, conditions, included passages and chance become rules`, () => {
    const folder = new Folder({ "story.twee": story(format, passages) });
    // Chapbook's own die is not quite fair, and import says so.
    assert.deepEqual(folder.report("import", "story.twee").codes, format === "Chapbook" ? ["import-doubt"] : []);
    assert.match(folder.read("story.md"), /# hall\n[^#]*The walls drip/);
    assert.match(folder.build("solve", "story.md"), /No section is marked {.victory}, so each of 2 endings counts/);
    folder.write(
      "story.md",
      folder.read("story.md").replace("# won", "$& {.victory}").replace("# lost", "$& {.death}"),
    );
    assert.deepEqual(folder.report("-f", "all", "story.md").codes, []);
    const { chance } = JSON.parse(folder.build("solve", "-f", "json", "story.md"));
    assert.ok(Math.abs(chance - 2 / 3) < 1e-6, `${chance}\n${folder.read("story.md")}`);
  });

test("a die that a switch asks is thrown once", () => {
  const Hall =
    '<<switch random(1, 4)>><<case 1 3>><<goto "Won">><<case 2>><<goto "Won">><<default>><<goto "Lost">><</switch>>';
  const { folder, book, listed } = imported("SugarCube", { Hall });
  assert.deepEqual(listed, []);
  folder.write("story.md", book.replace("# won", "$& {.victory}").replace("# lost", "$& {.death}"));
  assert.ok(Math.abs(JSON.parse(folder.build("solve", "-f", "json", "story.md")).chance - 3 / 4) < 1e-6, book);
});

test("what has no rule stays as a comment and is listed, with its prose and links", () => {
  const folder = new Folder({
    "story.twee": story("SugarCube", {
      Hall: '<<set $name to prompt("Who?")>><<if $name.length gt 3>>Long. [[Won]]<<else>>Short. [[Lost]]<</if>>',
    }),
  });
  assert.deepEqual(folder.report("import", "story.twee").codes, ["import-macro"]);
  assert.match(folder.read("story.md"), /<!--.*prompt\("Who\?"\)[^]*Long\..*#won[^]*Short\..*#lost/);
});
