// Saves a position as SVG or TikZ, just as `view --moves --bare` draws it. The stones follow picture/marks.rs.

/** @import { Figure, Side, Stencil } from "./types.js" */
/** @import { Position } from "./referee.js" */
import { html, range } from "./dom.js";
import { rival } from "./referee.js";

const rounded = (/** @type {number} */ length) => Math.round(length * 10) / 10;

/** @typedef {(x: number, y: number, size: number, colour: Side, number?: number) => string} Pen */
/** @type {Record<keyof Figure, {stone: Pen, number: Pen}>} */
const PENS = {
  svg: {
    stone: (x, y, radius, colour) =>
      `<circle cx="${x}" cy="${y}" r="${radius}" fill="${inSvg(colour)}" stroke="#000000" stroke-width="1.2"/>\n`,
    number: (x, y, size, colour, number) =>
      `<text x="${x}" y="${y}" font-size="${size}" fill="${inSvg(colour)}" text-anchor="middle">${number}</text>\n`,
  },
  tex: {
    stone: (x, y, radius, colour) =>
      `\\path[fill=${inTikz(colour)},draw=black!100,line width=0.6pt] (${x},${y}) circle (${radius});\n`,
    number: (x, y, size, colour, number) =>
      `\\node[anchor=base,text=${inTikz(colour)},font=\\fontsize{${size / 2}}{${size / 2}}\\selectfont] at (${x},${y}) {${number}};\n`,
  },
};

const inSvg = (/** @type {Side} */ side) => (side === "maker" ? "#000000" : "#ffffff");
const inTikz = (/** @type {Side} */ side) => (side === "maker" ? "black!100" : "black!0");

/** @param {Stencil} stencil @param {Position} position @returns {Figure} */
export function figureOf(stencil, { owners, played }) {
  const cells = range(owners.length);
  const text = (/** @type {keyof Figure} */ format) => {
    const { start, grounds, end } = stencil[format];
    const ground = (/** @type {number} */ cell) =>
      grounds[cell][[null, "maker", "breaker"].indexOf(owners[cell])] ?? grounds[cell][0];
    const piece = (/** @type {number} */ cell) => {
      const [owner, number, [x, y]] = [owners[cell], played.indexOf(cell) + 1, stencil.centres[cell]];
      if (!owner || (stencil.isOnEdges && number === 0)) return "";
      const size = number < 100 ? stencil.size : stencil.size - 4;
      return (
        PENS[format].stone(rounded(x), rounded(y), stencil.radius, owner) +
        (number > 0
          ? PENS[format].number(rounded(x), rounded(y + 0.35 * size), size, rival(owner), number)
          : "")
      );
    };
    const claimedLast = cells.toSorted((a, b) => Number(Boolean(owners[a])) - Number(Boolean(owners[b])));
    return [start, ...claimedLast.map(ground), ...cells.map(piece), end].join("");
  };
  return { svg: text("svg"), tex: text("tex") };
}

/** @param {string} name @param {string} text */
export function download(name, text) {
  const type = name.endsWith(".svg") ? "image/svg+xml" : "application/x-tex";
  const link = html("a", { href: `data:${type};charset=utf-8,${encodeURIComponent(text)}`, download: name });
  document.body.append(link);
  link.click();
  link.remove();
}
