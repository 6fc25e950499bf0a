// A link to one section. Its fragment is scrambled only so that nobody reads a page's name by accident:
// the key is no secret. Fragments that were once handed out must open for ever.
import { fromBase64, toBase64Url, toBytes, toText } from "./bytes.js";
import { addressOf, isPageName, placeAt } from "./names.js";
import { peek } from "./peek.js";
import { aesKey, canUnseal, decrypt } from "./seal.js";
import { siteAddress, takeUp } from "./seat.js";
import { sha256 } from "./sha256.js";
import { playthroughAt, resume } from "./travel.js";

const linkKey = sha256(toBytes("tabook permalink"));

/** @param {import("./names.js").Place} place */
export async function permalinkTo(place) {
  const text = toBytes(addressOf(place));
  const base = new URL(siteAddress(), location.href);
  if (!canUnseal()) return `${base}#p${toBase64Url(text)}`;
  const iv = sha256(text).slice(0, 12);
  const scrambled = await crypto.subtle.encrypt({ name: "AES-GCM", iv }, await aesKey(linkKey, "encrypt"), text);
  return `${base}#a${toBase64Url(Uint8Array.from([...iv, ...new Uint8Array(scrambled)]))}`;
}

/** @param {string} fragment */
async function unscramble(fragment) {
  const bytes = fromBase64(fragment.slice(1));
  return fragment[0] === "a" ? decrypt(linkKey, bytes) : fragment[0] === "p" ? toText(bytes) : "";
}

/**
 * Goes where a fragment leads, or returns the phrase that says why not.
 * @param {string} fragment
 */
export async function openPermalink(fragment) {
  const place = placeAt(await unscramble(fragment).catch(() => ""));
  if (!canUnseal() && (place.key || /^a[\w-]{50,}$/.test(fragment))) return "insecure";
  if (!isPageName(place.page)) return "bad-link";
  const found = await peek(place).catch(() => undefined);
  if (!found || "reply" in found) return found === undefined ? "offline" : "old-link";
  await resume(takeUp(playthroughAt(found)), true);
  return "";
}
