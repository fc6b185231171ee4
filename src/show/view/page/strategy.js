// The moves of a positional game's strategy, as in src/show/play/cells/mod.rs.

/** @import { Proof, Table } from "./types.js" */
/** @import { Cursor } from "./cursor.js" */
/** @import { Position } from "./referee.js" */
import { criterionMove } from "./criteria.js";
import { OffThePage, advanced, newCursor, opposed, stepAt } from "./cursor.js";
import { least } from "./dom.js";
import { endingOf, finishingMove, legalMoves, mover, rival, setsOf, withStone } from "./referee.js";

/** @typedef {{table: Table, proof: Proof, position: Position, cursor?: Cursor}} Play */
/** A stone of the strategy's, and the play before it. @typedef {{before: Play, cell: number, isSpare: boolean}} Reply */
/**
 * The reader's stone, unless this is the start, and the strategy's stones up to the reader's next turn.
 * @typedef {{before: Play, move?: number, replies: Reply[], play: Play, isOnThePage: boolean}} Round
 */

/** @template T @param {() => T} work */
export function unlessOffThePage(work) {
  try {
    return work();
  } catch (error) {
    if (error instanceof OffThePage) return undefined;
    throw error;
  }
}

/** The cursor at the lemma that `close` cites for this first move, or for the start itself. @param {Play} play @param {number} [first] */
function opened({ table, proof }, first) {
  const cite = stepAt(proof, proof.last).close?.cites.find(({ cell }) => cell === first);
  return cite && proof.turns > 0
    ? newCursor(proof, proof.last - cite.back, table.game.cells.length)
    : undefined;
}

/** @param {Play} play @param {number} cell */
export function cursorAfter(play, cell) {
  const { proof, position } = play;
  const exact = position.played.length === 0 ? opened(play, cell) : undefined;
  const cursor = position.played.length === 0 ? opened(play) : play.cursor;
  return exact ?? (cursor && opposed(proof, cursor, cell, position.owners));
}

/** A tile's lemmas count on each stone being answered in its tile. @param {Play} play */
function cellInSameTile({ proof, position: { owners, played } }) {
  const tile = proof.tiles.find((cells) => cells.includes(played[played.length - 1]));
  return tile?.find((cell) => !owners[cell]);
}

/** Where the proof leaves the choice open: a cell of the set that is nearest to full. @param {Play} play */
export function spareCell({ table, proof, position }) {
  const { owners } = position;
  const open = [proof.winner, rival(proof.winner)].flatMap((side) =>
    setsOf(table.game, side).filter((set) => set.every((cell) => owners[cell] !== rival(side))),
  );
  const moves = legalMoves(proof, position);
  return (
    least(open, (set) => set.filter((cell) => !owners[cell]).length)?.find((cell) => moves.includes(cell)) ??
    moves[0]
  );
}

/** The stone that the proof wants next. @param {Play} play @returns {{cursor?: Cursor, cell?: number}} */
export function answered(play) {
  const { table, proof, position, cursor } = play;
  const { criterion, close } = stepAt(proof, proof.last);
  if (criterion) return { cell: criterionMove(table.game, proof, criterion, position) };
  const first = position.played.length === 0 && proof.turns > 0 ? close?.cites[0].cell : undefined;
  if (first !== undefined) return { cell: first, cursor: opened(play, first) };
  return cursor ? advanced(proof, cursor, position.owners) : {};
}

/** @param {Play} play @param {number} cell @param {Cursor} [cursor] @returns {Play} */
function withMove(play, cell, cursor) {
  return { ...play, cursor, position: withStone(play.table.game, play.proof, play.position, cell) };
}

/** Plays until it is the reader's turn, or all is over. @param {Play} before @param {number} [move] @returns {Round} */
export function roundFrom(before, move) {
  const { table, proof } = before;
  /** @type {Reply[]} */
  const replies = [];
  let play = move === undefined ? before : withMove(before, move);
  const isOnThePage = unlessOffThePage(() => {
    if (move !== undefined) play.cursor = cursorAfter(before, move);
    while (!endingOf(table.game, proof, play.position) && mover(table.game, play.position) === proof.winner) {
      const { cell: wanted, cursor } = answered(play);
      const moves = legalMoves(proof, play.position);
      const meant = [finishingMove(table.game, moves, play.position), wanted, cellInSameTile(play)].find(
        (cell) => cell !== undefined && moves.includes(cell),
      );
      const cell = meant ?? spareCell(play);
      replies.push({ before: play, cell, isSpare: meant === undefined });
      play = withMove(play, cell, cursor);
    }
    return true;
  });
  if (play.position.played.length === 0) play = { ...play, cursor: unlessOffThePage(() => opened(play)) };
  return { before, move, replies, play, isOnThePage: Boolean(isOnThePage) };
}
