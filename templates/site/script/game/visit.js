// Plays one section's steps. rules/machine.cpp is its twin.
import { clamp, evaluate, largestValue } from "./amount.js";
import { dueDrop } from "./kinds.js";

/**
 * @typedef {import("./data.js").Instruction} Instruction
 * @typedef {{ rule?: number, foe: number, round: number }} Fight
 *
 * @typedef {object} Happening What one step did.
 * @property {string} id
 * @property {number} value
 * @property {number} change
 * @property {import("./amount.js").Part[]} working
 * @property {number} [rule]
 * @property {Fight} [fight]
 *
 * @typedef {{ to: number, fight?: Fight, values?: import("./data.js").Values }} Detour A way round what has been done.
 */

export const rollId = "~0";
export const roundId = "~1";
const mostSteps = 200_000;

export class Visit {
  at = 0;
  /** @type {{ page?: string, zero?: string, rule?: number } | undefined} where the reader is sent, and by what */
  leaving;
  /** @type {Fight | undefined} */
  fight;
  /** @type {Happening[]} */
  happenings = [];
  /** @type {Map<number | undefined, boolean>} the conditional texts */
  shown = new Map();
  /** @type {Set<number | undefined>} the rules that have been come to */
  passed = new Set();
  /** @type {Map<number, Detour>} by step: what the reader did under an earlier edition, and must not do again */
  detours = new Map();

  /**
   * @param {import("./data.js").Game} game
   * @param {import("./data.js").Scene} scene
   * @param {import("./data.js").Values} values
   * @param {(sides: number) => number} die
   */
  constructor(game, scene, values, die) {
    this.game = game;
    this.scene = scene;
    this.values = values;
    this.tables = game.tables;
    this.gear = game.gear;
    this.die = die;
  }

  /** @returns {Instruction} */
  get step() {
    return this.scene.code?.[this.at] ?? { do: "stand", again: this.at };
  }

  /** @param {import("./data.js").Amount} [amount] */
  holds = (amount = 0) => evaluate(amount, this) !== 0;

  /**
   * Whether a score is still kept off the sheet. It has no value until it is first gained.
   * @param {string} id
   */
  isUnlisted(id) {
    return !(id in this.values) && this.game.variables.some((each) => each.id === id && each.unlisted);
  }

  /** Those that are on the sheet. */
  get scores() {
    return this.game.variables.filter(({ id, kind }) => kind === "score" && !this.isUnlisted(id));
  }

  /**
   * Gives a variable a value within its bounds. Returns the score that has run out by this, if it leads somewhere.
   * @param {string} id
   * @param {number} value
   * @returns {{ id: string, zero?: string } | undefined}
   */
  assign(id, value) {
    const known = this.game.variables.find((each) => each.id === id);
    const { min, max } =
      known ?? ("~^".includes(id[0]) ? { min: -largestValue, max: largestValue } : { min: 0, max: 1 });
    const before = this.values[id] ?? 0;
    const after = clamp(value, min, evaluate(max, this));
    if (!after && this.isUnlisted(id)) return undefined;
    this.values[id] = after;
    const score = id.slice(0, -".start".length);
    if (known?.kind === "start") return this.assign(score, this.values[score] ?? 0);
    return before > 0 && this.values[id] <= 0 && known?.zero ? known : undefined;
  }

  /**
   * @param {Instruction} step
   * @param {string} id
   */
  change(step, id) {
    /** @type {Happening["working"]} */
    const working = [];
    const before = this.values[id] ?? 0;
    const spent = this.assign(id, evaluate(step.amount ?? 0, this, working));
    const value = this.values[id];
    if (this.fight && id === roundId) this.fight = { ...this.fight, round: value };
    if (id[0] !== "^" && !step.quiet && !this.isUnlisted(id))
      this.happenings.push({ id, value, change: value - before, working, rule: step.rule, fight: this.fight });
    if (spent && !this.scene.ending) this.leaving = { page: spent.zero, zero: spent.id, rule: step.rule };
  }

  /**
   * Returns the index of the next step.
   * @param {Instruction} step
   * @param {number} at
   */
  perform(step, at) {
    this.passed.add(step.rule);
    if (step.id) this.change(step, step.id);
    if (step.do === "leave") this.leaving = { page: step.page, rule: step.rule };
    if (step.do === "show") this.shown.set(step.rule, this.holds(step.amount));
    if (step.do === "foe") this.fight = step.to === undefined ? undefined : { rule: step.rule, foe: step.to, round: 0 };
    if (step.do === "face" && this.fight) this.fight = { ...this.fight, foe: step.to ?? 0 };
    return step.do === "jump" || (step.do === "unless" && !this.holds(step.amount)) ? (step.to ?? 0) : at + 1;
  }

  /** @param {Detour} detour */
  takeDetour({ to, fight, values }) {
    this.detours.delete(this.at);
    Object.assign(this.values, values);
    this.fight = fight;
    this.at = to;
  }

  /** What can be done where the reader stands: an option's index, "on", "yes", "no", or "use" or "drop" and an id. */
  actions() {
    const { step } = this;
    if (this.leaving) return [];
    if (step.do === "pause") return ["on"];
    if (step.do === "drop") return dueDrop(this)?.things.map(({ id }) => `drop ${id}`) ?? ["on"];
    if (step.do === "ask") return this.holds(step.amount) ? ["yes", "no"] : ["no"];
    return [
      ...(step.options ?? []).flatMap((option, i) => (this.holds(option.open) ? [String(i)] : [])),
      ...(step.to === undefined ? [] : ["on"]),
      ...this.game.uses.flatMap((use) => (step.usable && this.holds(use.open) ? [`use ${use.id}`] : [])),
    ];
  }

  /**
   * Goes on until the reader has something to decide, or leaves.
   * @param {(step: Instruction) => boolean} waits whether to stop all the same
   */
  advance(waits) {
    for (let steps = 0; steps < mostSteps && !this.leaving; steps++) {
      const { step } = this;
      const detour = this.detours.get(this.at);
      if (detour) {
        this.takeDetour(detour);
        continue;
      }
      if (!["stand", "ask", "drop", "pause"].includes(step.do)) {
        this.at = this.perform(step, this.at);
        continue;
      }
      const actions = this.actions();
      if (actions.length !== 1 || !/^(on|no|drop .*)$/.test(actions[0]) || waits(step)) return;
      this.act(actions[0]);
    }
  }

  /** @param {string} action one of `actions()` */
  act(action) {
    const { step } = this;
    if (action.startsWith("drop ")) {
      const id = action.slice("drop ".length);
      this.change({ ...step, amount: ["-", 0, id, 1] }, id);
      if (step.kind === undefined) return;
    }
    const use = this.game.uses.find(({ id }) => action === `use ${id}`);
    const onward = action === "yes" ? undefined : step.to;
    this.at = (use ? step.again : (step.options?.[Number(action)]?.to ?? onward)) ?? this.at + 1;
    for (let at = 0; use && at < use.code.length && !this.leaving;) at = this.perform(use.code[at], at);
  }
}
