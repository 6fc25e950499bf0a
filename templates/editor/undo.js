// Undoing by key. It reaches back as far as the last command that changed the text.
import { history, historyKeymap } from "@codemirror/commands";
import { Compartment } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import { offer } from "./dom.js";

const kept = new Compartment();
const atEnd = "This key undoes what you have typed, and nothing of that is left. “Versions” has your earlier text.";

export const undoing = [
  kept.of(history()),
  keymap.of([...historyKeymap, { key: "Mod-z", run: () => Boolean(offer(atEnd)) }]),
];

/**
 * A command changes the lock too, so the key cannot undo it; and it must not take back some earlier words instead.
 * @param {import("./file.js").BookFile} file
 */
export function forgetUndoing(file) {
  for (const extension of [[], history()]) file.dispatch({ effects: kept.reconfigure(extension) });
}
