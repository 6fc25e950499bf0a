// The forms on the title page and in other matter, which are the reader's sheet too. What is written there waits until
// they come to a section.
import { book } from "../book.js";
import { remember, saves, tab } from "../tab.js";
import { game } from "./data.js";
import { formView } from "./forms.js";
import { sheetAt } from "./record.js";
import { sheetFrom } from "./sheet.js";

const writtenKey = `tabook:${book.mark}:written`;

/**
 * What waits for a playthrough. One that has only just begun takes whatever there is.
 * @param {import("../playthrough.js").Playthrough | undefined} play
 */
function writtenFor(play) {
  try {
    const written = JSON.parse(saves.get(writtenKey) ?? "");
    return !play || play.steps.length === 1 || written.play === play.id ? sheetFrom(written).writing : {};
  } catch {
    return {};
  }
}

/**
 * The fields and their texts, which then wait no longer.
 * @param {import("../playthrough.js").Playthrough | undefined} play
 */
export function takeWrittenInMatter(play) {
  const fields = Object.entries(writtenFor(play));
  if (fields.length > 0) saves.set(writtenKey, "");
  return fields;
}

export function showFormsOfMatter() {
  const play = tab.seat?.play ?? saves.list().shift();
  const sheet = play ? sheetAt(play, tab.seat?.step ?? play.at) : sheetFrom(undefined);
  Object.assign(sheet.writing, writtenFor(play));
  /** @type {(kind: string, field: string, text: string) => void} */
  const move = (_, field, text) => {
    saves.set(writtenKey, JSON.stringify({ play: play?.id, writing: { ...writtenFor(play), [field]: text } }));
    remember(history.state?.scroll); // with what a storage could not take
  };
  const forms = new Map(Object.entries(game.forms).filter(([, rows]) => rows.length > 0));
  const unspaced = (/** @type {string} */ text) => text.replace(/\s/g, "");
  for (const place of document.querySelectorAll("main .sheet")) {
    // The script has the forms of all the matter, and a page has only some.
    const text = unspaced(place.textContent ?? "");
    const form = [...forms].find(([, rows]) =>
      rows.every((row) => row.slice(1).every((cell) => text.includes(unspaced(cell)))),
    );
    if (!form) continue;
    forms.delete(form[0]);
    place.replaceChildren(formView(...form, { session: { sheet }, move }));
  }
}
