// Ways through the sample, as a reader would note them down.
import fs from "node:fs";
import { sample } from "./tabook.mjs";

const toTheHouse = "staithe garrick boat shoal island kitchen stair lens log";
const toThePit = `${toTheHouse} house bedroom chest letter search chapel tib ice-house pit`;
const toTheWall = `${toThePit} tackle orrin man-first fireside wall niche`;
const toTheSergeant = `${toTheWall} seventh back in-line morning question`;

/** The sections on a way to each ending, by the ending's title. */
const ways = {
  "Not Relieved": "staithe inn wade sands drowned",
  "By the Book": `${toTheHouse} low-light watch wreck by-the-book`,
  "Sixteen for One": `${toTheHouse} house bedroom chest letter search alone tar dark-night`,
  Leeks: `${toTheWall} warn leeks`.replace("chapel tib", "scullery knocks"),
  "The Letter G": `${toTheSergeant} taken wrong-man`,
  "The Last Lantern": `${toTheSergeant} gloves last-lantern`,
};

const sections = new Map(
  fs
    .readFileSync(sample, "utf8")
    .split(/^# /m)
    .map((text) => [text.match(/^.*\{#([\w-]+)/)?.[1] ?? text.split("\n")[0], text.replace(/\s+/g, " "), text])
    .map(([name, prose, source]) => [name, { prose, source }]),
);

/** What a reader does to get from one section to the next: give one of `answers`, or take the `choice`th choice. */
function step(from, to) {
  const { prose, source } = sections.get(from);
  const answers = source.match(new RegExp(`^(.*) -> ${to}$`, "m"))?.[1].split(" | ");
  if (answers) return { answers };
  const targets = [...prose.matchAll(/(?<=\]\(#)[\w-]+|(?<=\[|->|\|)[\w-]+(?=\](?![[(]))/g)].flat();
  const choice = targets.filter((name) => sections.has(name)).indexOf(to);
  if (choice < 0) throw new Error(`the sample has no way from ${from} to ${to}`);
  return { choice };
}

export const playthroughs = Object.entries(ways).map(([ending, way]) => {
  const names = way.split(" ");
  return { ending, steps: names.slice(1).map((to, at) => step(names[at], to)) };
});
