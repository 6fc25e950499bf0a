// The editor's page: it puts the parts together.
import { defaultKeymap } from "@codemirror/commands";
import { drawSelection, dropCursor, EditorView, keymap } from "@codemirror/view";
import { Assistant } from "./assistance.js";
import { Book } from "./book.js";
import { setUpDesign } from "./design.js";
import { dictation } from "./dictation.js";
import { ask, find, offer, setUpTabs } from "./dom.js";
import { LanguageClient } from "./language.js";
import { setUpButtons } from "./make.js";
import { markdown } from "./markdown.js";
import { marks } from "./marks.js";
import { Outline } from "./outline.js";
import { setUpPictures } from "./pictures.js";
import { setUpPreviews } from "./previews.js";
import { listProblems } from "./problems.js";
import { setUpSearch } from "./search.js";
import { get, shareAddress } from "./server.js";
import { chooseBook } from "./start.js";
import { showStatus } from "./status.js";
import { undoing } from "./undo.js";
import { setUpVersions } from "./versions.js";

/** @param {Book} book */
function listFiles(book) {
  const select = find("#files");
  book.on("files", () => {
    select.hidden = book.files.length < 2;
    select.replaceChildren(...book.files.map((file) => new Option(file.name, file.uri, false, file === book.shown)));
  });
  select.onchange = () => book.show(book.files[select.selectedIndex]);
}

/** @param {Record<string, () => void>} deeds by key, with "Ctrl+" for Ctrl or Command */
function bindKeys(deeds) {
  addEventListener("keydown", (event) => {
    const name = `${event.ctrlKey || event.metaKey ? "Ctrl+" : ""}${event.shiftKey ? "Shift+" : ""}${event.key}`;
    if (!deeds[name] || event.defaultPrevented || find("dialog[open]")) return;
    event.preventDefault();
    deeds[name]();
  });
}

async function main() {
  const state = await get("state");
  if (!state.book) await chooseBook(state);
  find("#start").remove();
  find("#desk").hidden = false;
  setUpTabs();

  const book = new Book(find("#text"));
  const client = new LanguageClient(book);
  const outline = new Outline(book, client);
  const marking = marks(book, client, () => outline.language);
  const assistant = new Assistant(book, client, marking.refresh);
  const search = setUpSearch(book, client);
  const rename = setUpButtons(book, client, outline);
  const drops = setUpPictures(book);
  book.extensions = (file) => [
    assistant.extension(file),
    marking.extension,
    markdown,
    drops,
    dictation,
    undoing,
    drawSelection(),
    dropCursor(),
    keymap.of(defaultKeymap),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": "The book's text", tabindex: "0" }),
  ];
  showStatus(book);
  listFiles(book);
  listProblems(assistant, outline);
  setUpPreviews(book, outline);
  setUpDesign(book);
  setUpVersions(book);
  find("#find").onclick = search.open;
  find("#rename").onclick = rename;
  find("#help").onclick = () => ask(find("#helping"));
  bindKeys({
    "Ctrl+f": search.open,
    "Ctrl+Shift+Enter": search.listUses,
    "Ctrl+s": () => void book.settle().catch(() => {}),
    F2: rename,
    Escape: () => book.view.focus(),
  });

  book.on("files", () => book.show(book.shown));
  await book.settle().catch(() => {});
  if (book.path) shareAddress(book.path);
  book.watch();
}

main().catch(({ message }) => offer(message));
