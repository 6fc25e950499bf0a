// The book to play, its printed page and its map. Each follows the cursor, and moves it.
//
// The first and the last run the book's theme, so they are frames from another origin: see templates/desk/framed.js.
import { find } from "./dom.js";
import { Paper } from "./paper.js";

/**
 * @param {import("./book.js").Book} book
 * @param {import("./outline.js").Outline} outline
 */
export function setUpPreviews(book, outline) {
  /** @type {HTMLIFrameElement[]} */
  const [play, map] = [find("#play iframe"), find("#map iframe")];
  let origin = "";
  /** The section that the cursor has gone into, until the book to play shows it. */
  let wanted = "";

  /** @param {(passage: import("./outline.js").Passage) => boolean} fits */
  function open(fits) {
    const passage = outline.passages.find((each) => each.section && fits(each));
    if (passage && passage !== outline.current) outline.open(passage, false);
    wanted = "";
  }
  const paper = new Paper((number) => open((each) => each.number === number));

  /** @type {(frame: HTMLIFrameElement, name?: string) => void} */
  const show = (frame, name) =>
    void (name && frame.dataset.live && frame.contentWindow?.postMessage({ show: name }, origin));

  function load() {
    if (!origin) return;
    if (!play.src.startsWith(origin)) play.src = origin;
    // The map is drawn anew at each save, so only while it is in sight.
    if (find("#map").hidden) map.removeAttribute("src");
    else if (!map.src.startsWith(origin)) map.src = `${origin}/_desk/map.html`;
    if (find("#map").hidden) delete map.dataset.live;
  }
  for (const panel of ["#play", "#paper", "#map"]) find(panel).addEventListener("shown", load);
  book.on("listing", ({ preview }) => ((origin = preview), load()));

  outline.listeners.push(({ name, section, number }) => {
    if (!section) return;
    wanted = name;
    show(play, name);
    show(map, name);
    paper.turnTo(number);
  });

  addEventListener("message", ({ origin: from, source, data }) => {
    const frame = [play, map].find((each) => each.contentWindow === source);
    if (from !== origin || !frame) return;
    frame.dataset.live = "true";
    if (data.chosen && !book.view.hasFocus) return open((each) => each.name === data.chosen);
    // The author went back to the text while the page was turning, so the cursor has the last word.
    if (data.chosen && outline.current?.section) wanted = outline.current.name;
    if (frame === map) return show(map, outline.current?.name);
    paper.noteVersion(data.version, outline.current?.number);
    if (data.shown === wanted) wanted = "";
    show(play, wanted);
  });
}
