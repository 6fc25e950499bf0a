// A riddle's form. The page that an answer names is the check: there is nothing here to compare it with.
import { normaliseAnswer } from "./answer.js";
import { book } from "./book.js";
import { toBytes } from "./bytes.js";
import { pageName } from "./names.js";
import { make, one, say } from "./page.js";
import { peek } from "./peek.js";
import { canUnseal, deriveDoor } from "./seal.js";
import { sha256 } from "./sha256.js";
import { goTo } from "./travel.js";

/**
 * @typedef {object} Attempts What a playthrough has tried at this riddle.
 * @property {() => { guesses: string[], hints: number }} read
 * @property {(guesses: string[], hints: number) => void} write
 */

/**
 * Returns a function that shows the attempts anew.
 * @param {HTMLElement} form
 * @param {Attempts} attempts
 */
export function setUpRiddle(form, attempts) {
  const input = one("input", form);
  const verdict = one(".verdict", form);
  const hints = [...form.querySelectorAll("details")];
  const { salt = "", correction = "0", exact } = form.dataset;
  let busy = false;

  function show() {
    const { guesses, hints: open } = attempts.read();
    one(".guesses", form).replaceChildren(
      ...(guesses.length ? [say("tried"), " "] : []),
      ...guesses.flatMap((guess, i) => [i ? ", " : "", make("bdi", {}, guess)]),
    );
    hints.forEach((hint, i) => (hint.open = i < open));
  }

  /** @param {string} answer */
  async function open(answer) {
    if (!book.rounds) return peek({ page: pageName(sha256(toBytes(salt + answer)), correction) });
    verdict.replaceChildren(say("checking"), " ", make("progress", { ariaLabel: say("checking") }));
    const { hash, key } = await deriveDoor(answer, salt);
    return peek({ page: pageName(hash, "0"), key });
  }

  /** @param {string} typed */
  async function judge(typed) {
    if (!typed) return say("empty");
    if (book.rounds && !canUnseal()) return say("insecure");
    const answer = normaliseAnswer(typed, exact !== undefined);
    const found = answer ? await open(answer) : null;
    if (found && found.reply === undefined) {
      input.value = "";
      goTo(found, false);
      return "";
    }
    const { guesses, hints: opened } = attempts.read();
    attempts.write([...guesses.filter((guess) => guess !== typed), typed].slice(-50), opened);
    show();
    return found?.reply ?? say("wrong", { answer: typed });
  }

  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    if (busy) return;
    busy = true;
    verdict.textContent = "";
    verdict.textContent = await judge(input.value.trim()).catch(() => say("offline"));
    busy = false;
    if (verdict.textContent) input.select();
  }

  // Not the form's own submitting, which a sandbox may forbid. An Enter that confirms an input method's text is not ours.
  input.addEventListener(
    "keydown",
    (event) => event.key === "Enter" && !event.isComposing && event.keyCode !== 229 && submit(event),
  );
  one("button", form).addEventListener("click", submit);
  form.addEventListener("submit", (event) => event.preventDefault());
  hints.forEach((hint, i) =>
    hint.addEventListener("toggle", () => {
      const { guesses, hints: opened } = attempts.read();
      if (hint.open && i >= opened) attempts.write(guesses, i + 1);
    }),
  );
  show();
  return show;
}
