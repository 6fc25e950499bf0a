// Where every page's script begins.
import { answerPeek } from "./peek.js";
import { setUpRiddle } from "./riddle.js";

if (!answerPeek()) {
  const form = document.querySelector("form.riddle");
  if (form instanceof HTMLFormElement) setUpRiddle(form);
}
