// A picture that is dropped, pasted or picked goes into the book's folder, and into its text.
import { EditorView } from "@codemirror/view";
import { find, offer, pickFile } from "./dom.js";
import { isCursorInSettings } from "./markdown.js";
import { post } from "./server.js";

/**
 * Gives its path from that file.
 * @type {(file: import("./file.js").BookFile, picture: File) => Promise<string>}
 */
export const savePicture = async (file, picture) =>
  (await post("picture", { file: file.name, name: picture.name }, picture)).path;

/**
 * Returns the extension that takes drops.
 * @param {import("./book.js").Book} book
 */
export function setUpPictures(book) {
  /** @param {Iterable<File>} pictures */
  async function add(pictures) {
    const file = book.shown;
    if (isCursorInSettings(file.state))
      return offer("A picture belongs in a section, and the cursor is in the settings.");
    for (const picture of pictures) {
      const path = await savePicture(file, picture).catch(({ message }) => offer(message));
      if (!path) return;
      const line = file.state.doc.lineAt(file.state.selection.main.head);
      const before = line.length ? "\n\n![" : "\n![";
      const description = "What the picture shows";
      file.dispatch({ changes: { from: line.to, insert: `${before}${description}](${path})\n` } });
      book.goTo(file, { from: line.to + before.length, to: line.to + before.length + description.length });
    }
  }

  find("#picture").onclick = async () => {
    const picture = await pickFile("image/*");
    if (picture) add([picture]);
  };
  // A file that misses the text must not take the page's place.
  for (const name of ["dragover", "drop"]) addEventListener(name, (event) => event.preventDefault());
  return EditorView.domEventHandlers({
    drop(event, view) {
      if (!event.dataTransfer?.files.length) return false;
      view.dispatch({ selection: { anchor: view.posAtCoords(event, false) } });
      return Boolean(add([...event.dataTransfer.files]));
    },
    // A word processor copies a picture of its text too.
    paste: ({ clipboardData: data }) =>
      Boolean(data?.files.length && !data.getData("text/plain") && add([...data.files])),
  });
}
