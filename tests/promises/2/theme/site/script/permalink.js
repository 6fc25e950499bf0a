// A link to one section. Its fragment is scrambled only so that nobody reads a page's name by accident:
// the key is no secret. Fragments that were once handed out must open for ever.
import { fromBase64, pack, toBase64Url, toBytes, toText, unpack } from "./bytes.js";
import { explainMiss, peek } from "./peek.js";
import { addressOf, isPageName, partsOf } from "./places.js";
import { aesKey, canUnseal, decrypt } from "./seal.js";
import { sha256 } from "./sha256.js";
import { siteAddress, thisPage } from "./tab.js";
import { go, journey } from "./travel.js";

const linkKey = sha256(toBytes("tabook permalink"));

/** @param {import("./places.js").Place & { sheet?: unknown }} place */
export async function permalinkTo({ page, key, sheet }) {
  const text = toBytes(addressOf({ page, key, sheet: sheet ? pack(sheet) : "" }));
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
 * Goes where a fragment leads. While the host is out of reach, the fragment stays in the address.
 * @param {string} fragment
 * @param {(phrase: string) => void} refuse
 */
export const openPermalink = (fragment, refuse) =>
  journey(async () => {
    const place = partsOf(await unscramble(fragment).catch(() => ""));
    if (!canUnseal() && (place.key || /^a[\w-]{50,}$/.test(fragment))) return () => refuse("insecure");
    if (!isPageName(place.page)) return () => refuse("bad-link");
    const found = await peek(place);
    if (found && !found.reply) return () => go(found, { intent: "open", sheet: unpack(place.sheet) }, true);
    await explainMiss(thisPage);
    return () => refuse("old-link");
  });
