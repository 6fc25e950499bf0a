// The author's bar: it tells of the section in view, shows the book's errors, and follows each save.

/**
 * @typedef {object} Section
 * @property {string} name
 * @property {string} number
 * @property {string} page
 * @property {string} place
 * @property {boolean} start
 * @property {{ name: string }[]} [from]
 * @property {string} [salt]
 * @property {string} [correction]
 * @property {{ answer: string, file: string, leads: string }[]} [doors]
 */

/** @param {string} selector */
const part = (selector) => /** @type {HTMLInputElement} */ (document.querySelector(`#desk ${selector}`));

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
 * @param {Section[]} sections
 * @param {Section | undefined} here
 */
function fillBar(sections, here) {
  const named = new Map(sections.flatMap((section) => [section.number, section.name].map((key) => [key, section])));
  /** @param {string} name */
  const link = (name) => (named.has(name) ? element("a", { href: named.get(name)?.page }, name) : name);
  const input = part("input");
  input.onfocus = () =>
    part("datalist").replaceChildren(...sections.map(({ name, number }) => new Option(number, name)));
  input.onchange = () => named.has(input.value.trim()) && location.assign(named.get(input.value.trim())?.page ?? "");
  if (!here) return;

  part(".name").textContent = `${here.number} · ${here.name}`;
  part(".place").textContent = here.place;
  const ways = (here.from ?? []).flatMap(({ name }) => [", ", link(name)]).slice(1);
  part(".about").replaceChildren(
    element(
      "p",
      {},
      ways.length ? "Reached from " : here.start ? "The story starts here." : "Nothing leads here.",
      ...ways,
    ),
  );
  const rows = here.doors?.map(({ answer, leads, file }) =>
    element("tr", {}, ...[answer, link(leads), file].map((cell) => element("td", {}, cell))),
  );
  const summary = element("summary", {}, `Answers (salt ${here.salt}, correction ${here.correction})`);
  if (rows) part(".about").append(element("details", { open: true }, summary, element("table", {}, ...rows)));
}

async function follow() {
  const served = part("").dataset.version;
  const { page } = document.documentElement.dataset;
  /** @type {Section | undefined} */
  let was;
  for (let known = ""; ;) {
    try {
      /** @type {[{ version: string, errors: string, warnings: string }, { sections: Section[] }?]} */
      const [{ version, errors, warnings }, book] = await (await fetch(`/_desk/state?q=${known}`)).json();
      Object.assign(part(".errors"), { hidden: !errors, textContent: errors });
      part(".warnings").hidden = !warnings;
      part(".warnings pre").textContent = warnings;
      /** @type {Section | undefined} */
      const here =
        book?.sections.find((section) => (was ? section.name === was.name : section.page === page)) ??
        book?.sections.find((section) => section.place === was?.place); // it has been renamed
      // By its name, as an edit to an answer renames the page.
      if (version !== served && !errors)
        return here && here.page !== location.pathname.slice(1) ? location.replace(here.page) : location.reload();
      if (book) fillBar(book.sections, here);
      was ??= here;
      known = version;
    } catch {
      await new Promise((resolve) => setTimeout(resolve, 1000)); // the server has stopped, and may come back
    }
  }
}

follow();
