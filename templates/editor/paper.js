// The printed page: the real PDF, drawn by PDF.js.
import { find } from "./dom.js";
import { request } from "./server.js";

/** @typedef {import("pdfjs-dist").PDFDocumentProxy} Pdf */

export class Paper {
  /** @type {Pdf | undefined} */
  #pdf;
  #version = "";
  #loaded = "";
  #section = "";
  #page = 1;
  /** @type {{ number: string, x: number, y: number }[]} the sections that begin on it, in parts of its size */
  #starts = [];
  #queue = Promise.resolve();

  /** @param {(number: string) => void} choose is told of a section that is clicked */
  constructor(choose) {
    find("#paper").addEventListener("shown", () => this.#update());
    find("#paper [name=back]").onclick = () => this.#leaf(-1);
    find("#paper [name=on]").onclick = () => this.#leaf(1);
    find("#paper canvas").onclick = (/** @type {MouseEvent} */ { offsetX, offsetY, target }) => {
      const { clientWidth, clientHeight } = /** @type {Element} */ (target);
      const [x, y] = [offsetX / clientWidth, offsetY / clientHeight];
      const above = this.#starts.filter((start) => start.y <= y && (start.x < 0.45 || x > 0.5));
      const nearest = above.sort((one, other) => one.x - other.x || one.y - other.y).at(-1);
      if (nearest) choose(nearest.number);
    };
  }

  /** @param {string} number a section's */
  turnTo(number) {
    this.#section = number;
    this.#update();
  }

  /**
   * @param {string} version of the book, as it was last built
   * @param {string} [number] of the cursor's section, which may have moved
   */
  noteVersion(version, number = "") {
    if (version === this.#version) return;
    this.#version = version;
    this.turnTo(number);
  }

  /** @param {number} step */
  #leaf(step) {
    this.#page += step;
    this.turnTo("");
  }

  #update() {
    const say = (/** @type {string} */ words) => void (find("#paper .leaf p").textContent = words);
    this.#queue = this.#queue.then(async () => {
      if (find("#paper").hidden) return;
      if (!this.#pdf) say("Setting the pages…");
      await this.#draw().then(
        () => say(""),
        (error) => say(error.message),
      );
    });
  }

  async #load() {
    const library = "./pdf.js"; // it is large, so it is a file of its own
    /** @type {import("pdfjs-dist")} */
    const { getDocument, GlobalWorkerOptions } = await import(library);
    GlobalWorkerOptions.workerSrc = "pdf-worker.js";
    const version = this.#version;
    const response = await request("pages");
    if (response.headers.get("content-type") !== "application/pdf")
      throw new Error("The book has errors to be mended first.");
    const pdf = await getDocument({ data: await response.arrayBuffer(), isEvalSupported: false }).promise;
    this.#pdf?.destroy();
    this.#loaded = version;
    return (this.#pdf = pdf);
  }

  async #draw() {
    const pdf = this.#pdf && this.#loaded === this.#version ? this.#pdf : await this.#load();
    const destinations = await pdf.getDestinations();
    const wanted = destinations[`section-${this.#section}`];
    this.#page = wanted ? (await pdf.getPageIndex(wanted[0])) + 1 : Math.min(Math.max(this.#page, 1), pdf.numPages);
    const page = await pdf.getPage(this.#page);
    const whole = page.getViewport({ scale: 1 });
    const viewport = page.getViewport({ scale: (1600 * Math.max(devicePixelRatio / 1.5, 1)) / whole.height });
    const [width, height] = [Math.round(viewport.width), Math.round(viewport.height)];
    const drawn = Object.assign(document.createElement("canvas"), { width, height });
    await page.render({ canvasContext: /** @type {CanvasRenderingContext2D} */ (drawn.getContext("2d")), viewport })
      .promise;
    const { items } = await page.getTextContent();
    const ariaLabel =
      items.map((item) => ("str" in item ? item.str + (item.hasEOL ? " " : "") : "")).join("") || "An empty page";
    Object.assign(find("#paper canvas"), { width, height, ariaLabel, hidden: false })
      .getContext("2d")
      .drawImage(drawn, 0, 0);
    find("#paper output").textContent = `Page ${this.#page} of ${pdf.numPages}`;
    this.#starts = Object.entries(destinations)
      .filter(([name, [on]]) => name.startsWith("section-") && on.num === page.ref?.num)
      .map(([name, [, , x, y]]) => ({
        number: name.slice("section-".length),
        x: x / whole.width,
        y: 1 - y / whole.height,
      }));
  }
}
