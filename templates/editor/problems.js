// The list of all that is wrong with the book.
import { severities } from "./assistance.js";
import { countOf, element, find } from "./dom.js";
import { placeOf } from "./language.js";

const most = 200; // that are listed

/**
 * @param {import("./assistance.js").Assistant} assistant
 * @param {import("./outline.js").Outline} outline
 */
export function listProblems({ book, client, offerHelp }, outline) {
  const all = () =>
    [...client.problems]
      .flatMap(([uri, problems]) => problems.map((problem) => ({ uri, ...problem })))
      .sort((one, other) => one.severity - other.severity);

  /** @param {ReturnType<typeof all>[0]} problem */
  function row({ uri, range, severity, message, data }) {
    const file = book.fileAt(uri);
    const [what, ...hint] = message.split("\n");
    const where = file ? (outline.passageAt(uri, range.start.line)?.heading ?? "the settings") : uri.split("/").at(-1);
    const go = () => file && book.goTo(file, placeOf(file.state.doc, range));
    const mend = () => file && (go(), offerHelp(file, placeOf(file.state.doc, range)));
    const place = element(
      "small",
      { className: "place" },
      `${severity === 3 ? "note" : severities[severity - 1]} in ${where}`,
    );
    return element(
      "li",
      { className: severities[severity - 1] },
      element("button", { onclick: go }, place, what, element("small", {}, hint.join(" "))),
      file && data?.fix ? element("button", { className: "remedy", onclick: mend }, "Fix…") : "",
    );
  }

  let shown = "";
  function draw() {
    const problems = all();
    const serious = problems.filter(({ severity }) => severity < 3);
    Object.assign(find("#count"), {
      textContent: serious.length || "",
      className: serious[0]?.severity === 1 ? "error" : "",
    });
    if (find("#problems").hidden) return;
    const more =
      problems.length > most
        ? [element("li", { className: "empty" }, countOf(problems.length - most, "more problem"))]
        : [];
    const rows = [...problems.slice(0, most).map(row), ...more];
    // A button that is replaced loses the focus, and a click that has begun on it.
    const wanted = JSON.stringify([problems.slice(0, most), rows.map((each) => each.textContent)]);
    if (wanted !== shown) find("#problems ul").replaceChildren(...rows);
    shown = wanted;
    find("#problems > .empty").hidden = problems.length > 0;
    find("#fix").hidden = !problems.some(({ data }) => data?.fix === "sure");
  }

  client.listeners.push(draw);
  outline.onRefresh = draw;
  find("#problems").addEventListener("shown", draw);
}
