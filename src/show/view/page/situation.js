// What the reasons speak of: the threats, pairs and blocks of a play, and their names.

/** @import { Play } from "./strategy.js" */
/** @import { Threat } from "./threats.js" */
import { cellsOf, openGroups, openPairs, stepAt } from "./cursor.js";
import { capitalised, joined } from "./dom.js";
import { threatsOf, turnLengths } from "./threats.js";

/** @param {Play} play @param {number[]} cells */
export const named = ({ table }, cells) => joined(cells.map((cell) => table.game.cells[cell]));
export const winnerIn = (/** @type {Play} */ { proof }) => capitalised(proof.winner);

/** The threats against the mover, and the stones that the mover has to meet them. @param {Play} play */
export function danger({ table: { game }, proof, position }, side = proof.winner) {
  const [stones, theirs] = turnLengths(game, proof, position);
  return { threats: threatsOf(game, position.owners, side, theirs), stones, theirs };
}

/** Such as "at a1 and at b2". @param {Play} play @param {Threat[]} threats */
export function places(play, threats) {
  const words = threats.map(({ cells }) => `${cells.length > 1 ? "with" : "at"} ${named(play, cells)}`);
  return joined([...new Set(words)]);
}

/** The pairs that the strategy keeps. @param {Play} play */
export function pairsOf({ proof, position: { owners }, cursor }) {
  const paired = cursor?.threads.filter(({ place }) => stepAt(proof, place).pairing) ?? [];
  const captured = cursor ? openPairs(cursor, owners) : [];
  return [...paired.flatMap((thread) => openGroups(proof, thread, owners)), ...captured];
}

/** The empty cells of each block or virtual connection, where there are several parts. @param {Play} play */
export function blocksOf({ proof, position: { owners }, cursor }) {
  const threads = cursor && cursor.threads.length > 1 ? cursor.threads : [];
  return threads
    .filter(({ place }) => !stepAt(proof, place).pairing)
    .map((thread) => cellsOf(proof, thread, "zone").filter((cell) => !owners[cell]))
    .filter((cells) => cells.length > 0);
}
