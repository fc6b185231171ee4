// The map of first moves, on which a click starts that line.

/** @import { Data, Drawing, Openings, Table } from "./types.js" */
import { drawBoard } from "./board.js";
import { capitalised, counted } from "./dom.js";
import { firstPosition, mover } from "./referee.js";

/** For each first move that is decided, the place of its strategy. @param {Data} data */
export function linesByOpening({ strategies }) {
  return new Map(
    strategies.flatMap(({ proof }, place) =>
      proof?.firstMoves?.length === 1 ? [[proof.firstMoves[0], place]] : [],
    ),
  );
}

/** @param {Table} table @param {Openings} openings @param {number[]} playable @returns {Drawing & {summary: string}} */
export function drawOpenings(table, { player, within, moves, winning, undecided }, playable) {
  const position = firstPosition(table.game);
  const [who, starter] = [player, mover(table.game, position)].map(capitalised);
  const bound = within === null ? "" : ` within ${counted(within, "move")}`;
  const decided = new Set([...winning, ...undecided]);
  const losing = moves.filter((cell) => !decided.has(cell));
  /** @type {[kind: string, note: string, cells: number[], words: string][]} */
  const results = [
    ["wins", "+", winning, `${who} wins${bound} if ${starter} plays here`],
    ["fails", "−", losing, `${who} cannot force a win${bound}`],
    ["unknown", "?", undecided, "Unknown"],
  ];
  const each = (/** @type {1 | 3} */ part) =>
    new Map(results.flatMap((result) => result[2].map((cell) => [cell, result[part]])));
  const picture = drawBoard(table, {
    owners: position.owners,
    kinds: results.map(([kind, , cells]) => [`opening ${kind}`, cells]),
    notes: each(1),
    remarks: each(3),
    pairs: [],
    moves: playable,
  });
  return {
    picture,
    key: results.filter(([, , cells]) => cells.length > 0).map(([kind, , , words]) => [kind, words]),
    summary: `${who} wins${bound} after ${winning.length} of ${starter}'s ${counted(moves.length, "first move")}.`,
  };
}
