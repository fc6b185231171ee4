// Why the strategy played as it did, and what the reader now faces, in a player's words and as marks on the board.

/** @import { Reason } from "./types.js" */
/** @import { Play, Reply, Round } from "./strategy.js" */
/** @import { Threat } from "./threats.js" */
import { cellsOf, openGroups, openPairs, openZone, stepAt } from "./cursor.js";
import { capitalised, counted, joined, least } from "./dom.js";
import { endingOf, legalMoves, rival, setsOf, withStone } from "./referee.js";
import { roundFrom } from "./strategy.js";
import { areUnstoppable, commonStoppers, threatsOf, turnLengths } from "./threats.js";

/** Of the forcing moves that are spelled out. */
const LONGEST_LINE = 16;

/** @param {Play} play @param {number[]} cells */
const named = ({ table }, cells) => joined(cells.map((cell) => table.game.cells[cell]));
const winnerIn = (/** @type {Play} */ { proof }) => capitalised(proof.winner);

/** The threats against the mover, and the stones that the mover has to meet them. @param {Play} play */
function danger({ table: { game }, proof, position }, side = proof.winner) {
  const [stones, theirs] = turnLengths(game, proof, position);
  return { threats: threatsOf(game, position.owners, side, theirs), stones, theirs };
}

/** Such as "at a1 and at b2". @param {Play} play @param {Threat[]} threats */
function places(play, threats) {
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

/** The moves that no lemma in force depends on, or answers by name. @param {Play} play */
function idleCells(play) {
  const { proof, position, cursor } = play;
  if (!cursor) return [];
  const byName = (/** @type {number} */ place) => {
    const { cites = [], reversible = [] } = stepAt(proof, place).replies ?? {};
    return [...cites.flatMap(({ cell, also = [] }) => [cell, ...also]), ...reversible.flat()];
  };
  const used = new Set([
    ...pairsOf(play).flat(),
    ...proof.tiles.flat(),
    ...cursor.threads.flatMap((thread) => [
      ...openZone(proof, thread, position.owners),
      ...byName(thread.place).map((cell) => cell !== undefined && thread.frame[cell]),
    ]),
  ]);
  return legalMoves(proof, position).filter((cell) => !used.has(cell));
}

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
function replyReason(round, reply) {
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

/** @param {Play} play @returns {Reason | undefined} */
function threatReason(play) {
  const { threats, stones, theirs } = danger(play);
  if (threats.length === 0) return undefined;
  const threatens = `${winnerIn(play)} threatens to win ${places(play, threats)}`;
  /** @type {Reason["marks"]} */
  const marks = [
    ["threatened", threats.flatMap(({ set }) => set)],
    ["threat", threats.flatMap(({ cells }) => cells)],
  ];
  if (areUnstoppable(threats, stones)) {
    const words = `${threatens}. You have ${stones === 1 ? "one stone" : `${stones} stones`}, and cannot stop them all.`;
    return { title: stones === 1 ? "A double threat" : "Too many threats", words, marks };
  }
  const names = commonStoppers(threats).map((cell) => named(play, [cell]));
  const set = threats.length === 1 ? `, and so to have ${named(play, threats[0].set)}` : "";
  const duty = stones === 1 ? ` You must take ${joined(names, "or")}.` : " You must stop that in this turn.";
  // Under other goals there may be threats of several stones, which are not listed.
  const isAll = theirs === 1 || play.table.game.goal.fill;
  return { title: "A threat", words: `${threatens}${set}.${isAll ? duty : ""}`, marks };
}

/** A move that the quickest of an attack's answers needs no change for. @param {Play} play */
function weakestMove({ proof, position, cursor }) {
  const thread = cursor?.threads.length === 1 ? cursor.threads[0] : undefined;
  const cites = thread && stepAt(proof, thread.place).replies?.cites.filter(({ cell }) => cell === undefined);
  const cite = cites && least(cites, ({ back }) => proof.lemmas[thread.place - back][1]);
  if (!cite) return undefined;
  const except = cite.except?.map((cell) => thread.frame[cell]) ?? [];
  const zone = new Set([
    ...cellsOf(proof, { ...thread, place: thread.place - cite.back }, "zone"),
    ...except,
  ]);
  return legalMoves(proof, position).find((cell) => !zone.has(cell));
}

/** What the strategy does if the reader wastes a stone on `idle`, and then only answers threats.
 * @param {Play} play @param {number} idle @returns {Reason | undefined} */
function planReason(play, idle) {
  /** @type {number[][]} */
  const stones = [];
  const steps = [];
  let end = "";
  for (let round = roundFrom(play, idle); round.replies.length > 0 && stones.length < LONGEST_LINE;) {
    stones.push(round.replies.map(({ cell }) => cell));
    steps.push(named(play, stones[stones.length - 1]));
    const ending = endingOf(play.table.game, play.proof, round.play.position);
    if (ending?.winner) end = ", and wins";
    const { threats, stones: yours } = danger(round.play);
    if (ending || threats.length === 0) break;
    if (areUnstoppable(threats, yours)) end = `, which threatens to win ${places(play, threats)}`;
    const stoppers = commonStoppers(threats);
    if (end || yours > 1 || stoppers.length > 1) break;
    steps[steps.length - 1] += ` (you must take ${named(play, stoppers)})`;
    round = roundFrom(round.play, stoppers[0]);
  }
  if (stones.length === 0) return undefined;
  const words = `If you play at ${named(play, [idle])}, say, ${winnerIn(play)} takes ${steps.join(", then ")}${end}.`;
  const title = end ? "The threat: a forced win" : "The plan";
  return { title, words, marks: [["planned", stones.flat()]] };
}

/** How the strategy will answer. @param {Play} play @returns {Reason[]} */
function promiseReasons(play) {
  const [winner, pairs, blocks] = [winnerIn(play), pairsOf(play).length, blocksOf(play).length];
  const noun = play.cursor?.isLinked ? "virtual connection" : "block";
  const reasons = [];
  if (pairs > 0) {
    const words = `${winner} keeps ${counted(pairs, "pair")}. If you take one cell of a pair, ${winner} takes the other.`;
    reasons.push({ title: "Pairs", words, marks: [] });
  }
  if (blocks > 0) {
    const words = `${winner} keeps ${counted(blocks, noun)}, marked by letters. If your stone in one needs an answer, it comes in the same one.`;
    reasons.push({ title: capitalised(`${noun}s`), words, marks: [] });
  }
  return reasons;
}

/** @param {Play} play @returns {Reason[]} */
function outlookReasons(play) {
  const threat = threatReason(play);
  if (threat) return [threat];
  const idle = idleCells(play);
  const rest = legalMoves(play.proof, play.position).length - idle.length;
  const wasted = play.proof.winner === play.proof.attacker ? (idle[0] ?? weakestMove(play)) : undefined;
  const plan = wasted === undefined ? undefined : planReason(play, wasted);
  const words = `${winnerIn(play)}'s plan depends on ${rest.toLocaleString("en")} of the empty cells. It does without the ${counted(idle.length, "faded one")}.`;
  /** @type {Reason[]} */
  const faded =
    idle.length > 0 && rest > 0
      ? [{ title: "Cells that do not matter", words, marks: [["idle", idle]] }]
      : [];
  return [...(plan ? [plan] : []), ...promiseReasons(play), ...faded];
}

/** The steps in force, for a reader who wants to find them in the certificate. @param {Play} play @returns {Reason[]} */
function stepReasons({ proof, cursor }) {
  const places = cursor?.threads.map(({ place }) => place) ?? [proof.last];
  return places.slice(0, 1).map((place) => {
    const [name, words] = proof.meanings[Object.keys(stepAt(proof, place))[0]];
    const others = places.length > 1 ? `, and ${counted(places.length - 1, "other")}` : "";
    return {
      title: `Step ${(proof.firstNumber + place).toLocaleString("en")}: ${name}${others}`,
      words,
      marks: [],
    };
  });
}

/** @param {Round} round @param {boolean} isOver @returns {Reason[]} */
export function reasonsFor(round, isOver) {
  const replies = round.replies.map((reply) => replyReason(round, reply));
  return [...replies, ...(isOver ? [] : [...outlookReasons(round.play), ...stepReasons(round.play)])];
}
