// Follows lemmas through a play, as src/show/play/cells/cursor.rs does. The tests hold the two to the same moves.

/** @import { Cite, Owners, Proof } from "./types.js" */
import { least, range } from "./dom.js";

/** @typedef {{place: number, frame: number[], territory: Set<number> | null}} Thread */
/** @typedef {{threads: Thread[], active: number, isLinked: boolean, imagined: number[], captured: number[][], owed?: number}} Cursor */

const LONGEST_WEIGHED = 90;

/** The play has come to a step that was left off the page. */
export class OffThePage extends Error {}

/** @param {Proof} proof @param {number} place */
export function stepAt(proof, place) {
  const [step] = proof.lemmas[place];
  if (!step) throw new OffThePage();
  return step;
}

/** @param {string} bits @param {number} cell */
function hasBit(bits, cell) {
  return ((bits.charCodeAt(cell >> 3) >> (cell & 7)) & 1) === 1;
}

/** Where a lemma's cells lie on the board. @param {Proof} proof @param {Thread} thread @param {"own" | "zone"} part */
export function cellsOf(proof, { place, frame }, part) {
  const bits = atob(proof.lemmas[place][part === "own" ? 3 : 4]);
  return frame.filter((_, cell) => hasBit(bits, cell));
}

/** @param {Proof} proof @param {number} place @param {number} cellCount */
export function newCursor(proof, place, cellCount) {
  const thread = { place, frame: range(cellCount), territory: null };
  return settled(
    proof,
    { threads: [thread], active: 0, isLinked: false, imagined: [], captured: [] },
    thread,
  );
}

/** Puts `first` in the active thread's place, past the steps that take no turn.
 * @param {Proof} proof @param {Cursor} cursor @param {Thread} first @returns {Cursor} */
function settled(proof, cursor, first) {
  const imagined = [...cursor.imagined];
  const captured = [...cursor.captured];
  const pending = [first];
  const threads = [];
  let { active, isLinked } = cursor;
  for (let thread = pending.pop(); thread; thread = pending.pop()) {
    const { place, frame, territory } = thread;
    const { narrow, image, dead, distant, captured: capture, parts, links } = stepAt(proof, place);
    const onBoard = (/** @type {number[]} */ cells) => cells.map((cell) => frame[cell]);
    const cite = (narrow ?? image ?? dead ?? distant ?? capture)?.cite;
    if (capture && !onBoard(capture.pair).some((cell) => imagined.includes(cell)))
      captured.push(onBoard(capture.pair));
    imagined.push(...onBoard(dead ? [dead.cell] : (distant?.cells ?? capture?.pair ?? [])));
    if (cite) {
      pending.push({
        place: place - cite.back,
        frame: image ? onBoard(proof.symmetries[image.symmetry]) : frame,
        territory,
      });
    } else if (parts || links?.cites?.length) {
      active = -1;
      isLinked ||= !parts;
      for (const { back } of (parts ?? links)?.cites ?? []) {
        const zone = cellsOf(proof, { ...thread, place: place - back }, "zone");
        if (links || zone.length > 0) pending.push({ place: place - back, frame, territory: new Set(zone) });
      }
    } else {
      threads.push(thread);
    }
  }
  const all = cursor.threads.toSpliced(cursor.active, 1, ...threads);
  const open = isLinked ? all.filter(({ place }) => !stepAt(proof, place).links) : all;
  const next = { threads: all, active, isLinked, imagined, captured };
  return open.length > 0 && open.length < all.length ? { ...next, threads: open, active: -1 } : next;
}

/** The moves that a thread's step reverses, each with the answer. @param {Proof} proof @param {Thread} thread */
function reversible(proof, { place, frame }) {
  return (stepAt(proof, place).replies?.reversible ?? []).map((pair) => pair.map((cell) => frame[cell]));
}

/** @param {Proof} proof @param {Thread} thread @param {Cite[]} cites @param {number} played A cell of the lemma, or -1 for a pass. */
function replied(proof, { place, frame, territory }, cites, played) {
  const lemma = (/** @type {Cite} */ cite) => proof.lemmas[place - cite.back];
  const answers = (/** @type {Cite} */ cite) =>
    cite.cell === undefined
      ? !hasBit(atob(lemma(cite)[4]), played) && !cite.except?.includes(played)
      : cite.cell === played || cite.also?.includes(played);
  const answer = played < 0 ? undefined : cites.find(answers);
  const { back } = answer ?? least(cites, (cite) => lemma(cite)[2]) ?? cites[0];
  const dominator = answer?.cell;
  const swapped =
    dominator === undefined ? frame : frame.with(dominator, frame[played]).with(played, frame[dominator]);
  return { place: place - back, frame: swapped, territory };
}

