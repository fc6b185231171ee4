// Draws a board of cells, with its stones and with what the proof says of them.

/** @import { Drawing, Kinds, Owners, Table } from "./types.js" */
/** @import { Plan } from "./places.js" */
import { canvas, capitalised, counted, html, label, svg } from "./dom.js";
import { planOf } from "./places.js";
import { firstPosition, rival, setsOf } from "./referee.js";

/**
 * @typedef {object} Marks
 * @property {Owners} owners
 * @property {Kinds} kinds
 * @property {Map<number, string>} notes What is written on a cell.
 * @property {Map<number, string>} [remarks] What is said of a cell after its name.
 * @property {number[][]} pairs
 * @property {number[]} moves
 */

const MOST_LISTED_SETS = 60;
const MOST_LISTED_CELLS = 40;

/** @type {Plan | undefined} */
let plan;

/** @param {Table} table @param {Marks} marks @returns {Element[]} */
export function drawBoard(table, marks) {
  plan ??= planOf(table);
  const { places, behind, above, box, radius, kind } = plan;
  const { owners, notes, pairs } = marks;
  const classes = owners.map((owner) => ["cell", owner ?? "empty"]);
  marks.kinds.forEach(([name, cells]) => new Set(cells).forEach((cell) => classes[cell].push(name)));
  const moves = new Set(marks.moves);
  const ground = places.map(({ outline }, cell) =>
    svg("path", { d: outline, class: classes[cell].join(" ") }),
  );
  const pieces = places.map(({ at, outline, name }, cell) => {
    const remark = owners[cell] ? capitalised(owners[cell]) : marks.remarks?.get(cell);
    const words = table.game.cells[cell] + (remark ? `: ${remark}` : "");
    const button = moves.has(cell)
      ? { "data-move": cell, tabindex: -1, role: "button", "aria-label": words }
      : {};
    const note = notes.get(cell) ?? "";
    return svg("g", { class: classes[cell].with(0, "piece").join(" "), ...button }, [
      svg("title", {}, [words]),
      svg("path", { d: outline, class: "target" }),
      ...(name === undefined
        ? [svg("circle", { cx: at[0], cy: at[1], r: radius, class: "stone" }), label(note, at, "note")]
        : [
            label(name, [at[0], at[1] - (note ? 4 : 0)], "name"),
            label(note, [at[0], at[1] + 11], "note small"),
          ]),
    ]);
  });
  const links = pairs.map((pair) => link(places[pair[0]].at, places[pair[1]].at));
  const picture = canvas(box, [...behind, ...ground, ...links, ...pieces, ...above], kind);
  return table.layout.shape === "sets" ? [picture, ...listedSets(table, owners)] : [picture];
}

/** A long link bends, so that it does not hide the short ones under it. @param {number[]} from @param {number[]} to */
function link([x, y], [u, v]) {
  const bend = Math.hypot(u - x, v - y) > 60 ? 0.16 : 0;
  const d = `M${x},${y}Q${(x + u) / 2 + (v - y) * bend},${(y + v) / 2 - (u - x) * bend} ${u},${v}`;
  const end = (/** @type {number} */ cx, /** @type {number} */ cy) => svg("circle", { cx, cy, r: 3.5 });
  return svg("g", { class: "pair" }, [svg("path", { d }), end(x, y), end(u, v)]);
}

/** The sets that are nearest to full come first. @param {Table} table @param {Owners} owners */
function listedSets({ game, colours }, owners) {
  const { connect, share } = game.goal;
  const lists = /** @type {const} */ ([
    [colours ? "Sets" : "Maker's sets", "maker", setsOf(game, "maker")],
    ["Breaker's sets", "breaker", setsOf(game, "breaker")],
    ["Terminals", "maker", connect?.terminals ?? []],
    ["Hubs", "maker", connect?.hubs ?? []],
  ]);
  return lists.flatMap(([title, side, sets]) => {
    const isBlocked = (/** @type {number[]} */ set) =>
      !colours && !connect && !share && set.some((cell) => owners[cell] === rival(side));
    const lack = (/** @type {number[]} */ set) =>
      isBlocked(set) ? owners.length + 1 : set.filter((cell) => !owners[cell]).length;
    const nearest = sets.map((set) => ({ set, lack: lack(set) })).sort((a, b) => a.lack - b.lack);
    const items = nearest.slice(0, MOST_LISTED_SETS).map(({ set }) => {
      const names = set
        .slice(0, MOST_LISTED_CELLS)
        .map((cell) => html("span", { class: owners[cell] ?? "" }, [game.cells[cell]]));
      return html(
        "li",
        { class: isBlocked(set) ? "blocked" : "" },
        set.length > names.length ? [...names, "…"] : names,
      );
    });
    const rest =
      sets.length > items.length
        ? [html("li", { class: "rest" }, [`and ${counted(sets.length - items.length, "other")}`])]
        : [];
    return sets.length > 0
      ? [html("h2", {}, [title]), html("ul", { class: "sets" }, [...items, ...rest])]
      : [];
  });
}

/** A colouring, or a game whose proof holds no strategy. @param {Table} table @returns {Drawing} */
export function drawStill(table) {
  const owners =
    table.colours?.map((colour) => (colour === 0 ? "maker" : "breaker")) ?? firstPosition(table.game).owners;
  const picture = drawBoard(table, { owners, kinds: [], notes: new Map(), pairs: [], moves: [] });
  const [first, second] = table.colours ? ["Colour 0", "Colour 1"] : ["Maker", "Breaker"];
  return {
    picture,
    key: owners.some(Boolean)
      ? [
          ["maker", first],
          ["breaker", second],
        ]
      : [],
  };
}
