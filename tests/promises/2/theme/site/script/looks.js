// The reader's text size and theme, which hold for every book on a host.
import { saves } from "./tab.js";

const looksKey = "tabook:looks";

/** @param {{ size?: number, theme?: string }} change */
export function setLooks(change = {}) {
  let looks = { size: 100, theme: "auto" };
  try {
    looks = { ...looks, ...JSON.parse(saves.get(looksKey) ?? "{}") };
  } catch {
    // the page's own looks serve
  }
  const size = Math.min(Math.max(Number(change.size ?? looks.size) || 100, 70), 200);
  const theme = String(change.theme ?? looks.theme);
  document.documentElement.style.setProperty("--size", String(size));
  document.documentElement.dataset.theme = theme;
  if (Object.keys(change).length > 0) saves.set(looksKey, JSON.stringify({ size, theme }));
  return { size, theme };
}
