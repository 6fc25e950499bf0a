// The controls by which a reader shares out points and chooses talents.

import { make, say } from "../page.js";
import { hasRoomForPoint, openPicks, pick } from "./making.js";
import { withMinus } from "./outcome.js";
import { gameButton, setPressable } from "./parts.js";

/**
 * @typedef {object} Picker
 * @property {HTMLElement} view
 * @property {() => string[]} picks
 * @property {() => boolean} show brings it up to date with the sheet, and says whether the reader is done with it
 */

const tallyView = () => make("p", { className: "tally", ariaLive: "polite" });

/**
 * @param {import("./session.js").Session} session
 * @param {ReturnType<typeof openPicks>} open
 * @param {() => void} changed
 * @returns {Picker}
 */
function pointsPicker({ visit, names }, { among, share }, changed) {
  /** @type {string[]} */
  const picks = [];
  const tally = tallyView();
  const rows = among.map((id) => {
    const name = names[id][0];
    const less = gameButton("−", () => (picks.splice(picks.indexOf(id), 1), changed()), `less ${id}`, "quiet");
    const more = gameButton("+", () => (picks.push(id), changed()), `more ${id}`, "quiet");
    [less.ariaLabel, more.ariaLabel] = [`${name} −1`, `${name} +1`];
    const value = make("b", { ariaLive: "polite" });
    return { id, less, more, value, view: make("li", {}, make("span", {}, name), less, value, more) };
  });
  function show() {
    const hasRoom = (/** @type {string} */ id) => picks.length < share && hasRoomForPoint(visit, id);
    for (const { id, less, more, value } of rows) {
      setPressable(less, picks.includes(id));
      setPressable(more, hasRoom(id));
      value.textContent = withMinus(visit.values[id]);
    }
    const isDone = !among.some(hasRoom);
    tally.textContent = isDone ? "" : say("game-points-left", { count: share - picks.length });
    return isDone;
  }
  const list = make("ul", { className: "scores" }, ...rows.map(({ view }) => view));
  const legend = make("legend", {}, say("game-points", { count: share }));
  return { view: make("fieldset", { className: "talents points" }, legend, list, tally), picks: () => picks, show };
}

/**
 * @param {import("./session.js").Session} session
 * @param {ReturnType<typeof openPicks>["groups"][number]} group
 * @param {() => void} changed
 * @returns {Picker}
 */
function talentPicker({ visit, names }, { heading, wanted, from }, changed) {
  const type = wanted > 1 || from.some(({ id }) => visit.values[id]) ? "checkbox" : "radio";
  const boxes = from.map(({ id }) => {
    const held = { checked: true, disabled: true };
    return make("input", { type, name: `talent-${from[0].id}`, value: id, ...(visit.values[id] ? held : {}) });
  });
  const labels = from.map(({ id, gives }, i) =>
    make("label", {}, boxes[i], make("span", {}, names[id][0], ...(gives ? [" ", make("small", {}, gives)] : []))),
  );
  const tally = tallyView();
  const picks = () => boxes.filter((box) => box.checked && !box.disabled).map((box) => box.value);
  function show() {
    const more = wanted - picks().length;
    tally.textContent = more ? say(more > 0 ? "game-too-few" : "game-too-many", { count: Math.abs(more) }) : "";
    return !more;
  }
  const view = make(
    "fieldset",
    { className: "talents", onchange: changed },
    make("legend", {}, heading),
    ...labels,
    tally,
  );
  return { view, picks, show };
}

/**
 * They keep the session's sheet as the reader has picked it, and `done` closed until all is picked.
 * @param {import("./session.js").Session} session
 * @param {import("./data.js").Values} carried
 * @param {HTMLElement} done
 */
export function pickerViews(session, carried, done) {
  const { visit } = session;
  const open = openPicks(session.game, carried);
  const rolled = { ...visit.values };
  function changed() {
    for (const id of Object.keys(visit.values)) if (!(id in rolled)) delete visit.values[id];
    Object.assign(visit.values, rolled);
    for (const id of pickers.flatMap(({ picks }) => picks())) pick(visit, id);
    setPressable(done, pickers.map(({ show }) => show()).every(Boolean));
  }
  const pickers = [
    ...(open.share ? [pointsPicker(session, open, changed)] : []),
    ...open.groups.map((group) => talentPicker(session, group, changed)),
  ];
  const tallies = pickers.map(({ view }, i) =>
    view.lastElementChild ? (view.lastElementChild.id = `tally-${i}`) : "",
  );
  if (pickers.length) done.setAttribute("aria-describedby", tallies.join(" "));
  changed();
  return pickers.map(({ view }) => view);
}
