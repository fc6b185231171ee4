// The rules of a positional game, as in src/show/play/cells/referee.rs.

/** @import { Game, Owners, Proof, Side } from "./types.js" */
import { capitalised, counted, range } from "./dom.js";

/** @typedef {{owners: Owners, played: number[], spent: number}} Position */

/** @param {Side} side @returns {Side} */
export function rival(side) {
  return side === "maker" ? "breaker" : "maker";
}

/** @param {Game} game @returns {Position} */
export function firstPosition(game) {
  /** @type {Owners} */
  const owners = game.cells.map(() => null);
  game.placed.maker.forEach((cell) => (owners[cell] = "maker"));
  game.placed.breaker.forEach((cell) => (owners[cell] = "breaker"));
  return { owners, played: [], spent: 0 };
}

/** @param {Game} game @param {Position} position */
export function mover({ schedule: { opening = [], cycle } }, { played }) {
  return opening[played.length] ?? cycle[(played.length - opening.length) % cycle.length];
}

/** @param {Proof} proof @param {Position} position */
export function legalMoves(proof, { owners, played }) {
  return (played.length === 0 && proof.firstMoves) || range(owners.length).filter((cell) => !owners[cell]);
}

/** @param {Game} game @param {Proof} proof @param {Position} position @param {number} cell @returns {Position} */
export function withStone(game, proof, position, cell) {
  const side = mover(game, position);
  const spent = position.spent + Number(side === proof.attacker);
  return { owners: position.owners.with(cell, side), played: [...position.played, cell], spent };
}

/** @param {Game} game @param {Side} side */
export function setsOf({ goal, breaker_sets }, side) {
  return (side === "maker" ? (goal.fill ?? goal.share ?? goal.lead)?.sets : breaker_sets) ?? [];
}

/** One of the `moves` with which the mover fills a set at once. @param {Game} game @param {number[]} moves @param {Position} position */
export function finishingMove(game, moves, position) {
  const side = mover(game, position);
  const lacking = (side === "breaker" || game.goal.fill ? setsOf(game, side) : []).map((set) =>
    set.filter((cell) => position.owners[cell] !== side),
  );
  return lacking.find((cells) => cells.length === 1 && moves.includes(cells[0]))?.[0];
}

/** The hubs of each cell, with the terminals numbered first. @param {Game} game */
export function hubsAt({ cells, goal }) {
  const hubs = [...(goal.connect?.terminals ?? []), ...(goal.connect?.hubs ?? [])];
  const at = cells.map(() => /** @type {number[]} */ ([]));
  hubs.forEach((list, hub) => list.forEach((cell) => at[cell].push(hub)));
  return { hubs, at };
}

/** Short chains of held cells from the first terminal to the others. @param {Game} game @param {(cell: number) => boolean} holds */
function chains(game, holds) {
  const { hubs, at } = hubsAt(game);
  const terminals = range(game.goal.connect?.terminals.length ?? 0);
  /** @type {Map<number, {cell: number, from: number} | null>} */
  const ways = new Map(terminals.length > 0 ? [[0, null]] : []);
  for (const from of ways.keys()) {
    for (const cell of hubs[from].filter(holds)) {
      at[cell].filter((hub) => !ways.has(hub)).forEach((hub) => ways.set(hub, { cell, from }));
    }
  }
  if (!terminals.every((terminal) => ways.has(terminal))) return undefined;
  /** @type {Set<number>} */
  const cells = new Set();
  for (const terminal of terminals) {
    for (let way = ways.get(terminal); way; way = ways.get(way.from)) cells.add(way.cell);
  }
  return [...cells];
}

/** The cells with which Maker has the goal. @param {Game} game @param {Owners} owners @param {(cell: number) => boolean} holds */
export function makersGoal(game, owners, holds) {
  const { share, lead, connect } = game.goal;
  if (connect) return chains(game, holds);
  const isWon = (/** @type {number[]} */ set) => {
    const held = set.filter(holds).length;
    if (lead) return held >= lead.lead && set.every((cell) => owners[cell] !== "breaker");
    return share ? held * share.share.denominator >= set.length * share.share.numerator : held === set.length;
  };
  return setsOf(game, "maker").find(isWon)?.filter(holds);
}

/** @param {Game} game @param {Proof} proof @param {Position} position @returns {{words: string, cells: number[], winner?: Side} | null} */
export function endingOf(game, proof, { owners, played, spent }) {
  const made = makersGoal(game, owners, (cell) => owners[cell] === "maker");
  if (made) return { words: "Maker wins.", cells: made, winner: "maker" };
  const filled = game.breaker_sets?.find((set) => set.every((cell) => owners[cell] === "breaker"));
  if (filled) return { words: "Breaker wins.", cells: filled, winner: "breaker" };
  const end = (/** @type {string} */ words) => ({ words, cells: [] });
  if (!game.breaker_sets && !makersGoal(game, owners, (cell) => owners[cell] !== "breaker")) {
    return { ...end("Breaker wins: Maker's goal is out of reach."), winner: "breaker" };
  }
  if (proof.budget === spent)
    return end(`${capitalised(proof.attacker)} has not won within ${counted(spent, "move")}.`);
  if (owners.every(Boolean)) return end("The board is full, and nobody has won.");
  return game.schedule.length === played.length ? end("The turns are used up, and nobody has won.") : null;
}
