// What the page's parts are made with. Text only ever goes in as text.

/**
 * The page's element, as whichever kind its user takes it for.
 * @param {string} selector
 * @returns {any}
 */
export const find = (selector) => document.querySelector(selector);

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
 * Shows a dialog, and gives the value of the button that closes it.
 * @param {HTMLDialogElement} dialog
 * @returns {Promise<string>}
 */
export function ask(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}

/**
 * Says something, and offers what can be done about it.
 * @param {string} words
 * @param {{ title: string, run: () => void }[]} [actions]
 */
export async function offer(words, actions = []) {
  const menu = find("#menu");
  menu.querySelector("p").textContent = words;
  const buttons = actions.map(({ title }, at) => element("button", { onclick: () => menu.close(`${at}`) }, title));
  menu.querySelector(".rows").replaceChildren(...buttons);
  const chosen = await ask(menu);
  if (chosen) actions[Number(chosen)].run();
}

/** @returns {Promise<File | undefined>} */
export const pickFile = (/** @type {string} */ accept) =>
  new Promise((resolve) => {
    const input = /** @type {HTMLInputElement} */ (element("input", { type: "file", accept }));
    input.onchange = input.oncancel = () => resolve(input.files?.[0]);
    input.click();
  });

/** @param {string} panel its id */
export function showPanel(panel) {
  const chosen = find(`[aria-controls="${panel}"]`);
  for (const tab of chosen.parentElement.children) {
    tab.ariaSelected = String(tab === chosen);
    tab.tabIndex = tab === chosen ? 0 : -1;
    find(`#${tab.getAttribute("aria-controls")}`).hidden = tab !== chosen;
  }
  find(`#${panel}`).dispatchEvent(new Event("shown"));
}

export function setUpTabs() {
  for (const list of document.querySelectorAll("[role=tablist]")) {
    const tabs = /** @type {HTMLElement[]} */ ([...list.children]);
    const show = (/** @type {HTMLElement} */ tab) => showPanel(tab.getAttribute("aria-controls") ?? "");
    for (const [at, tab] of tabs.entries()) {
      tab.onclick = () => show(tab);
      tab.onkeydown = ({ key }) => {
        const step = key === "ArrowRight" ? 1 : key === "ArrowLeft" ? tabs.length - 1 : 0;
        if (!step) return;
        show(tabs[(at + step) % tabs.length]);
        tabs[(at + step) % tabs.length].focus();
      };
    }
    show(tabs[0]);
  }
}

/** @type {(count: number, noun: string) => string} */
export const countOf = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
