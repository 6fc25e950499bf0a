// Earlier versions of the file that is shown: how each differs from the text, and going back to it.
import { ask, element, find, offer } from "./dom.js";
import { textOf } from "./file.js";
import { changesBetween, differences } from "./merge.js";
import { get, post } from "./server.js";

const most = 300; // differences that are shown
const context = 90; // characters on either side of one

/** @type {(version: string) => string} */
const timeOf = (version) =>
  new Date(version.replace(/T(\d+)-(\d+)-/, "T$1:$2:")).toLocaleString(undefined, {
    dateStyle: "medium",
    timeStyle: "medium",
  });

/** @type {(then: string, now: string) => HTMLElement[]} */
function comparison(then, now) {
  const changes = differences(then, now);
  /** @type {HTMLElement[]} */
  const paragraphs = [];
  for (const [at, { fromA, toA, fromB, toB }] of changes.slice(0, most).entries()) {
    const [last, next] = [changes[at - 1]?.toB ?? -Infinity, changes[at + 1]?.fromB ?? Infinity];
    if (fromB - last > 2 * context)
      paragraphs.push(element("p", {}, now.slice(Math.max(fromB - context, 0), fromB).trimStart()));
    const after = next - toB > 2 * context ? now.slice(toB, toB + context).trimEnd() : now.slice(toB, next);
    paragraphs
      .at(-1)
      ?.append(element("del", {}, then.slice(fromA, toA)), element("ins", {}, now.slice(fromB, toB)), after);
  }
  if (changes.length > most) paragraphs.push(element("p", {}, `There are ${changes.length - most} more differences.`));
  return paragraphs.length ? paragraphs : [element("p", {}, "This is the same as your text.")];
}

/** @param {import("./book.js").Book} book */
export function setUpVersions(book) {
  const select = find("#history select");

  async function browse() {
    const file = book.shown;
    const read = async () => (await get("version", { file: file.name, version: select.value })).text;
    await book.settle();
    /** @type {string[]} */
    const versions = await get("versions", { file: file.name });
    select.replaceChildren(...versions.map((version) => new Option(timeOf(version), version)));
    select.selectedIndex = Math.min(1, versions.length - 1); // the newest is the text itself
    select.onchange = async () =>
      find("#history .difference").replaceChildren(...comparison(await read(), file.state.doc.toString()));
    await select.onchange();
    if (!(await ask(find("#history")))) return;
    const text = await read();
    await post("keep", { file: file.name }, file.state.doc.toString());
    file.dispatch({ changes: changesBetween(file.state.doc, textOf(text)) });
    book.view.focus();
  }

  find("#versions").onclick = () => browse().catch(({ message }) => offer(message));
}
