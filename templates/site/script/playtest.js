// "Comment on this section". Only a draft's script has this module.
import { Feedback } from "./feedback.js";
import { labelHere } from "./label.js";
import { make, one, say } from "./page.js";
import { onSeated } from "./section.js";
import { remember, saves, thisPage } from "./tab.js";

const feedback = new Feedback(saves);

// Here and not in saves.js, which an older theme may have replaced.
const plainSaves = { export: saves.export.bind(saves), import: saves.import.bind(saves) };
saves.export = () => JSON.stringify({ ...JSON.parse(plainSaves.export()), playtest: feedback.whole() }, null, 1);
saves.import = (text) => {
  const verdict = plainSaves.import(text);
  const sound = verdict === "imported" || verdict === "import-known";
  return sound && feedback.add(JSON.parse(text).playtest) ? "imported" : verdict;
};

function exportForAuthor() {
  const href = URL.createObjectURL(new Blob([saves.export()], { type: "application/json" }));
  make("a", { href, download: `${[document.title, feedback.tester].filter(Boolean).join(" - ")}.json` }).click();
}

/** @param {HTMLDetailsElement} box */
function setUpCommentBox(box) {
  const { section = "", draft = "" } = box.dataset;
  const [field, name] = [one("textarea", box), one("input", box)];
  const freshId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
  let id = freshId(); // of the comment that is being typed

  /** @param {import("./feedback.js").TesterComment} comment */
  function keep(comment) {
    feedback.keep(comment);
    // Without storage, only this history entry has it.
    if (Object.keys(saves.carried).length > 0) remember(history.state?.scroll);
  }

  function show() {
    const comments = feedback.comments().filter((each) => each.section === section && each.id !== id);
    const rows = comments.map((comment) => {
      const remove = make("button", { className: "quiet" }, say("delete"));
      remove.onclick = (event) => {
        if (event.detail > 1) return; // a double click confirms nothing
        if (remove.textContent !== say("really-delete")) return void (remove.textContent = say("really-delete"));
        keep({ ...comment, text: "" });
        show();
        one("summary", box).focus();
      };
      return make("li", {}, make("span", { dir: "auto" }, comment.text), remove);
    });
    one(".comments", box).replaceChildren(...rows);
    one(".count", box).textContent = rows.length > 0 ? ` (${rows.length})` : "";
    name.value = feedback.tester;
  }

  function finishComment() {
    [id, field.value] = [freshId(), ""];
    show();
  }

  // Each letter is saved, as a tester may well turn the page without pressing anything.
  field.oninput = () => keep({ id, section, label: labelHere(), text: field.value, draft, time: Date.now() });
  name.oninput = () => (feedback.tester = name.value);
  one(".keep", box).onclick = () => (field.value.trim() ? finishComment() : field.focus());
  one(".send", box).onclick = () => (finishComment(), exportForAuthor());
  // Else the box would open below the window's edge.
  one("summary", box).onclick = () => requestAnimationFrame(() => box.scrollIntoView({ block: "nearest" }));
  for (const type of ["saves", "storage", "pageshow"]) addEventListener(type, show);
  box.open = document.documentElement.dataset.kind === "ending";
  feedback.see(thisPage, { section, label: labelHere() });
  show();
}

onSeated.push(() => {
  const template = document.querySelector("template#playtest");
  const box = template instanceof HTMLTemplateElement && template.content.querySelector("details");
  if (!box) return;
  // Outside the text, which a game covers and draws anew.
  one("main").after(box);
  setUpCommentBox(box);
});
