// A sheet from another edition carries that edition's parcels, or none. So the sealed pages that the reader came by
// hand them over again.
import { tellOfSection } from "../events.js";
import { one } from "../page.js";
import { retrace } from "../retrace.js";
import { game } from "./data.js";
import { joinParcels } from "./parcel.js";

/** @param {Document} page */
const parcelOn = (page) => JSON.parse(page.getElementById("page-rules")?.textContent || "{}").parcel;

/**
 * Calls `then` with the sheet, once its parcel is of this edition; at once if it is already. If the host is out of
 * reach the sheet stays as it is, and the next page tries again.
 * @param {any} sheet
 * @param {import("../places.js").Place[]} path which ends at this page
 * @param {(sheet: any) => void} then
 */
export function withFreshParcel(sheet, path, then) {
  const edition = game.parcels?.edition;
  if (!edition || sheet.parcel?.edition === edition) return then(sheet);
  /** @param {Document[]} pages */
  const renewed = (pages) => ({ ...sheet, parcel: { ...joinParcels(sheet.parcel, ...pages.map(parcelOn)), edition } });
  const behind = path.slice(0, -1);
  if (!behind.some(({ key }) => key)) return then(renewed([]));
  one("main").hidden = true;
  retrace(behind)
    .then(({ pages }) => renewed(pages))
    .catch(() => sheet)
    .then((best) => {
      one("main").hidden = false;
      then(best);
      tellOfSection();
    });
}
