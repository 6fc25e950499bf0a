// Small Twine stories, and what import makes of them.
import assert from "node:assert/strict";
import { Folder } from "../support/tabook.mjs";

/** As Twee. It starts at "Hall", and has the endings "Won" and "Lost". */
export const story = (format, passages) =>
  `:: StoryData\n{"format": "${format}", "start": "Hall"}\n\n` +
  Object.entries({ Won: "You win.", Lost: "You lose.", ...passages })
    .map(([name, text]) => `:: ${name}\n${text}\n`)
    .join("\n");

/** Imports it, and sees that the book has no error. `listed` names the passages of which import has something to say. */
export function imported(format, passages, files = {}) {
  const folder = new Folder({ "story.twee": story(format, passages), ...files });
  const { diagnostics } = folder.report("import", "story.twee");
  const messages = diagnostics.map((each) => each.message);
  assert.ok(folder.list().includes("story.md"), messages.join("\n"));
  const book = folder.read("story.md");
  const check = folder.run(["check", "story.md"]);
  assert.equal(check.status, 0, `${check.stderr}\n${book}`);
  const listed = [...new Set(messages.map((message) => message.match(/^"([^"]*)"/)?.[1]))].sort();
  return { folder, book, messages, listed, printed: () => folder.build("-f", "markdown", "-o", "-", "story.md") };
}
