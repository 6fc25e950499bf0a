// What a reader decides about a hero once the scores are rolled. It knows no browser. rules/hero.cpp is its twin.

/** @typedef {import("./visit.js").Visit} Visit */

/**
 * Gives the hero a talent, or a score one point.
 * @param {Visit} visit
 * @param {string} id
 */
export function pick(visit, id) {
  const talent = visit.game.talents.flatMap(({ from }) => from).find((each) => each.id === id);
  const value = talent ? 1 : visit.values[id] + 1;
  if (!talent) visit.assign(`${id}.start`, value);
  visit.assign(id, value);
  if (talent?.owed) visit.assign(talent.owed, 1);
}

/**
 * Whether a score can take another point. Its start has the `max` that it can never pass.
 * @param {Visit} visit
 * @param {string} id
 */
export const hasRoomForPoint = ({ game, values }, id) =>
  values[id] < Number(game.variables.find((each) => each.id === `${id}.start`)?.max);

/**
 * What is still to be decided. A veteran keeps their talents, and a score that they have carried takes no points.
 * @param {import("./data.js").Game} game
 * @param {import("./data.js").Values} carried
 */
export function openPicks({ talents, points }, carried) {
  const groups = talents.map((group) => {
    const held = group.from.filter(({ id }) => carried[id]).length;
    return { ...group, wanted: group.choose - held };
  });
  const among = points.among.filter((id) => !(id in carried));
  return { groups: groups.filter(({ wanted }) => wanted > 0), among, share: among.length ? points.share : 0 };
}
