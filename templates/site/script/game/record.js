// What a step of a playthrough holds of the game, in its `sheet`. A ticket or a permalink brings a whole sheet, which is
// also what the second release kept. Once its page has opened, a step keeps only what has changed since the step before,
// and the stay there. It knows no browser.
import { advance, amend, pathTo, stepOf } from "../playthrough.js";
import { lastingIn } from "./session.js";
import { changesBetween, sheetFrom, withChanges } from "./sheet.js";

/**
 * @typedef {import("../playthrough.js").Playthrough} Playthrough
 * @typedef {import("./sheet.js").Sheet} Sheet
 */

/**
 * An older theme's script may hand one step's record on to the next, whose own it is not. And a link from another
 * book brings only a hero's code, from which the sheet is still to be made.
 * @param {import("../playthrough.js").Step | undefined} step
 * @returns {any}
 */
function ownRecord(step) {
  const record = /** @type {any} */ (step?.sheet);
  return record && !record.hero && (record.of ?? step?.id) === step?.id ? record : undefined;
}

/**
 * The sheet with which the reader came to a step; none before the hero is made.
 * @param {Playthrough} play
 * @param {string} id
 * @returns {Sheet | undefined}
 */
export function arrivalAt(play, id) {
  const path = pathTo(play, id);
  const records = path.map(ownRecord);
  let last = records.length - 1;
  while (last >= 0 && !records[last]) last--;
  if (last < 0) return undefined;
  // A step that was reached from matter, or by its address, brings no sheet.
  if (last < records.length - 1) {
    const sheet = sheetAt(play, path[last].id);
    return { ...sheet, values: lastingIn(sheet.values), news: [] };
  }
  let first = last;
  while (first > 0 && records[first]?.changes) first--;
  const changes = records.slice(first + 1).map((record) => record.changes);
  return withChanges(records[first], changes);
}

/**
 * @param {Playthrough} play
 * @param {string} id
 */
export const stayAt = (play, id) => ownRecord(stepOf(play, id))?.stay;

/**
 * The sheet as it now is at a step.
 * @param {Playthrough} play
 * @param {string} id
 * @returns {Sheet}
 */
export function sheetAt(play, id) {
  const sheet = withChanges(arrivalAt(play, id), [stayAt(play, id)?.changes]);
  // The second release has what was written among its moves.
  for (const move of stayAt(play, id) ? [] : (stepOf(play, id)?.moves ?? []))
    try {
      const [kind, field, text] = JSON.parse(move);
      if (kind === "write") sheet.writing[field] = String(text);
    } catch {
      // no move
    }
  return sheet;
}

/**
 * The playthrough with a step's stay. Its arrival never changes, as later steps build on it.
 * @param {Playthrough} play
 * @param {string} id
 * @param {Sheet} arrival
 * @param {unknown} stay
 */
export function withStay(play, id, arrival, stay) {
  const parent = stepOf(play, stepOf(play, id)?.parent ?? "");
  const before = parent && ownRecord(parent) && arrivalAt(play, parent.id);
  const held = before ? { changes: changesBetween(before, arrival) } : sheetFrom(arrival);
  return amend(play, id, { sheet: { of: id, ...held, stay } });
}

/**
 * Comes to a step anew, on a branch beside it, so that nothing played there is lost. What the reader has written comes
 * along: the notes as they are, and each field as it was left there, unless it was filled in only later.
 * @param {Playthrough} play
 * @param {string} id
 * @param {string} from the step at which the reader is
 * @param {number} now
 */
export function comeAgain(play, id, from, now) {
  const [step, arrival] = [stepOf(play, id), arrivalAt(play, id)];
  if (!step || !arrival) return { ...play, at: id };
  const [then, latest] = [sheetAt(play, id), sheetAt(play, from)];
  const notes = latest.writing.notes === undefined ? {} : { notes: latest.writing.notes };
  const sheet = { ...arrival, writing: { ...latest.writing, ...then.writing, ...notes } };
  const { page, key, label, number, numbering, ending } = step;
  const way = { parent: step.parent, choice: `again ${play.steps.length}`, sheet };
  return advance(play, way, { page, key, label, number, numbering, ending }, now);
}
