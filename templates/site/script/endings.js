// Keeps an ending found when a new edition renames it. It knows no browser.

/**
 * An ending that has gone is taken for the one that has come in its place, if any has.
 * @param {import("./saves.js").Saves} saves
 * @param {string[]} present the marks of this edition's endings, in the order of the source
 */
export function followRenamedEndings(saves, present) {
  const listKey = `tabook:${saves.book}:endings`;
  const found = Object.entries(saves.endings()).filter(([, mark]) => mark !== "1");
  const listed = saves.get(listKey);
  if (found.length === 0 || listed === present.join(" ")) return;
  // The second release kept no list, and an exported file has none.
  const before = listed?.split(" ") ?? found.map(([, mark]) => mark);
  const gone = before.filter((mark) => !present.includes(mark));
  const come = present.filter((mark) => !before.includes(mark));
  for (const [page, mark] of found) if (come[gone.indexOf(mark)]) saves.addEnding(page, come[gone.indexOf(mark)]);
  saves.set(listKey, present.join(" "));
}