/** After the reader's stone on `cell`.
 * @param {Proof} proof @param {Cursor} cursor @param {number} cell @param {Owners} owners @returns {Cursor} */
export function opposed(proof, cursor, cell, owners) {
  const owed = cursor.captured
    .find((pair) => pair.includes(cell))
    ?.find((other) => other !== cell && !owners[other]);
  if (owed !== undefined) return { ...cursor, owed };
  const concerned = cursor.threads.findIndex(({ territory }) => territory?.has(cell) ?? true);
  const next = { ...cursor, active: cursor.isLinked ? Math.max(concerned, 0) : concerned };
  const thread = next.threads[next.active];
  const replies = thread && stepAt(proof, thread.place).replies;
  if (!replies) return next;
  const played = cursor.imagined.includes(cell) ? -1 : thread.frame.indexOf(cell);
  const answer = reversible(proof, thread).find(([killed]) => played >= 0 && killed === cell)?.[1];
  if (answer !== undefined)
    return { ...next, imagined: [...cursor.imagined, cell], owed: owners[answer] ? undefined : answer };
  return settled(proof, next, replied(proof, thread, replies.cites, played));
}

/** @param {Cursor} cursor @param {Owners} owners */
export function openPairs({ captured, owed }, owners) {
  return captured.filter((pair) => pair.every((cell) => !owners[cell] && cell !== owed));
}

/** The first empty cell of the greatest weight. @param {[number[], bigint][]} sets @param {Owners} owners */
export function heaviest(sets, owners) {
  const weights = owners.map(() => 0n);
  sets.forEach(([cells, weight]) => cells.forEach((cell) => (weights[cell] += owners[cell] ? 0n : weight)));
  const best = weights.reduce((first, weight, cell) => (weight > weights[first] ? cell : first), 0);
  return weights[best] > 0n ? best : undefined;
}

/** The pairs or groups of a thread that the winner has not touched. @param {Proof} proof @param {Thread} thread @param {Owners} owners */
export function openGroups(proof, { place, frame }, owners) {
  const { pairing, potential } = stepAt(proof, place);
  const groups = (pairing?.pairs ?? potential?.groups ?? []).map((group) => group.map((cell) => frame[cell]));
  return groups.filter((group) => group.every((cell) => owners[cell] !== proof.winner));
}

/** A thread's zone, without the pairs of which the winner has a cell. @param {Proof} proof @param {Thread} thread @param {Owners} owners */
export function openZone(proof, thread, owners) {
  return stepAt(proof, thread.place).pairing
    ? openGroups(proof, thread, owners).flat()
    : cellsOf(proof, thread, "zone");
}

/** Spends one of the winner's turns. There is no `cell` if any will do.
 * @param {Proof} proof @param {Cursor} cursor @param {Owners} owners @returns {{cursor: Cursor, cell?: number}} */
export function advanced(proof, cursor, owners) {
  if (cursor.owed !== undefined) return { cursor: { ...cursor, owed: undefined }, cell: cursor.owed };
  const thread = cursor.threads[cursor.active];
  if (!thread) return { cursor };
  const { move } = stepAt(proof, thread.place);
  const weight = (/** @type {number[]} */ group) =>
    1n << BigInt(Math.max(LONGEST_WEIGHED - group.filter((cell) => !owners[cell]).length, 0));
  const groups = openGroups(proof, thread, owners);
  const wanted = move
    ? thread.frame[move.cell]
    : heaviest(
        groups.map((group) => [group, weight(group)]),
        owners,
      );
  const next = move ? settled(proof, cursor, { ...thread, place: thread.place - move.cite.back }) : cursor;
  const isNew = wanted !== undefined && !owners[wanted] && !cursor.imagined.includes(wanted);
  return { cursor: next, cell: isNew ? wanted : openPairs(next, owners).at(0)?.[0] };
}

/** For an attack: the most stones that it still needs. @param {Proof} proof @param {Cursor} cursor @param {Owners} owners */
export function boundOf(proof, cursor, owners) {
  const left = (/** @type {Thread} */ thread) =>
    proof.lemmas[thread.place][1] -
    reversible(proof, thread).filter(([killed]) => cursor.imagined.includes(killed)).length;
  return (
    cursor.threads.reduce((sum, thread) => sum + left(thread), 0) +
    openPairs(cursor, owners).length +
    Number(cursor.owed !== undefined)
  );
}
