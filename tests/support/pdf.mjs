// Reads a PDF from outside, by poppler and qpdf.
import { textOf } from "./tabook.mjs";

export class Pdf {
  constructor(folder, name) {
    this.folder = folder;
    this.name = name;
    const number = (tag, key) => Number(tag.match(new RegExp(`${key}="([^"]+)"`))[1]);
    const box = (tag) => Object.fromEntries(["xMin", "yMin", "xMax", "yMax"].map((key) => [key, number(tag, key)]));
    const pages = folder.tool("pdftotext", ["-bbox-layout", name, "-"]).split("<page ").slice(1);
    /** Each page's size, and its lines from the top down. */
    this.pages = pages.map((page) => {
      const words = [...page.matchAll(/(<word [^>]*>)([^<]*)/g)].map(([, tag, text]) => ({
        ...box(tag),
        text: textOf(text),
      }));
      const lines = [];
      for (const word of words.sort((a, b) => a.yMax - b.yMax)) {
        if (!lines.length || word.yMax - lines.at(-1).words[0].yMax > 4) lines.push({ words: [] });
        lines.at(-1).words.push(word);
      }
      for (const line of lines) {
        line.words.sort((a, b) => a.xMin - b.xMin);
        Object.assign(line, line.words[0], {
          xMax: line.words.at(-1).xMax,
          text: line.words.map((word) => word.text).join(" "),
        });
      }
      return { width: number(page, "width"), height: number(page, "height"), words, lines };
    });
  }

  text(...options) {
    return this.folder.tool("pdftotext", [...options, this.name, "-"]);
  }

  /** The page, counted from 1, whose text holds this word. */
  pageOf(word) {
    return this.pages.findIndex((page) => page.words.some((each) => each.text === word)) + 1;
  }

  /** What MuPDF draws on each page, as XML. */
  traces() {
    return this.folder.tool("mutool", ["draw", "-q", "-F", "trace", "-o", "-", this.name]).split("<page ").slice(1);
  }

  /** Where each bitmap lies, with its page and its width in pixels. */
  pictures() {
    return this.traces().flatMap((trace, index) =>
      [...trace.matchAll(/<fill_image [^>]*transform="([^"]+)"[^>]* width="(\d+)"/g)].map(([, matrix, pixels]) => {
        const [width, , , height, x, y] = matrix.split(" ").map(Number);
        return { page: index + 1, pixels: Number(pixels), xMin: x, yMin: y, xMax: x + width, yMax: y + height };
      }),
    );
  }

  /** The file as text, with its streams uncompressed. */
  source() {
    return this.folder.tool("qpdf", ["--qdf", "--object-streams=disable", this.name, "-"], { encoding: "latin1" });
  }

  json() {
    return JSON.parse(this.folder.tool("qpdf", ["--json=1", this.name]));
  }

  /** Each link within the book: the words under it, and the first line at or below the place that it leads to. */
  links() {
    const { pages, objects } = this.json();
    const rows = this.folder.tool("pdfinfo", ["-dests", this.name]).matchAll(/^ *(\d+) \[ XYZ +\S+ +(\S+).*"(.*)"$/gm);
    const destinations = new Map(
      [...rows].map(([, page, y, name]) => [name, { page: this.pages[page - 1], y: Number(y) }]),
    );
    return pages.flatMap(({ object }, index) => {
      const page = this.pages[index];
      const annotations = (objects[object]["/Annots"] ?? []).map((reference) => objects[reference]);
      return annotations
        .filter((link) => link["/Dest"])
        .map((link) => {
          const [left, y1, right, y2] = link["/Rect"];
          const middle = (word) => page.height - (word.yMin + word.yMax) / 2;
          const under = page.words.filter(
            (word) =>
              word.xMax > left + 1 &&
              word.xMin < right - 1 &&
              middle(word) > Math.min(y1, y2) &&
              middle(word) < Math.max(y1, y2),
          );
          const to = destinations.get(link["/Dest"]);
          const lands = to?.page.lines.find((line) => (line.yMin + line.yMax) / 2 > to.page.height - to.y);
          return {
            text: under
              .sort((a, b) => a.xMin - b.xMin)
              .map((word) => word.text)
              .join(" "),
            lands: lands?.text,
          };
        });
    });
  }

  /** The box that holds each page's ink, in points from its top left corner; null for a blank page. */
  ink() {
    const bytes = this.folder.tool("pdftoppm", ["-gray", "-r", "72", this.name], { encoding: "buffer" });
    const boxes = [];
    for (let at = 0; at < bytes.length;) {
      const [header, width, height] = bytes.toString("latin1", at, at + 30).match(/^P5\s(\d+) (\d+)\s255\s/);
      const pixels = bytes.subarray(at + header.length, (at += header.length + width * height));
      const box = { left: Infinity, top: Infinity, right: 0, bottom: 0 };
      for (let i = 0; i < pixels.length; i++) {
        if (pixels[i] > 200) continue;
        box.left = Math.min(box.left, i % width);
        box.right = Math.max(box.right, (i % width) + 1);
        box.top = Math.min(box.top, Math.floor(i / width));
        box.bottom = Math.floor(i / width) + 1;
      }
      boxes.push(box.right ? box : null);
    }
    return boxes;
  }

  /** The share of justified lines whose spaces are over 1.5 times those of the lines that are not. */
  looseShare() {
    const spaces = { justified: [], ragged: [] };
    const median = (list) => list.sort((a, b) => a - b)[list.length >> 1];
    for (const { lines } of this.pages) {
      const edge = Math.max(...lines.map((line) => line.xMax));
      for (const { words, xMax } of lines.slice(1).filter((line) => line.words.length > 3))
        spaces[edge - xMax < 0.6 ? "justified" : "ragged"].push(
          median(words.slice(1).map((word, i) => word.xMin - words[i].xMax)),
        );
    }
    const normal = median(spaces.ragged);
    return spaces.justified.filter((space) => space > 1.5 * normal).length / spaces.justified.length;
  }
}

/** The words of `wanted` that `text` has less often, or lacks. */
export function missingWords(wanted, text) {
  const words = (all) =>
    all
      .normalize("NFC")
      .toLowerCase()
      .replace(/-\n?/g, "")
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  const counts = new Map();
  for (const word of words(text)) counts.set(word, (counts.get(word) ?? 0) + 1);
  return words(wanted).filter((word) => counts.set(word, (counts.get(word) ?? 0) - 1).get(word) < 0);
}
