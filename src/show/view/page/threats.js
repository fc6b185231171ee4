// What a side could finish in its next turn. This reads the rules alone, and no proof.

/** @import { Game, Owners, Proof, Side } from "./types.js" */
/** @import { Position } from "./referee.js" */
import { range } from "./dom.js";
import { makersGoal, mover, rival, setsOf } from "./referee.js";

/**
 * @typedef {object} Threat
 * @property {number[]} cells The stones that win.
 * @property {number[]} stoppers Where one opposing stone ends the threat.
 * @property {number[]} set The stones that the side then wins with.
 */

/** A connection on a larger board is not tried cell by cell. */
const MOST_TRIED_CELLS = 1000;

/** How many stones the mover has left in this turn, and how many the other side then has.
 * @param {Game} game @param {Proof} proof @param {Position} position */
export function turnLengths(game, proof, position) {
  const [played, lengths, first] = [[...position.played], [0, 0], mover(game, position)];
  const most = Math.min(
    game.schedule.length ?? Infinity,
    played.length + position.owners.filter((owner) => !owner).length,
  );
  for (let { spent } = position; played.length < most && spent !== proof.budget; played.push(-1)) {
    const side = mover(game, { ...position, played });
    if (side === first && lengths[1] > 0) break;
    lengths[Number(side !== first)]++;
    spent += Number(side === proof.attacker);
  }
  return lengths;
}

/** With several `stones`, only the sets that are to be filled get more than the first.
 * @param {Game} game @param {Owners} owners @param {Side} side @param {number} stones @returns {Threat[]} */
function allThreats(game, owners, side, stones) {
  const { connect, share, lead } = side === "maker" ? game.goal : {};
  if (connect) {
    const tried = owners.length > MOST_TRIED_CELLS ? [] : range(owners.length);
    return tried.flatMap((cell) => {
      const set = !owners[cell] && makersGoal(game, owners, (it) => it === cell || owners[it] === side);
      return set ? [{ cells: [cell], stoppers: [cell], set }] : [];
    });
  }
  return setsOf(game, side).flatMap((set) => {
    const [held, free] = [side, null].map((owner) => set.filter((cell) => owners[cell] === owner));
    if (!share && set.some((cell) => owners[cell] === rival(side))) return [];
    if (!share && !lead) return free.length <= stones ? [{ cells: free, stoppers: free, set }] : [];
    const suffices = share
      ? (held.length + 1) * share.share.denominator >= set.length * share.share.numerator
      : held.length + 1 === lead?.lead;
    const threat = (/** @type {number} */ cell) => ({
      cells: [cell],
      stoppers: share ? [cell] : free,
      set: [...held, cell],
    });
    return suffices ? free.map(threat) : [];
  });
}

/** Those with the fewest stones come first. @param {Game} game @param {Owners} owners @param {Side} side @param {number} stones */
export function threatsOf(game, owners, side, stones) {
  const threats = stones > 0 ? allThreats(game, owners, side, stones) : [];
  return threats.sort((a, b) => a.cells.length - b.cells.length || a.cells[0] - b.cells[0]);
}

/** The cells at which one stone ends all the threats. @param {Threat[]} threats */
export function commonStoppers(threats) {
  return threats[0].stoppers.filter((cell) => threats.every(({ stoppers }) => stoppers.includes(cell)));
}

/** Whether so many `stones` are surely too few to end all the threats. @param {Threat[]} threats @param {number} stones */
export function areUnstoppable(threats, stones) {
  if (stones === 1) return commonStoppers(threats).length === 0;
  const used = new Set();
  const apart = threats.filter(
    ({ stoppers }) => !stoppers.some((cell) => used.has(cell)) && stoppers.map((cell) => used.add(cell)),
  );
  return apart.length > stones;
}
