// Draws the links of one of the tests' books, by the stride and after tuning:
//   node tests/bench/draw-links.mjs > docs/links.svg
import { markedBook, measure } from "../support/story.mjs";
import { Folder } from "../support/tabook.mjs";

const { text, links } = markedBook(1, 120);
const folder = new Folder({ "book.md": text });

function printed() {
  folder.build("book.md", "-o", "book.pdf");
  return measure(links, folder.tool("pdftotext", ["book.pdf", "-"]));
}

const before = printed();
folder.build("tune", "--write", "book.md");
const after = printed();
const lastPage = Math.max(...before.pages.values(), ...after.pages.values());
const x = (page) => Math.round(20 + (600 * (page - 3)) / (lastPage - 3));

/** An arc for each link, from page to page, on a line at `y`. */
function panel(name, { pages, spoilers, mean, longest }, top, y) {
  const arcs = [...links].flatMap(([from, targets]) =>
    targets.map((to) => {
      const [a, b] = [x(pages.get(from)), x(pages.get(to))];
      return `M${a} ${y}Q${(a + b) / 2} ${y - Math.round(Math.abs(a - b) / 2)} ${b} ${y}`;
    }),
  );
  return `<text x="20" y="${top}">${name}: ${spoilers} spoilers, mean leafing ${mean.toFixed(1)} pages, longest ${longest}</text>
<path d="${[...new Set(arcs)].join("")}" fill="none" stroke="#8c2d1b" stroke-width=".5"/>
<path d="M20 ${y}H620" stroke="#000"/>`;
}

console.log(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 350" font-family="sans-serif" font-size="13">
<title>The links of a book of ${links.size} sections, before and after tuning</title>
<rect width="640" height="350" fill="#fff"/>
${panel("By the stride", before, 22, 180)}
${panel("Tuned", after, 214, 320)}
<text x="20" y="338">first page</text><text x="620" y="338" text-anchor="end">last page</text>
</svg>`);
