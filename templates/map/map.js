// Pans, zooms and searches the map, and shows the section that is clicked.

/** @param {string} selector */
const find = (selector) => /** @type {HTMLInputElement} */ (document.querySelector(selector));
/** @param {string} selector */
const findAll = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

const pane = findAll("main")[0];
const drawing = /** @type {SVGSVGElement} */ (pane.querySelector("svg"));
const articles = findAll("article");
const whole = { width: drawing.viewBox.baseVal.width, height: drawing.viewBox.baseVal.height };
const readable = 1.25;
const far = 0.62; // below this scale, names are too small to read
const legend = /** @type {HTMLDetailsElement} */ (document.getElementById("help"));
const ring = drawing.appendChild(shape("circle", { id: "ring" }));

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
function shape(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

/** @param {string} number */
function middleOf(number) {
  const { e, f } = /** @type {SVGGElement} */ (drawing.getElementById(`node-${number}`)).transform.baseVal[0].matrix;
  return [e, f];
}

/**
 * Links to sections, with commas between them.
 * @param {string[]} numbers
 */
const linksTo = (numbers) =>
  numbers
    .flatMap((number) => {
      const textContent = `${number} (${find(`#section-${number}`).dataset.name})`;
      return [", ", Object.assign(document.createElement("a"), { href: `#section-${number}`, textContent })];
    })
    .slice(1);

// The point of the drawing in the middle of the pane, and pixels to a unit of it; or else the whole map.
const view = { x: whole.width / 2, y: whole.height / 2, scale: 1, whole: true };

function show() {
  if (view.whole) Object.assign(view, { x: whole.width / 2, y: whole.height / 2, scale: fitting() });
  const [width, height] = [pane.clientWidth / view.scale, pane.clientHeight / view.scale];
  drawing.setAttribute("viewBox", `${view.x - width / 2} ${view.y - height / 2} ${width} ${height}`);
  ring.setAttribute("r", String(ring.hasAttribute("transform") && view.scale < far ? 24 / view.scale : 0));
  pane.classList.toggle("far", view.scale < far);
}

const fitting = () => Math.min(pane.clientWidth / whole.width, pane.clientHeight / whole.height, 2) * 0.96;

/** Zooms about a point, in pixels from the middle of the pane. */
function zoom(factor = 1, x = 0, y = 0) {
  const scale = Math.min(Math.max(view.scale * factor, fitting() / 2), 5);
  Object.assign(view, {
    x: view.x + x / view.scale - x / scale,
    y: view.y + y / view.scale - y / scale,
    scale,
    whole: false,
  });
  show();
}

function fit() {
  view.whole = true;
  show();
}

/** @param {string} number */
function centre(number) {
  [view.x, view.y] = middleOf(number);
  zoom(Math.max(1, readable / view.scale));
}

/** @param {string} [number] none to choose nothing */
function choose(number) {
  for (const element of findAll("main .jump")) element.remove();
  for (const element of findAll("main :is(.chosen, .near)")) element.classList.remove("chosen", "near");
  for (const article of articles) article.hidden = article.dataset.node !== number;
  legend.open = !number;
  find("body > aside").scrollTop = 0;
  find("#ways").replaceChildren();
  pane.classList.toggle("has-choice", Boolean(number));
  ring.removeAttribute("transform");
  if (!number) return show();
  find(`#node-${number}`).classList.add("chosen");
  ring.setAttribute("transform", `translate(${middleOf(number)})`);
  show();

  // The chosen section gets the arrows that the drawing leaves out.
  for (const node of findAll(`#node-${number}[data-jumps], [data-jumps~="${number}"]`)) {
    const from = node.id.slice("node-".length);
    for (const to of from === number ? (node.dataset.jumps?.split(" ") ?? []) : [number])
      find(".node").before(
        shape("path", { id: `edge-${from}-${to}`, class: "edge jump", d: `M${middleOf(from)}L${middleOf(to)}` }),
      );
  }
  const ways = [];
  for (const edge of findAll(`[id^="edge-${number}-"], [id^="edge-"][id$="-${number}"]`)) {
    const [, from, to] = edge.id.split("-");
    for (const element of [edge, find(`#node-${from}`), find(`#node-${to}`)]) element.classList.add("near");
    if (to === number) ways.push(from);
  }
  find("#ways").append(ways.length ? "Reached from " : "Nothing leads here.", ...linksTo(ways));
}

let dragged = 0;
pane.onpointerdown = () => (dragged = 0);
pane.addEventListener("pointermove", (event) => {
  if (!event.buttons) return;
  dragged += Math.abs(event.movementX) + Math.abs(event.movementY);
  view.whole &&= dragged < 5;
  view.x -= event.movementX / view.scale;
  view.y -= event.movementY / view.scale;
  show();
});
pane.addEventListener("click", (event) => {
  const node = /** @type {Element} */ (event.target).closest(".node");
  if (dragged < 5) choose(node?.id.slice("node-".length));
});
pane.addEventListener("wheel", (event) => {
  event.preventDefault();
  const { x, y, width, height } = pane.getBoundingClientRect();
  zoom(Math.exp(-event.deltaY / (event.deltaMode ? 15 : 400)), event.x - x - width / 2, event.y - y - height / 2);
});
find("body > aside").onclick = (event) => {
  const number = /** @type {Element} */ (event.target).closest("a")?.hash.match(/^#section-(\d+)$/)?.[1];
  if (!number) return;
  event.preventDefault();
  choose(number);
  centre(number);
};
// The editor shows the section that its cursor is in.
addEventListener("tabook-show", (event) => {
  const name = /** @type {CustomEvent} */ (event).detail;
  const article = articles.find(({ dataset }) => dataset.name === name);
  if (!article?.dataset.node || !article.hidden) return;
  choose(article.dataset.node);
  if (!view.whole || view.scale < far) centre(article.dataset.node);
});
addEventListener("keydown", (event) => event.key === "Escape" && choose());
find("#in").onclick = () => zoom(1.5);
find("#out").onclick = () => zoom(1 / 1.5);
find("#fit").onclick = fit;
new ResizeObserver(show).observe(pane);

/** As a keyboard would type it: with no accents or curly quotes. */
const plain = (/** @type {string} */ text) =>
  text
    .trim()
    .toLowerCase()
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(/[‘’]/g, "'")
    .replace(/[“”„]/g, '"')
    .replace(/\s+/g, " ");
// The number in a link is not the author's text.
const texts = articles.map((article) => {
  const text = /** @type {Element} */ (article.querySelector(".text")?.cloneNode(true));
  for (const number of text.querySelectorAll("a.choice > strong"))
    if (/^\d+$/.test(number.textContent ?? "")) number.remove();
  return plain(`${article.dataset.name} ${text.textContent}`);
});

const select = document.querySelector("select");
/** Shows where something on the sheet is gained, lost and asked for. */
function showThing() {
  for (const node of findAll("main .node")) node.classList.remove("gained", "lost", "asked");
  pane.classList.toggle("finding", Boolean(select?.value));
  for (const thing of findAll("#found > div")) thing.hidden = thing.dataset.key !== select?.value;
  for (const line of findAll("#found > :not([hidden]) p")) {
    const numbers = line.dataset.numbers?.match(/\d+/g) ?? [];
    for (const number of numbers) find(`#node-${number}`).classList.add(line.className);
    const elsewhere = line.dataset.elsewhere;
    const here = numbers.length
      ? [elsewhere ? `${elsewhere}, and in ` : "in ", ...linksTo(numbers)]
      : [elsewhere || "nowhere"];
    line.lastElementChild?.replaceChildren(...here);
  }
}
select?.addEventListener("change", () => {
  showThing();
  legend.open = !select.value;
  fit();
});

const search = find("input");
/** @type {string[]} */
let matches = [];
function showMatches() {
  const wanted = plain(search.value);
  const named = articles.filter(({ dataset }) => dataset.node === wanted || plain(dataset.name ?? "") === wanted);
  const worded = wanted ? articles.filter((_, i) => texts[i].includes(wanted)) : [];
  matches = [...new Set([...named, ...worded])].map((article) => article.dataset.node ?? "");
  for (const node of findAll("main .match")) node.classList.remove("match");
  for (const number of matches) find(`#node-${number}`).classList.add("match");
  find("output").textContent = wanted && `${matches.length} found`;
}
search.oninput = showMatches;
search.addEventListener("keydown", (event) => {
  const next = event.key === "Enter" && matches.shift();
  if (!next) return;
  matches.push(next);
  choose(next);
  centre(next);
});

// A save reloads the map, with sections in new places, and perhaps under new names. So the view is kept as an offset
// from the section nearest to its middle, and a section by its name and line.
const storageKey = `tabook:map:${location.pathname}`;

/** @param {DOMStringMap} [was] the data of its article */
const successor = (was) =>
  (
    articles.find(({ dataset }) => dataset.name === was?.name) ??
    articles.find(({ dataset }) => dataset.place === was?.place)
  )?.dataset.node;

function remember() {
  const offsets = articles.map(({ dataset }) => {
    const [x, y] = middleOf(dataset.node ?? "");
    return { from: dataset, x: view.x - x, y: view.y - y };
  });
  sessionStorage[storageKey] = JSON.stringify({
    offset: view.whole ? undefined : offsets.reduce((a, b) => (Math.hypot(a.x, a.y) <= Math.hypot(b.x, b.y) ? a : b)),
    view,
    chosen: articles.find(({ hidden }) => !hidden)?.dataset,
    words: search.value,
    thing: select?.value,
    legend: legend.open,
    scroll: find("body > aside").scrollTop,
  });
}

function recall() {
  const was = JSON.parse(sessionStorage[storageKey] ?? "null");
  if (!was) return;
  choose(successor(was.chosen));
  search.value = was.words;
  showMatches();
  if (select) select.value = [...select.options].some(({ value }) => value === was.thing) ? was.thing : "";
  showThing();
  legend.open = was.legend;
  find("body > aside").scrollTop = was.scroll;
  if (!was.offset) return fit();
  const anchor = successor(was.offset.from);
  const [x, y] = anchor ? middleOf(anchor) : [];
  Object.assign(view, was.view, anchor && { x: x + was.offset.x, y: y + was.offset.y });
  show();
}

for (const number of findAll("main .node text:first-of-type"))
  number.style.setProperty("--baseline", `${number.getAttribute("y")}px`);
// A map that is too large to read whole opens at its start.
fit();
if (view.scale < far) {
  centre(document.body.dataset.start ?? "");
  view.x = Math.max(view.x, Math.min(pane.clientWidth / view.scale, whole.width) / 2);
  view.y = Math.max(view.y, pane.clientHeight / view.scale / 2);
  show();
}
addEventListener("pagehide", remember);
recall();
