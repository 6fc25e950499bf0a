// Where the reader last was, for the next visit. Unlike a playthrough's `at`, it also follows Back.
import { book } from "./book.js";
import { stepOf } from "./playthrough.js";

const bookmarkKey = `tabook:${book.mark}:bookmark`;

/** @param {import("./arrival.js").Seat | null} seat none for a reader who has gone back out of the story */
export function setBookmark(seat) {
  try {
    if (!seat) return localStorage.removeItem(bookmarkKey);
    const time = Math.max(Date.now(), seat.play.updated);
    localStorage.setItem(bookmarkKey, JSON.stringify({ play: seat.play.id, step: seat.step, time }));
  } catch {
    // the playthrough's own place serves
  }
}

/**
 * The bookmark's seat, unless something has been played since; or else the place of the latest playthrough.
 * @param {import("./playthrough.js").Playthrough[]} plays the most recent first
 * @returns {import("./arrival.js").Seat | undefined}
 */
export function latestSeat(plays) {
  try {
    const { play: id, step, time } = JSON.parse(localStorage.getItem(bookmarkKey) ?? "");
    const play = plays.find((each) => each.id === id);
    if (play && stepOf(play, step) && time >= plays[0].updated) return { play, step };
  } catch {
    // there is none
  }
  return plays[0] && { play: plays[0], step: plays[0].at };
}
