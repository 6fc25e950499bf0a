// Merges two texts that have come from one. Changes clash if they touch the same line.
import { presentableDiff } from "@codemirror/merge";
import { ChangeSet } from "@codemirror/state";

/**
 * @typedef {import("@codemirror/state").Text} Text
 * @typedef {{ from: number, to: number, insert: string }} Change
 * @typedef {{ from: number, to: number, mine: string, theirs: string }} Clash
 */

/** @type {(before: string, after: string) => readonly import("@codemirror/merge").Change[]} */
export const differences = (before, after) => presentableDiff(before, after, { scanLimit: 20_000, timeout: 2000 });

/** @type {(before: Text, after: Text) => ChangeSet} */
export function changesBetween(before, after) {
  const changes = differences(before.toString(), after.toString());
  return ChangeSet.of(
    changes.map(({ fromA, toA, fromB, toB }) => ({ from: fromA, to: toA, insert: after.slice(fromB, toB) })),
    before.length,
  );
}

/**
 * What brings their changes into my text. All places are in mine.
 * @param {Text} base
 * @param {Text} mine
 * @param {Text} theirs
 */
export function merge(base, mine, theirs) {
  const sides = [mine, theirs].map((text) => changesBetween(base, text));
  /** @type {{ from: number, to: number, side: number, change: Change }[]} */
  const touched = [];
  for (const [side, changes] of sides.entries())
    changes.iterChanges((from, to, _from, _to, inserted) => {
      const change = { from, to, insert: inserted.toString() };
      touched.push({ from: base.lineAt(from).from, to: base.lineAt(to).to, side, change });
    });
  touched.sort((one, other) => one.from - other.from);

  /** @type {{ changes: Change[], clashes: Clash[] }} */
  const plan = { changes: [], clashes: [] };
  for (let first = 0, end = 0; first < touched.length; first = end) {
    let { from, to } = touched[first];
    for (; end < touched.length && touched[end].from <= to; end++) to = Math.max(to, touched[end].to);
    const group = touched.slice(first, end);
    const [own, other] = sides.map((changes) => ({ from: changes.mapPos(from, -1), to: changes.mapPos(to, 1) }));
    const clash = {
      ...own,
      mine: mine.sliceString(own.from, own.to),
      theirs: theirs.sliceString(other.from, other.to),
    };
    if (group.every(({ side }) => side === 1))
      for (const { change } of group)
        plan.changes.push({ ...change, from: change.from + own.from - from, to: change.to + own.from - from });
    else if (group.some(({ side }) => side === 1) && clash.mine !== clash.theirs) plan.clashes.push(clash);
  }
  return plan;
}
