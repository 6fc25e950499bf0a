// Manuscripts as other programs save them, and what an import makes of them.
import { Folder, textOf } from "./tabook.mjs";

const prefixes = (names) => names.split(" ").map((name) => `xmlns:${name}="urn:${name}"`);

/** The bytes of a zip of these files. */
export function zipped(files) {
  const folder = new Folder(files);
  folder.tool("zip", ["-qr", "all.zip", ...Object.keys(files)]);
  return folder.read("all.zip", null);
}

export const run = (text, properties = "") =>
  `<w:r><w:rPr>${properties}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
export const paragraph = (inner, properties = "") =>
  `<w:p><w:pPr>${properties}</w:pPr>${inner.startsWith("<") ? inner : run(inner)}</w:p>`;
const step = (kind) => `<w:r><w:fldChar w:fldCharType="${kind}"/></w:r>`;
export const field = (instruction, result) =>
  `${step("begin")}<w:r><w:instrText>${instruction}</w:instrText></w:r>${result ? step("separate") + result : ""}${step("end")}`;

/** A Word file. `parts` are such as `styles`; `links` maps ids to targets; `files` lie in its folder `word`. */
export function docx(body, { parts = {}, links = {}, files = {} } = {}) {
  const wrapped = (name, xml) => `<w:${name} ${prefixes("w r m mc wp a pic wps wpg v x").join(" ")}>${xml}</w:${name}>`;
  const relation = ([id, target]) =>
    `<Relationship Id="${id}" Type="urn:kind/${id}" Target="${target}" ${target.includes(":") ? 'TargetMode="External"' : ""}/>`;
  return zipped({
    "word/document.xml": wrapped("document", `<w:body>${body}</w:body>`),
    "word/_rels/document.xml.rels": `<Relationships>${Object.entries(links).map(relation).join("")}</Relationships>`,
    ...Object.fromEntries(Object.entries(parts).map(([name, xml]) => [`word/${name}.xml`, wrapped(name, xml)])),
    ...Object.fromEntries(Object.entries(files).map(([name, bytes]) => [`word/${name}`, bytes])),
  });
}

/** A LibreOffice file. */
export function odt(text, styles = "", files = {}) {
  const names = prefixes("office text style table draw fo svg xlink x").join(" ");
  return zipped({
    "content.xml": `<office:document-content ${names}><office:body><office:text>${text}</office:text></office:body></office:document-content>`,
    "styles.xml": `<office:document-styles ${names}><office:styles>${styles}</office:styles></office:document-styles>`,
    ...files,
  });
}

/** An e-book. `pages` maps names to bodies, in the order of reading. */
export function epub(pages, { metadata = "", head = "", files = {} } = {}) {
  const names = Object.keys(pages);
  const items = [...names].sort();
  return zipped({
    "META-INF/container.xml": '<container><rootfiles><rootfile full-path="book/all.opf"/></rootfiles></container>',
    "book/all.opf":
      `<package xmlns:dc="urn:dc"><metadata>${metadata}</metadata><manifest>` +
      items
        .map((name) => `<item id="${name}" href="${encodeURI(name)}" media-type="application/xhtml+xml"/>`)
        .join("") +
      `</manifest><spine>${names.map((name) => `<itemref idref="${name}"/>`).join("")}</spine></package>`,
    ...Object.fromEntries(
      items.map((name) => [
        `book/${name}`,
        `<?xml version="1.0"?><html><head><title/>${head}</head><body>${pages[name]}</body></html>`,
      ]),
    ),
    ...files,
  });
}

/** Imports the first of the files, or those named, as book.md, which must pass `check`. */
export function imported(files, ...names) {
  const folder = new Folder(files);
  const report = folder.report("import", ...(names.length > 0 ? names : [Object.keys(files)[0]]), "-o", "book.md");
  const said = report.diagnostics.map(({ message, hint }) => `${message} (${hint})`).join("\n");
  if (!folder.list().includes("book.md")) throw new Error(said);
  folder.build("check", "book.md");
  return {
    folder,
    said,
    source: folder.read("book.md"),
    /** As `from>to`, in the numbers that the book is built with. */
    get links() {
      const { sections, links } = JSON.parse(folder.build("graph", "-f", "json", "book.md"));
      const number = (name) => sections.find((section) => section.name === name).number;
      return links.map(({ from, to }) => `${number(from)}>${number(to)}`).sort();
    },
    /** What a reader sees. */
    get text() {
      folder.build("-o", "book.html", "book.md");
      return textOf(folder.read("book.html"));
    },
  };
}
