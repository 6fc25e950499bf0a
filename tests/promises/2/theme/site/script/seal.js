// Opens what is sealed: AES-256-GCM, under keys that come from answers. formats/site/seal.cpp is its twin.
import { book } from "./book.js";
import { fromBase64, toBase64Url, toBytes, toText } from "./bytes.js";
import { sha256 } from "./sha256.js";

/** Browsers have Web Crypto only on secure pages. */
export const canUnseal = () => Boolean(crypto.subtle);

/**
 * @param {Uint8Array<ArrayBuffer>} key
 * @param {KeyUsage} usage
 */
export const aesKey = (key, usage) => crypto.subtle.importKey("raw", key, "AES-GCM", false, [usage]);

/**
 * Throws if the key is wrong or the bytes are damaged.
 * @param {Uint8Array<ArrayBuffer>} key
 * @param {Uint8Array<ArrayBuffer>} bytes the nonce, then the text and its tag
 */
export async function decrypt(key, bytes) {
  return toText(
    await crypto.subtle.decrypt(
      { name: "AES-GCM", iv: bytes.slice(0, 12) },
      await aesKey(key, "decrypt"),
      bytes.slice(12),
    ),
  );
}

/**
 * The hash that names an answer's file, and the key that opens it. This is slow on purpose.
 * @param {string} answer
 * @param {string} salt
 */
export async function deriveDoor(answer, salt) {
  const password = await crypto.subtle.importKey("raw", toBytes(answer), "PBKDF2", false, ["deriveBits"]);
  const method = { name: "PBKDF2", hash: "SHA-256", salt: toBytes(salt), iterations: Number(book.rounds) };
  const secret = new Uint8Array(await crypto.subtle.deriveBits(method, password, 256));
  /** @param {string} purpose */
  const hashFor = (purpose) => sha256(Uint8Array.from([...toBytes(purpose), ...secret]));
  return { hash: hashFor("name"), key: toBase64Url(hashFor("key")) };
}

/**
 * Puts a sealed page's text in its place, and says whether the key opened it.
 * @param {Document} page
 * @param {string} key
 */
export async function unseal(page, key) {
  const main = /** @type {HTMLElement} */ (page.querySelector("main"));
  try {
    const text = await decrypt(fromBase64(key), fromBase64(page.getElementById("sealed")?.dataset.text ?? ""));
    const end = text.indexOf("\n");
    page.documentElement.dataset.kind = text.slice(0, end);
    main.replaceChildren(page.createRange().createContextualFragment(text.slice(end + 1)));
  } catch {
    return false;
  }
  // Browsers refuse to open a data: address as a page.
  for (const link of page === document ? main.querySelectorAll("a") : []) {
    const [, type, data] = link.href.match(/^data:([^;]*);base64,(.*)/) ?? [];
    if (data) link.href = URL.createObjectURL(new Blob([fromBase64(data)], { type }));
  }
  return true;
}
