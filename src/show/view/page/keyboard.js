// The board is one stop of the Tab key, and the arrow keys move among the cells that can be played.

import { least } from "./dom.js";

/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const playable = () => [
  .../** @type {NodeListOf<SVGElement>} */ (document.querySelectorAll(".piece[data-move]")),
];

/** Of its stone, since an edge is long. @param {Element} piece */
export function centreOf(piece) {
  const { x, y, width, height } = (piece.querySelector(".stone") ?? piece).getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/** Makes the playable cell that is nearest to a point the board's stop. @param {number[]} [point] */
export function stopNear(point) {
  const pieces = playable();
  const distance = (/** @type {Element} */ piece) =>
    point ? Math.hypot(...centreOf(piece).map((length, axis) => length - point[axis])) : 0;
  const nearest = least(pieces, distance);
  pieces.forEach((piece) => (piece.tabIndex = piece === nearest ? 0 : -1));
  return nearest;
}

/** Home, End and the page keys go by the order of the cells, and so reach every one.
 * @param {SVGElement} from @param {string} key */
function neighbour(from, key) {
  const [pieces, arrow] = [playable(), ARROWS[key]];
  const place = pieces.indexOf(from);
  if (!arrow)
    return pieces[{ Home: 0, End: pieces.length - 1, PageUp: place - 1, PageDown: place + 1 }[key] ?? -1];
  const [x, y] = centreOf(from);
  const ways = pieces.map((piece) => {
    const [u, v] = centreOf(piece);
    const [right, down] = [u - x, v - y];
    return {
      piece,
      ahead: right * arrow[0] + down * arrow[1],
      aside: Math.abs(right * arrow[1] + down * arrow[0]),
    };
  });
  return least(
    ways.filter(({ ahead }) => ahead > 1),
    ({ ahead, aside }) => ahead + 3 * aside,
  )?.piece;
}

/** @param {KeyboardEvent} event @param {SVGElement} from */
export function moveFocus(event, from) {
  const next = neighbour(from, event.key);
  if (next || event.key in ARROWS) event.preventDefault();
  if (!next) return;
  [from.tabIndex, next.tabIndex] = [-1, 0];
  next.focus();
}
