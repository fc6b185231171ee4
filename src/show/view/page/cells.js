// A play against the strategy of a positional game, as the reader sees it. It follows src/show/play/cells/playout.rs.

/** @import { Proof, Standing, Table } from "./types.js" */
/** @import { Play, Round } from "./strategy.js" */
import { boundOf, cellsOf, stepAt } from "./cursor.js";
import { capitalised } from "./dom.js";
import { figureOf } from "./figure.js";
import { drawPlay } from "./marks.js";
import { outlookReasons, stepReason } from "./outlook.js";
import { endingOf, firstPosition, legalMoves, rival } from "./referee.js";
import { replyReason } from "./replies.js";
import { answered, cursorAfter, roundFrom, spareCell, unlessOffThePage } from "./strategy.js";

/** A larger board is not tried move by move. */
const MOST_TRIED_MOVES = 1000;

/** How long the lemmas go on after each of the reader's moves. @param {Play} play @param {number[]} moves */
function resistances(play, moves) {
  const { proof, position } = play;
  const resistance = (/** @type {number} */ cell) => {
    const cursor = cursorAfter(play, cell);
    if (!cursor) return undefined;
    const bound = proof.winner === proof.attacker ? boundOf(proof, cursor, position.owners) : 0;
    const depth = cursor.threads.reduce((sum, { place }) => sum + proof.lemmas[place][2], 0);
    return { bound: Math.min(bound, proof.turns - position.spent), depth };
  };
  return moves.map((cell) =>
    moves.length > MOST_TRIED_MOVES ? undefined : unlessOffThePage(() => resistance(cell)),
  );
}

/** @param {Round} round @returns {Standing} */
function standingAfter(round) {
  const { move, replies, play, isOnThePage } = round;
  const { table, proof, position, cursor } = play;
  const { game, stencil } = table;
  const takes = (/** @type {string} */ side, /** @type {number} */ cell) =>
    `${capitalised(side)} takes ${game.cells[cell]}.`;
  const yours = move === undefined ? [] : [takes(rival(proof.winner), move)];
  const ending = endingOf(game, proof, position);
  const moves = ending || !isOnThePage ? [] : legalMoves(proof, position);
  const left = proof.turns - position.spent;
  const isAttack = proof.winner === proof.attacker && moves.length > 0;
  return {
    said: [...yours, ...replies.map(({ cell }) => takes(proof.winner, cell))],
    ending: ending?.words ?? null,
    isCut: !isOnThePage && !ending,
    bound: isAttack ? Math.min(cursor ? boundOf(proof, cursor, position.owners) : left, left) : null,
    moves,
    buttons: [],
    after: (cell) => standingAfter(roundFrom(play, cell)),
    hint: () => hintFor(play, moves),
    reasons: () => [
      ...replies.map((reply) => replyReason(round, reply)),
      ...(moves.length > 0 ? [...outlookReasons(play), stepReason(play)] : []),
    ],
    figure: stencil ? () => figureOf(stencil, position) : undefined,
    draw: (look) =>
      drawPlay(play, {
        ...look,
        moves,
        bounds: isAttack ? resistances(play, moves).map((it) => it?.bound) : [],
        won: ending?.cells ?? [],
        latest: replies.length,
      }),
  };
}

/** @param {Play} play @param {number[]} moves */
function hintFor(play, moves) {
  const { proof, cursor } = play;
  const zone = new Set(cursor?.threads.flatMap((thread) => cellsOf(proof, thread, "zone")));
  const worths = resistances(play, moves).map(
    ({ bound, depth } = { bound: 0, depth: 0 }, index) =>
      2 ** 26 * bound + 2 * depth + Number(zone.has(moves[index])),
  );
  const most = worths.reduce((a, b) => Math.max(a, b), 0);
  const wanted = stepAt(proof, proof.last).criterion && answered(play).cell;
  const best =
    most > 0
      ? moves.filter((_, index) => worths[index] === most)
      : [moves.find((cell) => cell === wanted) ?? spareCell(play)];
  return { moves: best, words: "The proof has most to do after a move that is ringed." };
}

/** @param {Table} table @param {Proof} proof */
export function startOnCells(table, proof) {
  return standingAfter(roundFrom({ table, proof, position: firstPosition(table.game) }));
}
