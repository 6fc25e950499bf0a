// What the script knows of the game. The build puts the real values in the place of this module.
//
// An id says by its first character what it stands for: + an item, # a codeword, @ a section that has been seen
// or noted, or a talent's gift that is owed, ~ a value that lasts for one section, ^ the same but the compiler's own.
// Any other is a score's or a talent's key.

/**
 * @typedef {number | string | any[]} Amount a number, an id, or an operator with its value and then its parts
 * @typedef {Record<string, number>} Values by id; what is missing is 0
 * @typedef {Record<string, string[]>} Names by id: what it is called, and what using it does
 * @typedef {Record<string, string[][]>} Forms by id, as formats/site/forms.cpp writes them
 * @typedef {{ kind: string, rule: number, to: number, open: Amount, foe?: number }} Option
 *
 * @typedef {object} Instruction One of the steps that rules/program.hpp describes.
 * @property {string} do
 * @property {number} [rule]
 * @property {string} [id]
 * @property {Amount} [amount]
 * @property {number} [to]
 * @property {string} [page]
 * @property {string} [label]
 * @property {number} [again]
 * @property {boolean} [usable]
 * @property {Option[]} [options]
 * @property {number} [kind] from which a thing is dropped
 * @property {boolean} [quiet]
 * @property {boolean} [together]
 *
 * @typedef {{ id: string, kind: string, min: number, max: Amount, zero?: string, unlisted?: boolean }} Variable
 * @typedef {{ id: string, open: Amount, code: Instruction[] }} Use
 * @typedef {Record<string, number[]>} Gear by id: a thing's size, its bonus, and then its kinds
 * @typedef {{ name: string, heading: string, choose: number, from: { id: string, gives: string, owed?: string }[] }} TalentGroup
 * @typedef {{ mark: string, title: string, carried: Record<string, string> }} Predecessor with our ids by its own
 * @typedef {Record<string, number[][]>} Tables by their marks
 *
 * @typedef {object} Scene What a section's page knows.
 * @property {Instruction[]} [code]
 * @property {Names} [names]
 * @property {Record<string, string>} [labels]
 * @property {Record<string, { ware: string, paid: string, gained: string }>} [prices] of markets, by rule
 * @property {Forms} [forms]
 * @property {boolean} [ending]
 * @property {Variable[]} [variables] those of foes, if the script may not know them
 * @property {Tables} [tables] that the script may not know
 * @property {import("./parcel.js").Parcel} [parcel]
 *
 * @typedef {typeof game} Game
 */

export const game = {
  variables: /** @type {Variable[]} */ ([]),
  names: /** @type {Names} */ ({}),
  beginnings: /** @type {[id: string, amount: Amount, formula: string][]} */ ([]),
  talents: /** @type {TalentGroup[]} */ ([]),
  points: { share: 0, among: /** @type {string[]} */ ([]) },
  follows: /** @type {Predecessor[]} */ ([]),
  title: "",
  kinds: /** @type {{ name: string, limit?: Amount }[]} */ ([]),
  gear: /** @type {Gear} */ ({}),
  uses: /** @type {Use[]} */ ([]),
  tables: /** @type {Tables} */ ({}),
  byName: /** @type {Record<string, string>} */ ({}), // ids, by a hash of their names
  findable: /** @type {string[]} */ ([]), // the ids of all items and codewords
  dice: /** @type {[count: number, sides: number, label: string][]} */ ([]),
  forms: /** @type {Forms} */ ({}),
  // If sealed pages hand any over: a mark of them all, and the ids of what only they can tell of.
  parcels: /** @type {{ edition: string, sealed: string[] } | null} */ (null),
};
