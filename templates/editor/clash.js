// Asks the author where two changes clash.
import { ask, find } from "./dom.js";

/**
 * Gives the text that is to stand there.
 * @param {import("./merge.js").Clash} clash
 * @param {string} where the other change was made
 */
async function show({ mine, theirs }, where) {
  find("#clash .mine").textContent = mine || "(deleted)";
  find("#clash .theirs").textContent = theirs || "(deleted)";
  find("#clash .where").textContent = where;
  const choice = await ask(find("#clash"));
  return choice === "mine" ? mine : choice === "theirs" ? theirs : [mine, theirs].filter(Boolean).join("\n\n");
}

let last = Promise.resolve("");

/**
 * One at a time, though several files may clash at once.
 * @type {typeof show}
 */
export const settleClash = (clash, where) => (last = last.then(() => show(clash, where)));
