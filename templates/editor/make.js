// The buttons that run tabook's commands on the book.
import { ask, find, offer, pickFile } from "./dom.js";
import { positionOf } from "./language.js";
import { addressOf, post } from "./server.js";
import { runTask } from "./task.js";
import { forgetUndoing } from "./undo.js";

/**
 * Returns the function that renames what the cursor is on, or else the section that it is in.
 * @param {import("./book.js").Book} book
 * @param {import("./language.js").LanguageClient} client
 * @param {import("./outline.js").Outline} outline
 */
export function setUpButtons(book, client, outline) {
  /**
   * A command reads and writes the disk, so the page is brought into step before it and after it.
   * @param {string} title
   * @param {Record<string, string>} parameters
   * @param {File} [body]
   */
  async function press(title, parameters, body) {
    const result = await runTask(title, async () => {
      await book.settle();
      const versions = new Map(book.files.map((file) => [file, file.version]));
      const done = await post("press", parameters, body);
      await book.settle();
      for (const [file, version] of versions) if (file.version !== version) forgetUndoing(file);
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
    // Its result stands below its notes.
    if (parameters.button === "tune") find("#task pre").scrollTop = find("#task pre").scrollHeight;

    return result;
  }

  find("#make").onclick = () => ask(find("#making"));
  for (const button of find("#making").querySelectorAll(".cards button"))
    button.onclick = async () => {
      const file = button.value === "merge" ? await pickFile(".docx,.json") : undefined;
      if (button.value !== "merge" || file)
        press(button.firstChild.textContent, { button: button.value, file: file?.name ?? "" }, file);
    };
  find("#fix").onclick = async () => {
    const before = book.version;
    await press("Fix all that are sure", { button: "fix" });
    // The list shows what is left.
    if (book.version !== before) find("#task").close();
  };

  async function nameToChange() {
    const { doc, selection } = book.shown.state;
    /** @param {import("./language.js").Position} position */
    const nameAt = (position) => client.request("textDocument/prepareRename", book.shown, { position });
    return nameAt(positionOf(doc, selection.main.head)).catch((error) => {
      if (!outline.current?.section) throw error;
      const { line, name } = outline.current;
      return nameAt({ line, character: Math.max(doc.line(line + 1).text.lastIndexOf(name), 0) });
    });
  }

  // The command does it, and not the language server, as the lock and the translations change too.
  return async function rename() {
    const named = await nameToChange().catch(({ message }) => {
      offer(`${message[0].toUpperCase()}${message.slice(1)}.`);
    });
    if (!named) return;
    const input = find("#renaming input");
    input.value = named.placeholder;
    const asked = ask(find("#renaming"));
    input.select();
    if (!(await asked)) return;
    const { succeeded } = await press("Rename", { button: "rename", from: named.fullName, to: input.value.trim() });
    if (!succeeded) return;
    find("#task").close();
    book.view.focus();
  };
}
