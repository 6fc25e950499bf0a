// What this tab knows. It travels from page to page as a ticket in the address, which each page then puts into its own
// history entry. So Back, reload and a link opened in a new tab each find their place, with or without storage.
import { book } from "./book.js";
import { setBookmark } from "./bookmark.js";
import { pack, unpack } from "./bytes.js";
import { notify } from "./page.js";
import { partsOf } from "./places.js";
import { Saves } from "./saves.js";

/**
 * @typedef {object} Luggage
 * @property {Record<string, string>} carried what storage could not take
 * @property {string[]} told the notices that are given once
 * @property {boolean} travelled the tab has come from another page, and was not only reloaded
 * @property {string} [address] the site's own, as the reader came by it
 *
 * @typedef {object} Extras
 * @property {number} [scroll]
 * @property {string} [notice] for the page to show
 * @property {import("./places.js").Place & { anchor?: string }} [aside] a page that is no step: the entry page, or matter
 * @property {boolean} [refreshed] the entry page has just been fetched anew
 *
 * @typedef {import("./arrival.js").Ticket & Extras} Ticket
 */

export const onDisk = location.protocol === "file:";
export const thisPage = document.documentElement.dataset.page ?? "";
export const given = partsOf(location.hash);

const lastKey = `tabook:${book.mark}:last`;
const leftKey = `tabook:${book.mark}:left`;
const sharedKey = `tabook:${book.mark}:shared`;

/**
 * Even looking at a storage may throw.
 * @template T
 * @param {() => T} action
 */
function ifAllowed(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

/** @type {(Ticket & { luggage?: Partial<Luggage> }) | undefined} */
const held = unpack(given.ticket) ?? (history.state?.intent ? history.state : undefined);
/** How the reader came here; nothing if by an address alone. */
export const ticket = held?.intent ? held : undefined;
/** Where this tab last stood, for a page that is reached with no ticket. */
export const lastSeat = () => unpack(ifAllowed(() => sessionStorage.getItem(lastKey)) ?? "");

/** @type {Luggage} */
export const luggage = {
  carried: Object.fromEntries(Object.entries(held?.luggage?.carried ?? {}).map(([key, value]) => [key, String(value)])),
  told: Object.values(held?.luggage?.told ?? {}),
  travelled: Boolean(given.ticket || held?.luggage?.travelled),
  address: /^(\.\/|[\w.-]+)$/.test(held?.luggage?.address ?? "") ? held?.luggage?.address : undefined,
};

/** @param {string} key */
export function tellOnce(key) {
  if (luggage.told.includes(key)) return;
  luggage.told.push(key);
  notify(key);
}

// Firefox gives each file on a disk a storage of its own. A page that sees what another has left there knows better.
const storage = ifAllowed(() => localStorage);
const left = storage?.getItem(leftKey);
if (left && left !== thisPage) ifAllowed(() => storage?.setItem(sharedKey, "1"));
const unproven = () => onDisk && !storage?.getItem(sharedKey);
const alone = unproven() && Boolean(left || luggage.travelled);

/** Why saves last only as long as the tab, if they do. */
export const storageTrouble = !storage ? "cannot-save" : alone ? "cannot-keep" : "";
export const saves = new Saves(book.mark, storageTrouble ? null : storage, luggage.carried, tellOnce);
// What a page before this one had to carry may fit now, or be here already.
if (!storageTrouble)
  for (const [key, value] of Object.entries(luggage.carried))
    if (storage?.getItem(key) === value) delete luggage.carried[key];

/** @type {{ seat: import("./arrival.js").Seat | null, aside?: Ticket["aside"] }} */
export const tab = { seat: null };

/**
 * A ticket from this tab's seat.
 * @param {Ticket} [change]
 * @returns {Ticket}
 */
export const fromHere = (change) => ({ intent: "view", play: tab.seat?.play.id, step: tab.seat?.step, ...change });

/**
 * A ticket as it stands in an address.
 * @param {Ticket} next
 */
export function issue(next) {
  const carried = { ...luggage.carried };
  if (unproven()) {
    if (!left) ifAllowed(() => storage?.setItem(leftKey, thisPage));
    const others = ["written", "draft:"].map((kind) => `tabook:${book.mark}:${kind}`);
    for (const prefix of [saves.playKey, saves.endingKey, ...others, "tabook:looks"])
      for (const rest of saves.keysAfter(prefix)) carried[prefix + rest] = saves.get(prefix + rest) ?? "";
  }
  return pack({ ...next, luggage: { ...luggage, carried } });
}

/** Not every host serves a folder, or keeps `.html`. */
export const siteAddress = () => luggage.address ?? book.entry;

/** Puts the tab's place into this history entry, under the site's own address where the browser allows that. */
export function remember(scroll = 0) {
  const state = { ...fromHere(), aside: tab.aside, scroll, luggage };
  ifAllowed(() => tab.seat && sessionStorage.setItem(lastKey, pack(fromHere())));
  // A reader who was set back for want of a page keeps their place, as the host may soon have it.
  if (ticket?.notice !== "page-gone" && (tab.seat || tab.aside?.page === book.entry)) setBookmark(tab.seat);
  for (const address of [onDisk ? location.pathname : siteAddress(), location.pathname, undefined])
    if (ifAllowed(() => (history.replaceState(state, "", address), true))) return;
}

/**
 * Saves a change to the playthrough in hand.
 * @param {(play: import("./playthrough.js").Playthrough, step: string) => import("./playthrough.js").Playthrough} change
 */
export function update(change) {
  if (!tab.seat) return;
  const { play, step } = tab.seat;
  tab.seat.play = saves.write(change(saves.read(play.id) ?? play, step));
  remember(history.state?.scroll);
}
