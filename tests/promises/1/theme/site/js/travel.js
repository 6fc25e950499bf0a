// Takes the reader to a playthrough's place.
import { book } from "./book.js";
import { addressOf, isPageName } from "./names.js";
import { peek } from "./peek.js";
import { listSaves, newPlaythrough, placeOf, progressOf } from "./saves.js";
import { canUnseal } from "./seal.js";
import { takeUp } from "./seat.js";
import { updateTab } from "./tab.js";

/** @typedef {import("./names.js").Place} Place */

/**
 * @param {Place} place
 * @param {boolean} replace whether this history entry was only a way there
 */
export function goTo(place, replace) {
  const address = new URL(addressOf(place), location.href);
  // Going to the address in the bar would only move to its fragment.
  if (address.pathname === location.pathname) address.search = `?${Date.now()}`;
  location[replace ? "replace" : "assign"](address);
}

/**
 * Goes to the latest page of a path that this edition still has, and says so if that is not its last.
 * @param {import("./seat.js").Sitting} sitting
 * @param {boolean} replace
 */
export async function resume(sitting, replace) {
  const path = [...sitting.play.path];
  for (; path.length > 0; path.pop()) {
    const step = path[path.length - 1];
    if (!isPageName(step.page)) continue;
    // What cannot be checked just now is not gone.
    const found = step.key && !canUnseal() ? step : await peek(step).catch(() => step);
    if (!found || "reply" in found) continue;
    path[path.length - 1] = { ...step, ...found };
    break;
  }
  const notice = path.length < sitting.play.path.length ? "page-gone" : undefined;
  const play = { ...sitting.play, path: path.length > 0 ? path : [{ page: book.start, label: "" }] };
  updateTab({ coming: { ...sitting, play }, notice });
  goTo(placeOf(play), replace);
}

/**
 * The reader's own playthrough if one stands at a place, else a new one from there.
 * @param {Place} place
 */
export const playthroughAt = ({ page, key }) =>
  listSaves().find((play) => placeOf(play).page === page) ?? newPlaythrough({ page, key, label: "" });

/** Begins a new playthrough. One that has not left the start is as good as new. */
export function beginAnew() {
  const fresh = newPlaythrough({ page: book.start, label: "" });
  updateTab({ coming: takeUp(listSaves().find((play) => progressOf(play) === progressOf(fresh)) ?? fresh) });
  goTo(placeOf(fresh), false);
}
