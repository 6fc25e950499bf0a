// The reader's text size and theme, which hold for every book on a host.
import { stored } from "./saves.js";

const looksKey = "tabook:looks";

/** @param {{ size?: number, theme?: string }} change */
export function setLooks(change = {}) {
  const { dataset, style } = document.documentElement;
  let looks = { size: Number(style.getPropertyValue("--size")) || 100, theme: dataset.theme ?? "auto" };
  try {
    looks = { ...looks, ...JSON.parse(localStorage.getItem(looksKey) ?? "{}") };
  } catch {
    // the page's own looks serve
  }
  const size = Math.min(Math.max(Number(change.size ?? looks.size) || 100, 70), 200);
  const theme = String(change.theme ?? looks.theme);
  style.setProperty("--size", String(size));
  dataset.theme = theme;
  if (Object.keys(change).length > 0) stored((storage) => storage.setItem(looksKey, JSON.stringify({ size, theme })));
  return { size, theme };
}
