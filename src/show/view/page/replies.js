// Why the strategy played as it did, in a player's words and as marks on the board.

/** @import { Reason } from "./types.js" */
/** @import { Play, Reply, Round } from "./strategy.js" */
import { stepAt } from "./cursor.js";
import { counted, joined } from "./dom.js";
import { endingOf, rival, setsOf, withStone } from "./referee.js";
import { blocksOf, danger, named, pairsOf, places, winnerIn } from "./situation.js";

/** How a reply answers the reader's stone, if it is in its pair or block. @param {Round} round @param {Reply} reply @returns {Reason | undefined} */
function answerReason({ before, move }, { before: play, cell, isSpare }) {
  if (move === undefined) return undefined;
  const [winner, yours, mine] = [winnerIn(play), named(play, [move]), named(play, [cell])];
  const hasBoth = (/** @type {number[]} */ cells) => cells.includes(move) && cells.includes(cell);
  const pair = [...pairsOf(before), ...pairsOf(play)].find(hasBoth);
  if (pair) {
    const words = `${yours} and ${mine} are a pair. You took one of them, so ${winner} takes the other.`;
    return { title: "The other of a pair", words, marks: [["answered", pair]] };
  }
  if (play.cursor?.owed === cell) {
    const words = `Once ${winner} has ${mine}, your stone on ${yours} is dead: it can never help you.`;
    return { title: "Your stone is dead", words, marks: [["answered", [move, cell]]] };
  }
  const block = blocksOf(before).find(hasBoth);
  if (!block || isSpare) return undefined;
  const noun = before.cursor?.isLinked ? "virtual connection" : "block";
  const words = `${yours} lies in a ${noun}, so ${winner} answers in it, at ${mine}.`;
  return { title: `An answer in the same ${noun}`, words, marks: [["answered", block]] };
}

/** Why the strategy played one stone. @param {Round} round @param {Reply} reply @returns {Reason} */
export function replyReason(round, reply) {
  const { before: play, cell, isSpare } = reply;
  const { table, proof, position, cursor } = play;
  const [winner, mine] = [winnerIn(play), named(play, [cell])];
  const ending = endingOf(table.game, proof, withStone(table.game, proof, position, cell));
  if (ending?.winner) {
    const has = `has ${table.game.goal.connect ? "the connection " : ""}${named(play, ending.cells)}`;
    const words = `With ${mine}, ${winner} ${ending.cells.length > 0 ? has : "puts your goal out of reach"}.`;
    return { title: "The winning move", words, marks: [] };
  }
  const stopped = danger(play, rival(proof.winner)).threats.filter(({ stoppers }) => stoppers.includes(cell));
  if (stopped.length > 0) {
    const words = `You threatened to win ${places(play, stopped)}, so ${winner} blocks at ${mine}.`;
    return { title: "A block", words, marks: [["answered", stopped.flatMap(({ set }) => set)]] };
  }
  const answer = answerReason(round, reply);
  if (answer) return answer;
  if (isSpare) {
    const words = `The proof needs no move here, so ${winner} takes ${mine} as an extra stone.`;
    return { title: "A spare move", words, marks: [] };
  }
  const { potential, criterion } = stepAt(proof, cursor?.threads[cursor.active]?.place ?? proof.last);
  if (potential || (criterion?.reason === "potential" && !criterion.opening?.includes(cell))) {
    const weighed = potential ? "groups of cells that the proof watches" : "sets that you could still fill";
    const words = `The ${weighed} weigh more the nearer they are to full. Those through ${mine} weighed most, so ${winner} takes it.`;
    return { title: "The heaviest cell", words, marks: [] };
  }
  return { title: "The proof's move", words: `${winner} takes ${mine}${effect(play, cell)}.`, marks: [] };
}

/** What the winner's stone does to the sets that can still be filled. @param {Play} play @param {number} cell */
function effect({ table: { game }, proof: { winner }, position: { owners } }, cell) {
  const [own, yours] = [winner, rival(winner)].map(
    (side) =>
      setsOf(game, side).filter((set) => set.includes(cell) && set.every((it) => owners[it] !== rival(side)))
        .length,
  );
  const deeds = [
    own > 0 && `builds on ${counted(own, "open set")}`,
    yours > 0 && `spoils ${yours} of your sets`,
  ];
  const told = deeds.filter((deed) => deed !== false);
  return game.goal.fill && told.length > 0 ? `, which ${joined(told)}` : "";
}
