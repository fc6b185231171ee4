// Walks the plays that were worked out for an arena, a heap game or a maze.

/** @import { Data, Plays, Standing } from "./types.js" */
import { drawArena } from "./arena.js";
import { drawHeaps, drawMaze } from "./scenes.js";

/** @param {Data} data @param {Plays} plays @param {number} place @param {string[]} said @returns {Standing} */
export function standingIn(data, plays, place, said) {
  const { scene, ending, bound, reason, hint, moves, hasAllMoves } = plays.positions[place];
  const buttons = moves.map(([name]) => name);
  return {
    said,
    ending,
    isCut: !hasAllMoves,
    bound,
    moves: moves.map((_, move) => move),
    buttons,
    after: (move) => standingIn(data, plays, moves[move][2], moves[move][1]),
    hint: () => ({ moves: [], words: hint }),
    reasons: () => (ending ? [] : [{ title: "Why", words: reason, marks: [] }]),
    draw({ showsProof }) {
      if (data.arena) return drawArena(data.arena, scene.node ?? data.arena.start, buttons, showsProof);
      return data.maze && scene.maze ? drawMaze(data.maze, scene.maze) : drawHeaps(scene.heaps ?? []);
    },
  };
}
