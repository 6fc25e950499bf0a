// The first page, where no book was named: going on with one, starting one, or importing one.
import { element, find, offer } from "./dom.js";
import { post } from "./server.js";
import { runTask } from "./task.js";

/**
 * Settles once a book is open.
 * @param {{ folder: string, books: string[] }} state
 * @returns {Promise<void>}
 */
export const chooseBook = ({ folder, books }) =>
  new Promise((resolve) => {
    find("#folder").textContent = folder;
    find("#known").hidden = !books.length;
    for (const book of books) {
      const onclick = () => post("open", { book }).then(resolve, ({ message }) => offer(message));
      find("#known ul").append(element("li", {}, element("button", { onclick }, book)));
    }
    find("#import select").append(...find("#new select").cloneNode(true).children);
    find("#import select").selectedIndex = 0;
    find("#import option").textContent = "Leave them as they are typed";
    for (const form of [find("#new"), find("#import")])
      form.onsubmit = async (/** @type {Event} */ event) => {
        event.preventDefault();
        const file = form.elements.file?.files[0];
        const parameters = {
          title: form.elements.title?.value ?? "",
          rules: form.elements.rules.value,
          file: file?.name ?? "",
        };
        const { succeeded } = await runTask(file ? "Import" : "A new book", () => post("create", parameters, file));
        // An import's report lists what to look at.
        if (succeeded && !file) find("#task").close();
        if (succeeded) resolve();
      };
    find("#start").hidden = false;
  });
