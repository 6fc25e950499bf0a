// Bytes and text.

/** @param {string} text */
export const toBytes = (text) => new TextEncoder().encode(text);

/** @param {ArrayBuffer | Uint8Array} bytes */
export const toText = (bytes) => new TextDecoder().decode(bytes);

/** @param {Uint8Array} bytes */
export const toBase64Url = (bytes) =>
  btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")).replace(
    /[+/=]/g,
    (c) => ({ "+": "-", "/": "_" })[c] ?? "",
  );

/** @param {string} text in either alphabet */
export function fromBase64(text) {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/** @param {unknown} value */
export const pack = (value) => toBase64Url(toBytes(JSON.stringify(value)));

/**
 * What `pack` was given; nothing if the text is damaged.
 * @param {string | undefined} text
 */
export function unpack(text) {
  try {
    return JSON.parse(toText(fromBase64(text ?? "")));
  } catch {
    return undefined;
  }
}
