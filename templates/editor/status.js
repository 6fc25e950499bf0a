// Says whether the text is saved, and what to do if it cannot be.
import { element, find } from "./dom.js";
import { Refusal } from "./server.js";

/** @param {import("./book.js").Book} book */
export function showStatus(book) {
  const isKept = () => book.files.every((file) => file.isKept || file.unsaved.empty);

  /** @param {Error} trouble */
  function advice(trouble) {
    const cause =
      trouble instanceof Refusal && trouble.isGone ? trouble.message : `${trouble.message.replace("\n", ": ")}.`;
    if (book.isSaved) return cause;
    return isKept()
      ? `${cause} What you type is kept in this browser, and will be saved as soon as it can be.`
      : `${cause} This browser has no room to keep your text either, so leave this tab open.`;
  }

  book.on("saving", () => {
    const { trouble, isSaved } = book;
    const words = isSaved ? "Saved" : trouble ? "Not saved yet" : "Saving…";
    if (find("#status").textContent !== words) find("#status").textContent = words;
    find("#status").className = trouble && !isSaved ? "failing" : "";
    find("#alarm").hidden = !trouble;
    if (trouble && find("#alarm p").textContent !== advice(trouble)) find("#alarm p").textContent = advice(trouble);
  });

  find("#alarm button").onclick = () => {
    const href = URL.createObjectURL(new Blob([book.shown.state.doc.toString()]));
    element("a", { href, download: book.shown.name }).click();
  };
  addEventListener(
    "beforeunload",
    (event) => void (!book.isSaved && (book.trouble || !isKept()) && event.preventDefault()),
  );
}
