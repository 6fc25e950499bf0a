// The author's bar: it tells of the section in view, shows the book's errors, and follows each save.
import { followEditor } from "./framed.js";
import { noteJump, showSheet } from "./hero.js";
import { element, host, panel, part } from "./parts.js";

/**
 * @typedef {object} Section
 * @property {string} name
 * @property {string} number
 * @property {string} title
 * @property {string} print a hash of its text
 * @property {string} page
 * @property {string} place
 * @property {boolean} start
 * @property {{ name: string }[]} [from]
 * @property {string} [salt]
 * @property {string} [correction]
 * @property {{ answer: string, file: string, leads: string }[]} [doors]
 *
 * @typedef {{ heading: string, text: string }} Finding
 * @typedef {{ sound?: boolean, errors?: Finding, warnings?: Finding }} Findings
 * @typedef {{ token: string, version: string, build: Findings, edition: Findings }} News
 */

/** @param {News} news */
function showFindings({ build, edition }) {
  if (!build.errors?.text) delete sessionStorage["tabook:desk:errors"]; // new errors are never shown closed
  const panels = [];
  for (const kind of /** @type {const} */ (["errors", "warnings"]))
    for (const { [kind]: found, sound } of [build, edition]) {
      const open = kind === "errors" || (!sound && !build.errors?.text);
      if (found?.text) panels.push(panel(kind, found.heading, open, element("pre", {}, found.text)));
    }
  part(".findings").replaceChildren(...panels);
}

/** @param {Section[]} sections */
function setUpJump(sections) {
  const input = part("input");
  const plain = (/** @type {string} */ text) => text.trim().toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");
  input.onfocus = () =>
    part("datalist").replaceChildren(...sections.map(({ name, number }) => new Option(number, name)));
  input.oninput = () => (part("output").textContent = "");
  const jump = () => {
    const wanted = plain(input.value);
    /** @param {(word: string) => boolean} fits */
    const find = (fits) =>
      sections.find(({ number, name, title }) => number === wanted || [name, title].map(plain).some(fits));
    const found =
      find((word) => word === wanted) ??
      find((word) => word.startsWith(wanted)) ??
      find((word) => word.includes(wanted));
    if (!wanted) return;
    if (!found) return void (part("output").textContent = `No section is called “${input.value.trim()}”.`);
    noteJump(found.page);
    location.assign(`/${found.page}`);
  };
  input.onchange = jump;
  input.onkeydown = (event) => void (event.key === "Enter" && jump());
}

/**
 * @param {Section[]} sections
 * @param {Section} here
 */
function describe(sections, here) {
  const pages = new Map(sections.map(({ name, page }) => [name, page]));
  /** @param {string} name */
  function link(name) {
    const href = pages.get(name);
    return href ? element("a", { href, onclick: () => noteJump(href) }, name) : name;
  }
  part(".name").textContent = `${here.number} · ${here.name}`;
  part(".place").textContent = here.place;
  const ways = (here.from ?? []).flatMap(({ name }) => [", ", link(name)]).slice(1);
  const opening = ways.length ? "Reached from " : here.start ? "The story starts here." : "Nothing leads here.";
  part(".about").replaceChildren(element("p", {}, opening, ...ways));
  const rows = here.doors?.map(({ answer, leads, file }) =>
    element("tr", {}, ...[answer, link(leads), file].map((cell) => element("td", {}, cell))),
  );
  const heading = `Answers (salt ${here.salt}, correction ${here.correction})`;
  if (rows) part(".about").append(panel("answers", heading, true, element("table", {}, ...rows)));
}

/**
 * What has become of a section: it has its name still, or else a new name and its old text or neighbour.
 * @param {Section} was
 * @param {Section[]} before
 * @param {Section[]} after
 */
function successor(was, before, after) {
  const known = new Set(before.map(({ name }) => name));
  const fresh = after.filter(({ name }) => !known.has(name));
  /** @type {(list: Section[], section: Section) => string | undefined} */
  const above = (list, section) => list[list.indexOf(section) - 1]?.name;
  return (
    after.find(({ name }) => name === was.name) ??
    fresh.find(({ print }) => print === was.print) ??
    (fresh.length === 1 ? fresh[0] : fresh.find((each) => above(after, each) === above(before, was)))
  );
}

/** @param {Section | undefined} section */
function showAnew(section) {
  sessionStorage["tabook:desk:scroll"] = section ? scrollY : "";
  // The history entry holds the reader's step, so a section with a new name is the same step, and not one more.
  if (section) history.replaceState(history.state, "", `/${section.page}`);
  location.reload();
}

async function follow() {
  /** @type {Section[] | undefined} */
  let served;
  for (let known = ""; ;) {
    /** @type {[News?, { sections: Section[], sheet?: import("./hero.js").Entry[] }?] | null} */
    const reply = await fetch(`/_desk/state?q=${known}`)
      .then((response) => response.json())
      .catch(() => null);
    if (!reply) {
      part(".alarm").textContent =
        "tabook has stopped, so this page no longer follows the book. Start `tabook serve` again.";
      known = "";
      await new Promise((resolve) => setTimeout(resolve, 1000));
    }
    const [news, book] = reply ?? [];
    if (!news) continue;
    known = news.token;
    const sections = book?.sections ?? [];
    served ??= sections;
    const was = served.find(({ page }) => page === document.documentElement.dataset.page);
    const here = was && successor(was, served, sections);
    const outdated = news.version !== host.dataset.version;
    if (outdated && news.build.sound && (here || !was)) return showAnew(here);

    // A heading that is mistyped now is likely to be mended soon.
    part(".alarm").textContent = !news.build.sound
      ? book
        ? "This is the last version that could be built."
        : "The book will show here once its errors are mended."
      : outdated
        ? `The book no longer has the section “${was?.name}”. This is its last version.`
        : "";
    showFindings(news);
    setUpJump(sections);
    followEditor(sections, here, news.version);
    if (here) describe(sections, here);
    if (here && book?.sheet) showSheet(book.sheet);
  }
}

// The page ends above the bar, however tall that is. Only then can it be scrolled to where it was.
let wanted = Number(sessionStorage["tabook:desk:scroll"]);
delete sessionStorage["tabook:desk:scroll"];
new ResizeObserver(() => {
  const room = location.pathname.startsWith("/_desk/") ? 0 : 64; // the map fills the window
  document.body.style.setProperty("padding-bottom", `${part("aside").offsetHeight + room}px`, "important");
  document.documentElement.style.setProperty("--desk", `${part("aside").offsetHeight}px`); // for a game's bar
  if (wanted) scrollTo(0, wanted);
}).observe(part("aside"));
setTimeout(() => (wanted = 0), 1000);
follow();
