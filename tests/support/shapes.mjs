// Books whose maps are hard to draw. Each shape gives the sections that a section leads to.
import { seeded } from "./books.mjs";

export const shapes = {
  "a long story": (at) => (at % 3 ? [at + 1] : [at + 1, at + 2]),
  "a shared death": (at, count) => [at + 1, count - 1],
  "a hub": (at, count) => (at === 0 ? Array.from({ length: count - 1 }, (_, to) => to + 1) : [0]),
  "an open world": (at) => [at + 1, at - 1, at + 20, at - 20],
  "random links": (at, count, below) => [at + 1, below(count), below(count)],
  "a tree": (at) => [2 * at + 1, 2 * at + 2],
  "dense layers": (at) => Array.from({ length: 8 }, (_, i) => at - (at % 8) + 8 + i),
  "no links": () => [],
};

export function bookOfShape(shape, count) {
  const below = seeded(1);
  const links = (at) => shapes[shape](at, count, below).filter((to) => to >= 0 && to < count && to !== at);
  return Array.from(
    { length: count },
    (_, at) =>
      `# s${at}\n\n${links(at)
        .map((to) => `[s${to}]`)
        .join(" or ")}\n\n`,
  ).join("");
}
