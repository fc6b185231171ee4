// Where each cell of a board is drawn, and what is drawn around the cells.

/** @import { Edges, Embedded, Grid, Table } from "./types.js" */
import { clipped, label, range, svg } from "./dom.js";

/** @typedef {{at: number[], outline: string, name?: string}} Place */
/** @typedef {{places: Place[], behind: Element[], above: Element[], box: number[], radius: number, kind: string}} Plan */

const PITCH = 40;

/** @param {number[]} at */
function square([x, y], width = PITCH) {
  return `M${x - width / 2 + 1},${y - PITCH / 2 + 1}h${width - 2}v${PITCH - 2}h${2 - width}z`;
}

/** @param {Grid} grid @returns {Plan} */
function squares({ columns, rows, panels, across: side }) {
  // The layers of a large cube would be tiny in one row.
  const across = side > 3 ? Math.ceil(Math.sqrt(panels.length)) : side;
  const heading = panels.length > 1 ? 44 : 22;
  const [width, height] = [columns.length * PITCH + 30, rows.length * PITCH + heading + 6];
  /** @type {Plan} */
  const plan = {
    places: [],
    behind: [],
    above: [],
    box: [0, 0, across * width + 6, Math.ceil(panels.length / across) * height],
    radius: 15,
    kind: "grid",
  };
  panels.forEach(({ title, cells }, number) => {
    const [left, top] = [(number % across) * width + 24, Math.floor(number / across) * height + heading];
    const centre = (/** @type {number} */ x, /** @type {number} */ y) => [
      left + (x + 0.5) * PITCH,
      top + (y + 0.5) * PITCH,
    ];
    plan.behind.push(label(title, [left + (columns.length * PITCH) / 2, top - 30], "label title"));
    columns.forEach((name, x) => plan.behind.push(label(name, centre(x, -0.75))));
    rows.forEach((name, y) => plan.behind.push(label(name, centre(-0.8, y))));
    cells.forEach((cell, index) => {
      const at = centre(index % columns.length, Math.floor(index / columns.length));
      if (cell !== null) plan.places[cell] = { at, outline: square(at) };
    });
  });
  return plan;
}

/** @param {Grid} grid @param {boolean} makerJoinsRows @returns {Plan} */
function hexagons({ columns, rows, panels }, makerJoinsRows) {
  const centre = (/** @type {number} */ x, /** @type {number} */ y) => [
    (x + y / 2) * PITCH,
    y * PITCH * Math.sin(Math.PI / 3),
  ];
  /** Corners count clockwise from the top. */
  const corner = (
    /** @type {number[]} */ [x, y],
    /** @type {number} */ number,
    radius = PITCH / Math.sqrt(3),
  ) =>
    [x + radius * Math.sin((number * Math.PI) / 3), y - radius * Math.cos((number * Math.PI) / 3)].join(",");
  const [right, bottom] = [columns.length - 1, rows.length - 1];
  const border = (
    /** @type {number[][]} */ centres,
    /** @type {number[]} */ corners,
    /** @type {boolean} */ isMakers,
  ) =>
    svg("polyline", {
      points: centres.flatMap((at) => corners.map((number) => corner(at, number))).join(" "),
      class: `border ${isMakers ? "maker" : "breaker"}`,
    });
  const behind = [
    border(
      rows.map((_, y) => centre(0, y)),
      [5, 4, 3],
      !makerJoinsRows,
    ),
    border(
      rows.map((_, y) => centre(right, y)),
      [0, 1, 2],
      !makerJoinsRows,
    ),
    border(
      columns.map((_, x) => centre(x, 0)),
      [5, 0, 1],
      makerJoinsRows,
    ),
    border(
      columns.map((_, x) => centre(x, bottom)),
      [4, 3, 2],
      makerJoinsRows,
    ),
    ...columns.map((name, x) => label(name, centre(x + 0.5, -1.1))),
    ...rows.map((name, y) => label(name, centre(-0.95, y))),
  ];
  /** @type {Place[]} */
  const places = [];
  panels[0].cells.forEach((cell, index) => {
    const at = centre(index % columns.length, Math.floor(index / columns.length));
    if (cell !== null)
      places[cell] = {
        at,
        outline: `M${range(6)
          .map((number) => corner(at, number, 22))
          .join("L")}z`,
      };
  });
  const [width, height] = centre(right, bottom);
  return { places, behind, above: [], box: [-48, -48, width + 84, height + 82], radius: 14, kind: "hex" };
}

/** @param {number[][]} points @param {number} margin */
function boxAround(points, margin) {
  const [[left, right], [top, bottom]] = [0, 1].map((axis) =>
    [Math.min, Math.max].map((pick) => points.reduce((most, at) => pick(most, at[axis]), points[0][axis])),
  );
  return [left - margin, top - margin, right - left + 2 * margin, bottom - top + 2 * margin];
}

