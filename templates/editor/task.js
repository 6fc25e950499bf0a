// Slow work of tabook's, with its progress, a way to cancel it, and its report.
import { find } from "./dom.js";
import { get, post } from "./server.js";

/** @typedef {{ succeeded: boolean, stopped?: boolean, report: string, output?: string }} Result */

/**
 * Shows the dialog, which stays open for the report.
 * @param {string} title
 * @param {() => Promise<Result>} work
 */
export async function runTask(title, work) {
  const dialog = find("#task");
  const [bar, status, report, link] = ["progress", "p", "pre", "a"].map((part) => dialog.querySelector(part));
  const { stop, close } = dialog.querySelector("form").elements;
  /** @param {boolean} isBusy */
  function showBusy(isBusy) {
    bar.hidden = stop.hidden = !isBusy;
    report.hidden = close.hidden = isBusy;
    dialog.oncancel = (/** @type {Event} */ event) => void (isBusy && (event.preventDefault(), stop.click()));
    (isBusy ? stop : close).focus();
  }

  dialog.querySelector("h2").textContent = title;
  bar.removeAttribute("value");
  status.textContent = "Working…";
  link.hidden = true;
  let isStopped = false;
  stop.onclick = () => (isStopped = true);
  dialog.showModal();
  showBusy(true);
  const watch = setInterval(async () => {
    // It may not have begun at the first time of asking.
    if (isStopped) return post("stop").catch(() => {});
    const { progress } = await get("progress").catch(() => ({ progress: "" }));
    if (progress && !bar.hidden) [bar.value, status.textContent] = [parseInt(progress.split(" ").at(-1)), progress];
  }, 150);

  /** @type {Result} */
  const result = await work().catch((error) => ({ succeeded: false, report: error.message }));
  clearInterval(watch);
  status.textContent = result.succeeded
    ? "Done."
    : result.stopped
      ? "Cancelled. Nothing was changed."
      : "It could not be done.";
  report.textContent = result.stopped ? "" : result.report;
  showBusy(false);
  return result;
}
