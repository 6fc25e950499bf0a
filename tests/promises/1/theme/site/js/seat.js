// The playthrough that this tab is playing. Its history entries hold their own paths, so Back, Forward and reload
// each find theirs; and where another tab has moved the same save on, this one carries on in a copy.
import { book } from "./book.js";
import { checked, listSaves, newId, progressOf, readSave, writeSave } from "./saves.js";
import { readTab, updateTab } from "./tab.js";

/** @typedef {import("./saves.js").Playthrough} Playthrough */

/**
 * A seat is the tab's own name for a playthrough, which lasts even when the save is copied under a new id.
 * @typedef {{ seat: string, play: Playthrough, scroll?: number }} Sitting
 */

/** @returns {Sitting | null} */
export function currentSitting() {
  const { seat, seats } = readTab();
  const play = seat && checked(seats[seat]);
  return seat && play ? { seat, play } : null;
}

/**
 * What this history entry holds: its own path, with all that the reader has guessed and opened since.
 * @returns {Sitting | null}
 */
export function sittingInHistory() {
  const { seat, play: then, scroll } = history.state ?? {};
  const play = checked(then);
  return play && { seat, scroll, play: { ...(checked(readTab().seats[seat]) ?? play), path: play.path } };
}

/**
 * Takes a save up in this tab, as the one last played.
 * @param {Playthrough} play
 * @returns {Sitting}
 */
export function takeUp(play) {
  const { seats } = readTab();
  const seat = Object.keys(seats).find((each) => seats[each]?.id === play.id) ?? newId();
  updateTab({ seats: { ...seats, [seat]: play } });
  return { seat, play: { ...play, updated: Date.now() } };
}

/**
 * Saves a playthrough and makes it the tab's.
 * @param {Sitting} sitting
 */
export function sit(sitting) {
  const { seats } = readTab();
  const { seat, play } = sitting;
  const seen = checked(seats[seat]) ?? play;
  const saved = readSave(play.id);
  const progress = progressOf(play);
  if (progress !== progressOf(seen)) play.updated = Date.now();
  if (saved && ![progress, progressOf(seen)].includes(progressOf(saved)))
    play.id = listSaves().find((each) => progressOf(each) === progress)?.id ?? newId();
  else if (saved) play.updated = Math.max(play.updated, saved.updated);
  writeSave(play);
  updateTab({ seat, seats: { ...seats, [seat]: play }, coming: undefined });
}

/** The site's own address. Not every host serves a folder, so it is the one that the reader came by. */
export const siteAddress = () => readTab().address ?? book.entry;

/**
 * Puts a state into this history entry, under the site's own address where the browser allows that.
 * @param {object} state
 */
export function remember(state) {
  for (const address of location.protocol === "file:" ? [location.pathname] : [siteAddress(), location.pathname]) {
    try {
      return history.replaceState(state, "", address);
    } catch {
      // a sandbox
    }
  }
}