/** A graph that is too large for a picture stands on a circle. @param {Edges} edges @param {Embedded | null} graph @returns {Plan} */
function edges({ vertices, ends, terminals }, graph) {
  const count = vertices.length;
  const angle = (/** @type {number} */ vertex) => (2 * Math.PI * vertex) / count;
  const unit = ends.length >= 2 * count ? 130 : 90;
  const points =
    graph?.points.map((point) => point.map((length) => length * unit)) ??
    vertices.map((_, v) => [22 * count * Math.sin(angle(v)), -22 * count * Math.cos(angle(v))]);
  const middles = ends.map(([a, b]) =>
    points[a].map((length, axis) => Math.round((length + points[b][axis]) / 8)).join(),
  );
  const byMiddle = new Map(ends.map((edge, cell) => [middles[cell], edge.join()]));
  const crossings = new Set(middles.filter((middle, cell) => byMiddle.get(middle) !== ends[cell].join()));
  /** @type {Map<string, number>} */
  const copies = new Map();
  const places = ends.map(([a, b], cell) => {
    const copy = copies.get(`${a} ${b}`) ?? 0;
    copies.set(`${a} ${b}`, copy + 1);
    const [[x, y], [u, v]] = [points[a], points[b]];
    const bend = (Math.ceil(copy / 2) * (copy % 2 ? 44 : -44)) / (Math.hypot(u - x, v - y) || 1);
    const pull = [(x + u) / 2 + (v - y) * bend, (y + v) / 2 - (u - x) * bend];
    // Edges such as diameters cross in their middles.
    const t = crossings.has(middles[cell]) ? 0.41 : 0.5;
    const at = [0, 1].map(
      (axis) => (1 - t) ** 2 * points[a][axis] + 2 * t * (1 - t) * pull[axis] + t ** 2 * points[b][axis],
    );
    return { at, outline: `M${x},${y}Q${pull.join(",")} ${u},${v}` };
  });
  const above = points.flatMap(([cx, cy], vertex) => [
    svg("circle", { cx, cy, r: 13, class: terminals.includes(vertex) ? "vertex terminal" : "vertex" }),
    label(clipped(vertices[vertex], 4), [cx, cy], "label name"),
  ]);
  const box = boxAround([...points, ...places.map(({ at }) => at)], 22);
  return { places, behind: [], above, box, radius: 8, kind: "edges" };
}

/** @param {string[]} names @param {Embedded} graph @returns {Plan} */
function onVertices(names, { points, ends }) {
  const shown = names.map((name) => clipped(name, 7));
  const radius = Math.max(18, ...shown.map((name) => 4 + 3.3 * name.length));
  const centres = points.map((point) => point.map((length) => length * 3.2 * radius));
  const arc = (/** @type {number} */ across) => `a${radius},${radius} 0 0 0 ${across},0`;
  const places = centres.map(([x, y], cell) => ({
    at: [x, y],
    outline: `M${x - radius},${y}${arc(2 * radius)}${arc(-2 * radius)}z`,
    name: shown[cell],
  }));
  const behind = ends.map(([a, b]) => svg("path", { d: `M${centres[a]}L${centres[b]}`, class: "edge" }));
  return { places, behind, above: [], box: boxAround(centres, radius + 6), radius: 0, kind: "tiles" };
}

/** Cells with no board stand in rows, each with its name. @param {string[]} names @returns {Plan} */
function tiles(names) {
  const shown = names.map((name) => clipped(name, 12));
  const width = Math.max(PITCH, 8 + 6.5 * shown.reduce((most, name) => Math.max(most, name.length), 0));
  const fitting = Math.ceil(Math.sqrt((2 * names.length * PITCH) / width));
  const across =
    fitting > 7 ? 10 * Math.round(fitting / 10) : Math.max(Math.min(names.length, width > PITCH ? 6 : 10), 1);
  const places = shown.map((name, cell) => {
    const at = [((cell % across) + 0.5) * width, (Math.floor(cell / across) + 0.5) * PITCH];
    return { at, outline: square(at, width), name };
  });
  return {
    places,
    behind: [],
    above: [],
    box: [-2, -2, across * width + 4, Math.ceil(names.length / across) * PITCH + 4],
    radius: 0,
    kind: "tiles",
  };
}

/** @param {Table} table */
export function planOf({ game, layout, graph }) {
  if (graph?.hasVertexCells) return onVertices(game.cells, graph);
  if (layout.shape === "grid") return squares(layout);
  if (layout.shape === "hex") return hexagons(layout.grid, layout.maker_joins_rows);
  return layout.shape === "edges" ? edges(layout, graph) : tiles(game.cells);
}
