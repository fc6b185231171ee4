// What the reader now faces, in a player's words and as marks on the board.

/** @import { Reason } from "./types.js" */
/** @import { Play } from "./strategy.js" */
import { cellsOf, openZone, stepAt } from "./cursor.js";
import { capitalised, counted, joined, least } from "./dom.js";
import { endingOf, legalMoves } from "./referee.js";
import { blocksOf, danger, named, pairsOf, places, winnerIn } from "./situation.js";
import { roundFrom } from "./strategy.js";
import { areUnstoppable, commonStoppers } from "./threats.js";

/** Of the forcing moves that are spelled out. */
const LONGEST_LINE = 16;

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
export function outlookReasons(play) {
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

/** The first step in force, for a reader who wants to find it in the certificate. @param {Play} play @returns {Reason} */
export function stepReason({ proof, cursor }) {
  const [place = proof.last, ...rest] = cursor?.threads.map((thread) => thread.place) ?? [];
  const [name, words] = proof.meanings[Object.keys(stepAt(proof, place))[0]];
  const others = rest.length > 0 ? `, and ${counted(rest.length, "other")}` : "";
  return {
    title: `Step ${(proof.firstNumber + place).toLocaleString("en")}: ${name}${others}`,
    words,
    marks: [],
  };
}
