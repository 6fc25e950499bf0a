// What the author's bar is made of.

export const host = /** @type {HTMLElement} */ (document.getElementById("desk"));
/** @param {string} selector */
export const part = (selector) => /** @type {HTMLInputElement} */ (host.shadowRoot?.querySelector(selector));

/**
 * @param {string} tag
 * @param {object} properties
 * @param {...(Node | string)} children
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * A panel that stays as the author left it, from page to page.
 * @param {string} className
 * @param {string} heading
 * @param {boolean} open at first
 * @param {Node} content
 */
export function panel(className, heading, open, content) {
  const key = `tabook:desk:${className}`;
  const shown = (sessionStorage[key] ?? String(open)) === "true";
  const summary = element("summary", {}, heading);
  const made = element("details", { className, open: shown }, summary, content);
  summary.onclick = () => void (sessionStorage[key] = !made.hasAttribute("open"));
  return made;
}
