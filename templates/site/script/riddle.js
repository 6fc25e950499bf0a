// A riddle's form. The page that an answer names is the check: there is nothing here to compare it with.
import { normaliseAnswer, plainLetters } from "./answer.js";
import { book } from "./book.js";
import { toBytes } from "./bytes.js";
import { tellTheme } from "./events.js";
import { make, one, say } from "./page.js";
import { peek } from "./peek.js";
import { pageName } from "./places.js";
import { actAt } from "./playthrough.js";
import { canUnseal, deriveDoor } from "./seal.js";
import { sha256 } from "./sha256.js";
import { fromHere, tab, thisPage, update } from "./tab.js";
import { choices, go, renewal } from "./travel.js";

const guessesShown = 50;

/**
 * The page that an answer opens, as it was typed, in plain letters, or without the zeros before a number.
 * @param {string} typed
 * @param {DOMStringMap} riddle
 */
async function tryAnswer(typed, { salt = "", correction = "0", exact }) {
  const answer = normaliseAnswer(typed, exact !== undefined);
  const looser = exact === undefined ? [plainLetters(answer), answer.replace(/^0+(?=\d+$)/, "")] : [];
  for (const form of new Set(answer ? [answer, ...looser] : [])) {
    const { hash, key } = book.rounds
      ? await deriveDoor(form, salt)
      : { hash: sha256(toBytes(salt + form)), key: undefined };
    const found = await peek({ page: pageName(hash, book.rounds ? "0" : correction), key });
    if (found) return found;
  }
  return null;
}

/**
 * Makes a form's box open pages. It says so when the host is slow, and a new try takes the place of one that waits.
 * @param {HTMLElement} form
 * @param {string} wrong the phrase for what opens no page
 * @param {(typed: string) => void} [onWrong]
 */
export function setUpAnswerBox(form, wrong, onWrong) {
  const input = one("input", form);
  const verdict = one(".verdict", form);
  let tries = 0;

  /**
   * @param {string} typed
   * @returns {Promise<() => (string | Node)[]>} what to do and say, if no later try has come
   */
  async function judge(typed) {
    if (!typed) return () => [say("empty")];
    if (book.rounds && !canUnseal()) return () => [say("insecure")];
    const found = await tryAnswer(typed, form.dataset);
    const renew = found ? null : await renewal(fromHere({ intent: "view", notice: "new-edition" }));
    return () => {
      if (!renew && form.matches(".riddle"))
        tellTheme("answer", { answer: typed, right: Boolean(found && !found.reply) });
      if (renew) renew();
      else if (found && !found.reply)
        go(found, fromHere({ intent: "choose", choice: "answer", sheet: choices.take(form, false)?.sheet }));
      else return (onWrong?.(typed), found?.reply ?? [say(wrong, { answer: typed })]);
      input.value = "";
      return [];
    };
  }

  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    const own = ++tries;
    verdict.textContent = "";
    const checking = () =>
      verdict.replaceChildren(say("checking"), " ", make("progress", { ariaLabel: say("checking") }));
    const slow = setTimeout(checking, book.rounds ? 0 : 400);
    const finish = await judge(input.value.trim()).catch(() => () => [say("offline")]);
    clearTimeout(slow);
    if (own !== tries) return;
    verdict.replaceChildren(...finish());
    if (!verdict.textContent) return;
    input.select();
    verdict.scrollIntoView({ block: "nearest" });
  }

  // Not the form's own submitting, which a sandbox may forbid. An Enter that confirms an input method's text is not ours.
  input.addEventListener(
    "keydown",
    (event) => event.key === "Enter" && !event.isComposing && event.keyCode !== 229 && submit(event),
  );
  one("button", form).addEventListener("click", submit);
  form.addEventListener("submit", (event) => event.preventDefault());
}

/**
 * Even looking at a storage may throw.
 * @template T
 * @param {(storage: Storage) => T} action
 */
function inThisTab(action) {
  try {
    return action(sessionStorage);
  } catch {
    return null;
  }
}

/**
 * Returns a function that shows the playthrough's guesses anew.
 * @param {HTMLElement} form
 */
export function setUpRiddle(form) {
  const hints = [...form.querySelectorAll("details")];
  const tried = () => tab.seat?.play.guesses[thisPage] ?? [];
  const opened = () => tab.seat?.play.hints[thisPage] ?? 0;

  function show() {
    const guesses = tried().slice(-guessesShown);
    one(".guesses", form).replaceChildren(
      ...(guesses.length ? [say("tried"), " "] : []),
      ...guesses.flatMap((guess, i) => [i ? ", " : "", make("bdi", {}, guess)]),
    );
  }

  setUpAnswerBox(form, "wrong", (typed) => {
    update((play, step) =>
      actAt({ ...play, guesses: { ...play.guesses, [thisPage]: [...tried(), typed] } }, step, Date.now()),
    );
    show();
  });

  // A tab that has been here shows the hints that it showed then, whatever another has opened since.
  const hintsKey = `tabook:${book.mark}:hints:${tab.seat?.play.id}:${thisPage}`;
  const noteHints = () =>
    inThisTab((storage) => storage.setItem(hintsKey, String([...hints, null].findIndex((hint) => !hint?.open))));
  const shown = Number(inThisTab((storage) => storage.getItem(hintsKey)) ?? opened());
  hints.forEach((hint, i) => {
    hint.open = i < shown;
    hint.addEventListener("toggle", () => {
      noteHints();
      if (hint.open && i >= opened())
        update((play, step) => actAt({ ...play, hints: { ...play.hints, [thisPage]: i + 1 } }, step, Date.now()));
    });
  });
  noteHints();
  show();
  return show;
}
