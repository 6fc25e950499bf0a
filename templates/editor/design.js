// The settings that can be picked. Each is a line of the front matter.
import { ask, find, offer } from "./dom.js";
import { savePicture } from "./pictures.js";

/** @typedef {import("./file.js").BookFile} BookFile */

/**
 * Where a setting stands, with the lines that go on with it, and its value if that is one plain text.
 * @param {BookFile} file
 * @param {string} key
 */
function locate({ state: { doc } }, key) {
  if (doc.line(1).text.trim() !== "---") return undefined;
  for (let number = 2; number <= doc.lines; number++) {
    const { text, from, to } = doc.line(number);
    if (/^(---|\.\.\.)\s*$/.test(text)) return { from, to: from, value: "" };
    if (!text.startsWith(`${key}:`)) continue;
    const written = text.slice(key.length + 1).trim();
    const [, double, single, plain] = /^(?:"([^"\\]*)"|'([^']*)'|([^"'[{|>].*?))(?:\s+#.*)?$/.exec(written) ?? [];
    const goesOn = number < doc.lines && /^(\s+\S|- )/.test(doc.line(number + 1).text);
    return {
      from,
      to: Math.min(to + 1, doc.length),
      value: goesOn ? undefined : written ? (double ?? single ?? plain) : "",
    };
  }
}

/**
 * Whether lines that look like settings stand before the first heading, with dashes at only one end of them, or none.
 * @param {BookFile} file
 */
function hasLostDashes(file) {
  const top = file.state.doc.toString().split(/^#/m, 1)[0];
  const isClosed = /^---[ \t]*\n(.*\n)*?(---|\.\.\.)[ \t]*$/my.test(top);
  return !isClosed && /^[a-z][a-z-]*:(\s|$)/m.test(top);
}

/** @param {import("./book.js").Book} book */
export function setUpDesign(book) {
  const form = find("#designing form");
  /** @param {string} key */
  const fileFor = (key) =>
    book.files.find((file) => locate(file, key)?.from !== locate(file, key)?.to) ??
    book.files.find((file) => locate(file, key)) ??
    book.files[0];

  /** @type {(key: string, value: string) => void} */
  function write(key, value) {
    const file = fileFor(key);
    const isPlain = /^[\p{L}\p{N}][\p{L}\p{N} ./-]*$/u.test(value) && !/^(no|yes|on|off|null|true|false)$/i.test(value);
    const line = value && `${key}: ${isPlain ? value : JSON.stringify(value)}\n`;
    const place = locate(file, key);
    file.dispatch({ changes: place ? { ...place, insert: line } : { from: 0, insert: line && `---\n${line}---\n\n` } });
  }

  form.onchange = async (/** @type {{ target: HTMLInputElement }} */ { target: { name, value, files } }) => {
    if (!files) return write(name, value.trim());
    if (files[0])
      await savePicture(fileFor(name), files[0]).then(
        (path) => write(name, path),
        ({ message }) => offer(message),
      );
  };

  find("#design").onclick = () => {
    // More settings on top of broken ones would make it worse.
    const file = fileFor("title");
    if (hasLostDashes(file))
      return offer("The settings must begin and end with a line of three dashes, ---. Mend that first.");
    form.reset();
    for (const field of form.querySelectorAll("select, input:not([type=file])")) {
      const { value } = locate(fileFor(field.name), field.name) ?? { value: "" };
      // What is more than one plain text is changed in the text alone.
      field.disabled = value === undefined;
      field.value = value ?? "";
      if (value && field.selectedIndex < 0) field.add(new Option(value, value, false, true));
    }
    ask(find("#designing"));
  };
}
