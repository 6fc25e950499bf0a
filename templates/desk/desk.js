// The author's bar: it tells of the section in view, shows the book's errors, and follows each save.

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
 * @typedef {{ id: string, key: string, name: string, mark: boolean }} Entry of the sheet
 * @typedef {{ heading: string, text: string }} Finding
 * @typedef {{ sound?: boolean, errors?: Finding, warnings?: Finding }} Findings
 * @typedef {{ token: string, version: string, build: Findings, edition: Findings }} News
 */

const host = /** @type {HTMLElement} */ (document.getElementById("desk"));
/** @param {string} selector */
const part = (selector) => /** @type {HTMLInputElement} */ (host.shadowRoot?.querySelector(selector));

/**
 * @param {string} tag
 * @param {object} properties
 * @param {...(Node | string)} children
 */
function element(tag, properties, ...children) {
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
function panel(className, heading, open, content) {
  const key = `tabook:desk:${className}`;
  const shown = (sessionStorage[key] ?? String(open)) === "true";
  const summary = element("summary", {}, heading);
  const made = element("details", { className, open: shown }, summary, content);
  summary.onclick = () => void (sessionStorage[key] = !made.hasAttribute("open"));
  return made;
}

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
    if (wanted && found) location.assign(`/${found.page}`);
    else if (wanted) part("output").textContent = `No section is called “${input.value.trim()}”.`;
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
  const link = (name) => (pages.has(name) ? element("a", { href: pages.get(name) }, name) : name);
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
 * Makes a move in the page's game, as its own buttons do.
 * @param {unknown[]} detail
 */
const move = (...detail) => document.dispatchEvent(new CustomEvent("tabook-move", { detail }));

/**
 * All of the sheet, found or not, under the names that rules use; and the dice to come.
 * @param {Entry[]} entries
 */
function showSheet(entries) {
  const fields = entries.map(({ id, key, name, mark }) => {
    const input = /** @type {HTMLInputElement} */ (element("input", { type: mark ? "checkbox" : "number", name: id }));
    input.onchange = () => move("set", id, mark ? Number(input.checked) : input.valueAsNumber, name);
    return element("label", {}, ...(mark ? [input, key] : [key, input]));
  });
  const dice = /** @type {HTMLInputElement} */ (element("input", { name: "dice", placeholder: "6 6" }));
  dice.onchange = () => move("force", dice.value.match(/\d+/g)?.map(Number) ?? []);
  const form = element("fieldset", { disabled: true }, element("label", {}, "Next dice", dice), ...fields);
  part(".game").replaceChildren(panel("sheet", "Sheet and dice", false, form));
  move(); // which is none, but is answered
}

document.addEventListener("tabook-sheet", (event) => {
  const { values, forced } = /** @type {CustomEvent} */ (event).detail;
  part(".game fieldset")?.removeAttribute("disabled");
  for (const input of part(".game").querySelectorAll("input")) {
    input.value = input.name === "dice" ? forced.join(" ") : (values[input.name] ?? 0);
    input.checked = Boolean(values[input.name]);
  }
});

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
  if (section && location.pathname !== `/${section.page}`) location.replace(section.page);
  else location.reload();
}

async function follow() {
  /** @type {Section[] | undefined} */
  let served;
  for (let known = ""; ;) {
    /** @type {[News?, { sections: Section[], sheet?: Entry[] }?] | null} */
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
        : ""
      : outdated
        ? `The book no longer has the section “${was?.name}”. This is its last version.`
        : "";
    showFindings(news);
    setUpJump(sections);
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
