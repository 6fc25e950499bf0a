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
// The point of the drawing in the middle of the pane, and pixels to a unit of it.
const view = { x: whole.width / 2, y: whole.height / 2, scale: 1 };

function show() {
  const [width, height] = [pane.clientWidth / view.scale, pane.clientHeight / view.scale];
  drawing.setAttribute("viewBox", `${view.x - width / 2} ${view.y - height / 2} ${width} ${height}`);
  ring.setAttribute("r", String(ring.hasAttribute("transform") && view.scale < 0.6 ? 24 / view.scale : 0));
}

const fitting = () => Math.min(pane.clientWidth / whole.width, pane.clientHeight / whole.height, 2) * 0.96;

/** Zooms about a point, in pixels from the middle of the pane. */
function zoom(factor = 1, x = 0, y = 0) {
  const scale = Math.min(Math.max(view.scale * factor, fitting() / 2), 5);
  Object.assign(view, { x: view.x + x / view.scale - x / scale, y: view.y + y / view.scale - y / scale, scale });
  show();
}

function fit() {
  Object.assign(view, { x: whole.width / 2, y: whole.height / 2, scale: fitting() });
  show();
}

/** @param {string} number */
function centre(number) {
  [view.x, view.y] = middleOf(number);
  zoom(Math.max(1, readable / view.scale));
}

/** @param {string} number */
function choose(number) {
  for (const element of findAll(".jump")) element.remove();
  for (const element of findAll(".chosen, .near")) element.classList.remove("chosen", "near");
  for (const article of articles) article.hidden = article.dataset.node !== number;
  find("#help").hidden = true;
  find("body > aside").scrollTop = 0;
  pane.classList.add("has-choice");
  find(`#node-${number}`).classList.add("chosen");
  ring.setAttribute("transform", `translate(${middleOf(number)})`);
  history.replaceState({ name: find(`#section-${number}`).dataset.name }, "");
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
    const textContent = `${from} (${find(`#section-${from}`).dataset.name})`;
    if (to === number)
      ways.push(", ", Object.assign(document.createElement("a"), { href: `#section-${from}`, textContent }));
  }
  find("#ways").replaceChildren(ways.length ? "Reached from " : "Nothing leads here.", ...ways.slice(1));
}

let dragged = 0;
pane.onpointerdown = () => (dragged = 0);
pane.addEventListener("pointermove", (event) => {
  if (!event.buttons) return;
  dragged += Math.abs(event.movementX) + Math.abs(event.movementY);
  view.x -= event.movementX / view.scale;
  view.y -= event.movementY / view.scale;
  show();
});
pane.addEventListener("click", (event) => {
  const node = /** @type {Element} */ (event.target).closest(".node");
  if (node && dragged < 5) choose(node.id.slice("node-".length));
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

// Where something on the sheet is gained, lost and asked for.
document.querySelector("select")?.addEventListener("change", () => {
  const { dataset } = find("option:checked");
  const lines = Object.entries({ gained: "Gained in", lost: "Lost in", asked: "Asked for in" }).map(([kind, words]) => {
    for (const node of findAll(`.node.${kind}`)) node.classList.remove(kind);
    const line = Object.assign(document.createElement("p"), {
      className: kind,
      textContent: dataset[kind] ? words : "",
    });
    for (const number of dataset[kind]?.split(" ").filter(Boolean) ?? []) {
      find(`#node-${number}`).classList.add(kind);
      const textContent = `${number} (${find(`#section-${number}`).dataset.name})`;
      line.append(" ", Object.assign(document.createElement("a"), { href: `#section-${number}`, textContent }));
    }
    return line;
  });
  find("#found").replaceChildren(...lines);
  fit();
});

const search = find("input");
/** @type {string[]} */
let matches = [];
search.oninput = () => {
  const wanted = plain(search.value);
  const named = articles.filter(({ dataset }) => dataset.node === wanted || plain(dataset.name ?? "") === wanted);
  const worded = wanted ? articles.filter((_, i) => texts[i].includes(wanted)) : [];
  matches = [...new Set([...named, ...worded])].map((article) => article.dataset.node ?? "");
  for (const node of findAll(".match")) node.classList.remove("match");
  for (const number of matches) find(`#node-${number}`).classList.add("match");
  find("output").textContent = wanted && `${matches.length} found`;
};
search.addEventListener("keydown", (event) => {
  const next = event.key === "Enter" && matches.shift();
  if (!next) return;
  matches.push(next);
  choose(next);
  centre(next);
});

// A map opens at the section that was chosen before a reload; or, if it is too large to read whole, at its start.
const earlier = articles.find(({ dataset }) => dataset.name === history.state?.name)?.dataset.node;
fit();
if (earlier) {
  choose(earlier);
  centre(earlier);
} else if (view.scale < 0.6) {
  centre(document.body.dataset.start ?? "");
  view.y = Math.max(view.y, pane.clientHeight / view.scale / 2 - 20);
  show();
}
