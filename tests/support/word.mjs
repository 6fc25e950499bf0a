// A copy editor's Word file, opened and changed as XML.
import fs from "node:fs";

const escaped = (text) => text.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const named = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };
const unescaped = (xml) => xml.replace(/&#?(\w+);/g, (_, name) => named[name] ?? String.fromCodePoint(name));
const run = /<w:r>(<w:rPr>(?:(?!<\/w:rPr>).)*<\/w:rPr>)?<w:t [^>]*>([^<]*)<\/w:t><\/w:r>/g;

/** A run of text. `properties` is XML, such as `<w:i/>`. */
export const runOf = (text, properties = "") =>
  `<w:r>${properties && `<w:rPr>${properties}</w:rPr>`}<w:t xml:space="preserve">${escaped(text)}</w:t></w:r>`;

export class WordFile {
  /** Has tabook make the copy of book.md, as sent.docx. */
  static sent(folder, ...flags) {
    folder.build("book.md", "-o", "sent.docx", ...flags);
    return new WordFile(folder, "sent.docx");
  }

  constructor(folder, name) {
    this.folder = folder;
    this.name = name;
    this.parts = Object.fromEntries(
      ["word/document.xml", "word/footnotes.xml"].map((part) => [part, folder.tool("unzip", ["-p", name, part])]),
    );
  }

  /** `change` is given each run's text, and returns new text, or `{xml}`, or nothing. */
  changeRuns(change) {
    for (const [part, xml] of Object.entries(this.parts))
      this.parts[part] = xml.replace(run, (whole, wrapped = "", text, at) => {
        const properties = wrapped.replace(/<\/?w:rPr>/g, "");
        const before = xml.slice(xml.lastIndexOf("<w:p>", at), at);
        const made = change(unescaped(text), {
          properties,
          worded: properties.includes("Worded"),
          paragraph: before.match(/<w:pPr\/>|<w:pPr>.*?<\/w:pPr>/)[0],
          linked: before.lastIndexOf("<w:hyperlink") > before.lastIndexOf("</w:hyperlink"),
        });
        return made === undefined ? whole : (made.xml ?? runOf(made, properties));
      });
    return this;
  }

  /** Within the first run that holds `old`. In the new text, ¶ ends the paragraph, and «i:words» are in italics. */
  replace(old, fresh) {
    let done = false;
    this.changeRuns((text, { properties, paragraph }) => {
      if (done || !text.includes(old)) return undefined;
      done = true;
      const pieces = text.replace(old, () => fresh).split(/(¶|«\w*:.*?»)/);
      const xml = pieces.map((piece) => {
        const [, style, words] = piece.match(/^«(\w*):(.*)»$/) ?? [];
        if (words) return runOf(words, style && `<w:${style}/>`);
        return piece === "¶" ? `</w:p><w:p>${paragraph}` : runOf(piece, properties);
      });
      return { xml: xml.join("") };
    });
    if (!done) throw new Error(`no run holds ${old}`);
    return this;
  }

  /** Changes the XML of the main text. */
  edit(pattern, replacement) {
    const before = this.parts["word/document.xml"];
    this.parts["word/document.xml"] = before.replace(pattern, replacement);
    if (this.parts["word/document.xml"] === before) throw new Error(`the file has no ${pattern}`);
    return this;
  }

  /** Each paragraph's text, with its italic and bold letters marked one by one if `emphasis` is asked for. */
  paragraphs({ emphasis = false } = {}) {
    const textOf = ([, properties = "", text]) => {
      const marks = emphasis
        ? `${properties.includes("<w:i/>") ? "/" : ""}${properties.includes("<w:b/>") ? "!" : ""}`
        : "";
      return unescaped(text).replace(/\S/gu, `$&${marks}`);
    };
    return Object.values(this.parts)
      .flatMap((xml) => xml.split("</w:p>"))
      .map((xml) => [...xml.matchAll(run)].map(textOf).join("").replace(/\s+/g, " ").trim())
      .filter(Boolean);
  }

  save(name = "edited.docx") {
    fs.copyFileSync(this.folder.at(this.name), this.folder.at(name));
    for (const [part, xml] of Object.entries(this.parts)) this.folder.write(`.parts/${part}`, xml);
    this.folder.tool("zip", ["-q", `../${name}`, ...Object.keys(this.parts)], { cwd: this.folder.at(".parts") });
    fs.rmSync(this.folder.at(".parts"), { recursive: true });
    return name;
  }
}
