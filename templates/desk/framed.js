// In the editor's frame, the preview and the map follow its cursor, and tell it where the author has gone.
import { noteJump } from "./hero.js";
import { host, part } from "./parts.js";

/** @typedef {import("./desk.js").Section} Section */

const editor = parent === window ? "" : host.dataset.editor;
const isMap = location.pathname === "/_desk/map.html";
const thisPage = document.documentElement.dataset.page ?? "";
/** Holds the page on which the author last pressed something. */
const pressedKey = "tabook:desk:pressed";
/** @type {{ sections: Section[], here?: Section }} */
let known = { sections: [] };

/** @param {object} message */
const tell = (message) => editor && parent.postMessage(message, editor);

/**
 * Call it with each piece of news.
 * @param {Section[]} sections
 * @param {Section | undefined} here
 * @param {string} version
 */
export function followEditor(sections, here, version) {
  known = { sections, here };
  if (editor && here) makeHero();
  const arrived = pressedKey in sessionStorage && sessionStorage[pressedKey] !== thisPage;
  if (arrived) delete sessionStorage[pressedKey];
  tell({ version, shown: here?.name, chosen: arrived ? here?.name : undefined });
}

/** @param {string} name */
function show(name) {
  if (isMap) return void dispatchEvent(new CustomEvent("tabook-show", { detail: name }));
  const page = known.sections.find((section) => section.name === name)?.page;
  if (!page || known.here?.name === name) return;
  delete sessionStorage[pressedKey];
  sessionStorage["tabook:desk:sent"] = true;
  noteJump(page);
  location.replace(`/${page}`);
}

/** @param {Element} group of talents to choose, or of scores to share points among */
function fillIn(group) {
  const next = () => group.querySelector('input:enabled:not(:checked), [data-key^="more"]:not([aria-disabled="true"])');
  while (group.querySelector(".tally")?.textContent && next()) /** @type {HTMLElement} */ (next()).click();
}

/** The author has asked for a section, so a hero is made on the way, with the first of all that can be picked. */
function makeHero() {
  if (!sessionStorage["tabook:desk:sent"]) return;
  delete sessionStorage["tabook:desk:sent"];
  /** @param {string} selector */
  const control = (selector) => /** @type {HTMLElement | null} */ (document.querySelector(`.hero ${selector}`));
  control('[data-key="roll"]')?.click();
  for (const group of document.querySelectorAll(".hero fieldset")) fillIn(group);
  control('[data-key="set-out"]')?.click();
}

if (editor) {
  part("aside").classList.add("framed");
  document.documentElement.classList.add("framed");
  addEventListener("message", ({ origin, data }) => void (origin === editor && show(data.show)));
  // Only a page that the author has gone to moves the cursor, and not one that a save has reloaded.
  for (const deed of ["click", "submit"])
    addEventListener(
      deed,
      ({ isTrusted }) => void (isTrusted && !isMap && (sessionStorage[pressedKey] = thisPage)),
      true,
    );
  addEventListener("click", (event) => {
    const node = /** @type {Element} */ (event.target).closest?.("main .node");
    const article = node && document.getElementById(`section-${node.id.slice("node-".length)}`);
    if (isMap && article && !article.hidden) tell({ chosen: article.dataset.name });
  });
}
