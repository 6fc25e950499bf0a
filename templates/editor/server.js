// Talks to `tabook edit`. The page's own address holds the token.

/** An answer other than success. The status is 0 if there was none. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }

  /** A tabook that was started anew has another token. */
  get isGone() {
    return this.status === 0 || this.status === 403;
  }
}

/** @type {(path: string, parameters?: Record<string, string>) => string} */
export const addressOf = (path, parameters = {}) => `${path}?${new URLSearchParams(parameters)}`;

/**
 * @param {string} address
 * @param {RequestInit} [options]
 */
export async function request(address, options) {
  const gone = "tabook has stopped. Start `tabook edit` again, and open this book in the page that it gives.";
  const response = await fetch(address, options).catch(() => Promise.reject(new Refusal(0, gone)));
  if (response.ok) return response;
  const text = response.status === 403 ? gone : await response.text();
  throw new Refusal(response.status, text.startsWith("{") ? JSON.parse(text).error : text);
}

/** @type {(path: string, parameters?: Record<string, string>) => Promise<any>} */
export const get = async (path, parameters) => (await request(addressOf(path, parameters))).json();

/** @type {(path: string, parameters?: Record<string, string>, body?: string | Blob) => Promise<any>} */
export const post = async (path, parameters, body = "") =>
  (await request(addressOf(path, parameters), { method: "POST", body })).json();

/**
 * Lets the tabs that a stopped tabook has left take the address of the one that has the same book now.
 * @param {string} book its path
 */
export function shareAddress(book) {
  const channel = new BroadcastChannel(`tabook ${book}`);
  channel.onmessage = ({ data }) => history.replaceState(null, "", data);
  channel.postMessage(location.pathname);
}
