// A riddle's form. The page that an answer names is the check: there is nothing here to compare it with.
import { normaliseAnswer } from "./answer.js";
import { book } from "./book.js";
import { pageName } from "./names.js";
import { peek } from "./peek.js";
import { sha256 } from "./sha256.js";

/** @param {HTMLFormElement} form */
export function setUpRiddle(form) {
  const input = /** @type {HTMLInputElement} */ (form.querySelector("input"));
  const verdict = /** @type {HTMLElement} */ (form.querySelector(".verdict"));
  const { salt, correction = "0", exact } = form.dataset;

  /** @param {string} typed */
  async function judge(typed) {
    const answer = normaliseAnswer(typed, exact !== undefined);
    if (!typed.trim()) return book.say.empty;
    const found = await peek(pageName(sha256(new TextEncoder().encode(salt + answer)), correction));
    if (!found) return book.say.wrong.replace("{answer}", () => typed.trim());
    const reply = found.getElementById("reply")?.textContent;
    if (!reply) location.assign(found.documentElement.dataset.page ?? "");
    return reply ?? "";
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    verdict.textContent = "";
    verdict.textContent = await judge(input.value).catch(() => book.say.offline);
    input.select();
  });
}
