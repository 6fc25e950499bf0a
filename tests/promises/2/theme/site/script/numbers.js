// "Turn to a number", in a book with secret ways. Every section has it, and a number is tried as an answer is.
import { one } from "./page.js";
import { setUpAnswerBox } from "./riddle.js";
import { onSeated } from "./section.js";

onSeated.push(() => {
  const box = one("details.turn");
  box.hidden = false;
  box.addEventListener("toggle", () => box.hasAttribute("open") && one("input", box).focus());
  setUpAnswerBox(box, "number-wrong");
});
