// The buttons that run tabook's commands on the book.
import { ask, find, offer, pickFile } from "./dom.js";
import { positionOf } from "./language.js";
import { addressOf, post } from "./server.js";
import { runTask } from "./task.js";

/**
 * Returns the function that renames what the cursor is on.
 * @param {import("./book.js").Book} book
 * @param {import("./language.js").LanguageClient} client
 */
export function setUpButtons(book, client) {
  /**
   * A command reads and writes the disk, so the page is brought into step before it and after it.
   * @param {string} title
   * @param {Record<string, string>} parameters
   * @param {File} [body]
   */
  async function press(title, parameters, body) {
    const result = await runTask(title, async () => {
      await book.settle();
      const done = await post("press", parameters, body);
      await book.settle();
      client.reread();
      return done;
    });
    const { output } = result;
    const href = addressOf("output", { button: parameters.button });
    if (output)
      Object.assign(find("#task a"), {
        href,
        download: output,
        textContent: `Download ${output}`,
        hidden: false,
      }).focus();
    return result;
  }

  find("#make").onclick = () => ask(find("#making"));
  for (const button of find("#making").querySelectorAll(".cards button"))
    button.onclick = async () => {
      const file = button.value === "merge" ? await pickFile(".docx,.json") : undefined;
      if (button.value !== "merge" || file)
        press(button.firstChild.textContent, { button: button.value, file: file?.name ?? "" }, file);
    };
  find("#fix").onclick = () => press("Fix all that are sure", { button: "fix" });

  // The command does it, and not the language server, as the lock and the translations change too.
  return async function rename() {
    const { doc, selection } = book.shown.state;
    const position = positionOf(doc, selection.main.head);
    const named = await client.request("textDocument/prepareRename", book.shown, { position }).catch(({ message }) => {
      offer(`${message[0].toUpperCase()}${message.slice(1)}.`);
    });
    if (!named) return;
    const input = find("#renaming input");
    input.value = named.placeholder;
    const asked = ask(find("#renaming"));
    input.select();
    if (!(await asked)) return;
    const { succeeded } = await press("Rename", { button: "rename", from: named.fullName, to: input.value.trim() });
    if (succeeded) find("#task").close();
    if (succeeded) book.view.focus();
  };
}
