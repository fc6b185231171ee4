// What is marked on the board during a play: the stones, and what the lemmas in force depend on.

/** @import { Drawing, Kinds, Look } from "./types.js" */
/** @import { Play } from "./strategy.js" */
import { drawBoard } from "./board.js";
import { namedEdges } from "./criteria.js";
import { cellsOf, openPairs, openZone, stepAt } from "./cursor.js";
import { capitalised } from "./dom.js";
import { blocksOf, pairsOf } from "./situation.js";

/** @param {Play} play @param {Look & {moves: number[], bounds: (number | undefined)[], won: number[], latest: number}} look @returns {Drawing} */
export function drawPlay(play, { showsProof, hinted, marks, moves, bounds, won, latest }) {
  const { table, proof, position } = play;
  const { owners, played: stones } = position;
  const isShown = showsProof && moves.length > 0;
  const cursor = isShown ? play.cursor : undefined;
  const threads = cursor?.threads ?? [];
  const { criterion } = stepAt(proof, proof.last);
  const named = criterion && isShown ? namedEdges(criterion) : [];
  const zones = [...threads.map((thread) => openZone(proof, thread, owners)), ...named].map((zone) =>
    zone.filter((cell) => !owners[cell]),
  );
  const needed = threads
    .flatMap((thread) => cellsOf(proof, thread, "own"))
    .filter((cell) => owners[cell] === proof.winner);
  const captured = cursor ? openPairs(cursor, owners) : [];
  const pairs = pairsOf({ ...play, cursor });
  const marked = (/** @type {string} */ name) =>
    marks.flatMap(([kind, cells]) => (kind === name ? cells : []));
  const imagined = cursor?.imagined.filter((cell) => !owners[cell]) ?? [];
  const notes = new Map(stones.map((cell, number) => [cell, String(number + 1)]));
  const tellsApart = isShown && marked("threat").length === 0 && new Set(bounds).size > 1;
  bounds.forEach((bound, index) => tellsApart && bound && notes.set(moves[index], String(bound)));
  // Three colours cannot tell many blocks apart, so each also has a letter.
  const blocks = blocksOf({ ...play, cursor });
  blocks.forEach((cells, block) => cells.forEach((cell) => notes.set(cell, blockName(block))));
  pairs.flat().forEach((cell) => owners[cell] ?? notes.delete(cell));
  marked("threat").forEach((cell) => notes.set(cell, "!"));
  marked("idle").forEach((cell) => notes.delete(cell));
  /** @type {Kinds} */
  const kinds = zones.map((zone, part) => [`zone zone-${part % 3}`, zone]);
  kinds.push(["zone zone-0", captured.flat()]);
  kinds.push(
    ...marks,
    ["needed", needed],
    ["imagined", imagined],
    ["hinted", hinted],
    ["won", won],
    ["latest", stones.slice(stones.length - latest)],
  );
  const nameOfPart = cursor?.isLinked ? "virtual connection" : "block";
  const winner = capitalised(proof.winner);
  /** @type {[boolean, string, string][]} */
  const key = [
    [true, "maker", "Maker"],
    [true, "breaker", "Breaker"],
    [marked("threat").length > 0, "threat", `${winner} threatens to win here`],
    [marked("planned").length > 0, "planned", `Where ${winner} plans to play`],
    [marked("answered").length > 0, "answered", `The pair, block or threat that ${winner} has just answered`],
    [marked("idle").length > 0, "idle", "A cell that does not matter"],
    [
      zones.flat().length > 0,
      "zone",
      criterion ? "Edges that the step names" : "Zone: the empty cells that the lemma depends on",
    ],
    [blocks.length > 0, "block", `Cells with one letter are a ${nameOfPart}, in which ${winner} answers`],
    [needed.length > 0, "needed", "Stones that it depends on"],
    [pairs.length > 0, "pair", `A pair, of which ${winner} gets one cell`],
    [imagined.length > 0, "imagined", `Dead, captured or distant: as good as ${winner}'s`],
    [tellsApart, "count", `Play there, and ${winner} needs at most so many moves`],
  ];
  const picture = drawBoard(table, { owners, kinds, notes, pairs, moves });
  return { picture, key: key.filter(([isUsed]) => isUsed).map(([, sample, words]) => [sample, words]) };
}

/** A to Z, then A2 to Z2, and so on. @param {number} block */
function blockName(block) {
  return String.fromCharCode(65 + (block % 26)) + (block < 26 ? "" : Math.floor(block / 26) + 1);
}
