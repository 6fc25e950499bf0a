// What a sealed site's script may not know of the game. A sealed page hands it over with what makes it possible, and
// the sheet carries it from there to every other page. formats/site/disclosure.hpp says what goes where.
import { evaluate } from "./amount.js";

/**
 * @typedef {import("./data.js").Instruction} Instruction
 * @typedef {import("./data.js").Use} Use
 *
 * @typedef {object} Parcel
 * @property {string} [edition] of the parcels that it was made of, if recall.js knows that it lacks none
 * @property {Record<string, Use | null>} [uses] by id
 * @property {Record<string, string>} [zeros] where each score leads when it runs out
 * @property {Record<string, Instruction>} [steps] by the marks that stand in their places, as a step's `do`
 * @property {import("./data.js").Tables} [tables]
 * @property {import("./data.js").Names} [names]
 * @property {Record<string, string>} [byName]
 * @property {import("./data.js").Gear} [gear]
 * @property {import("./data.js").Forms} [forms]
 */

/** @type {(value: unknown, depth: number, type: string) => boolean} lists within lists, of one type */
const isNested = (value, depth, type) =>
  depth ? Array.isArray(value) && value.every((each) => isNested(each, depth - 1, type)) : typeof value === type;
/** @type {(address: unknown) => boolean} */
const staysInBook = (address) => typeof address === "string" && /^[^:/\\#]+\.html(#|$)/.test(address);

/**
 * @param {any} amount
 * @param {Parcel} parcel
 */
function isAmount(amount, { tables = {} }) {
  try {
    return Number.isFinite(evaluate(amount ?? 0, { values: {}, tables, die: () => 1 }));
  } catch {
    return false;
  }
}

/** @type {(step: any, parcel: Parcel) => boolean} */
const isStep = (step, parcel) =>
  typeof step?.do === "string" &&
  isNested([step.id ?? "", step.label ?? ""], 1, "string") &&
  isAmount(step.amount, parcel) &&
  (step.page === undefined || staysInBook(step.page));

/**
 * A permalink or a save may hold anything. Tables come first, as amounts read them.
 * @type {Record<string, (value: any, parcel: Parcel, key: string) => boolean>}
 */
const parcelParts = {
  tables: (table) => isNested(table, 2, "number"),
  uses: (use, parcel, id) =>
    use === null ||
    (use?.id === id &&
      isAmount(use.open, parcel) &&
      Array.isArray(use.code) &&
      use.code.every(
        (/** @type {any} */ step, /** @type {number} */ at) =>
          isStep(step, parcel) &&
          (step.do === "set" || step.do === "leave" || (Number.isInteger(step.to) && step.to > at)),
      )),
  zeros: staysInBook,
  steps: (step, parcel, mark) =>
    /^[0-9a-f]{8}$/.test(mark) && isStep(step, parcel) && !("to" in step || "options" in step),
  names: (name) => isNested(name, 1, "string"),
  byName: (id) => typeof id === "string",
  gear: (gear) => isNested(gear, 1, "number") && gear.length > 2,
  forms: (rows) => isNested(rows, 2, "string"),
};

/**
 * One of several, with only what is sound. A later one has the last word.
 * @param {...any} parcels
 * @returns {Parcel}
 */
export function joinParcels(...parcels) {
  /** @type {Record<string, object>} */
  const joined = {};
  for (const [part, isSound] of Object.entries(parcelParts)) {
    const entries = parcels
      .flatMap((parcel) => Object.entries(parcel?.[part] ?? {}))
      .filter(([key, value]) => isSound(value, joined, key));
    if (entries.length) joined[part] = Object.fromEntries(entries);
  }
  return joined;
}

/**
 * The game and the scene as this reader may know them, and the parcel to carry on. What the page and the script say
 * comes before what was carried, which may be from an older edition.
 * @param {import("./data.js").Game} game
 * @param {import("./data.js").Scene} scene
 * @param {Parcel} [carried]
 * @returns {{ game: import("./data.js").Game, scene: import("./data.js").Scene, parcel?: Parcel }}
 */
export function openParcels(game, scene, carried) {
  const edition = carried?.edition === game.parcels?.edition ? carried?.edition : undefined;
  const parcel = game.parcels ? { ...joinParcels(carried, scene.parcel), edition } : undefined;
  const { uses = {}, zeros = {}, steps = {}, tables, names = {}, byName = {}, gear = {}, forms } = parcel ?? {};
  /** @param {string} id */
  const isSealed = (id) => game.parcels?.sealed.includes(id);
  /** @param {Instruction[]} code */
  const completed = (code) => code.map((step) => ({ ...step, ...steps[step.do] }));
  const explained = Object.entries(names).filter(([id]) => id in game.names && isSealed(id));
  return {
    parcel,
    scene: { ...scene, code: scene.code && completed(scene.code), names: { ...names, ...scene.names } },
    game: {
      ...game,
      variables: [...game.variables, ...(scene.variables ?? [])].map((each) => ({ zero: zeros[each.id], ...each })),
      uses: [
        ...game.uses.map((use) => ({ ...use, code: completed(use.code) })),
        ...Object.values(uses).flatMap((use) => (use && isSealed(use.id) ? [use] : [])),
      ],
      tables: { ...tables, ...game.tables, ...scene.tables },
      names: { ...game.names, ...Object.fromEntries(explained) },
      byName: { ...Object.fromEntries(Object.entries(byName).filter(([, id]) => isSealed(id))), ...game.byName },
      gear: { ...Object.fromEntries(Object.entries(gear).filter(([id]) => isSealed(id))), ...game.gear },
      forms: { ...game.forms, ...forms },
    },
  };
}
