// The page: the claim, the picture, and the controls. The address ends in the strategy and the moves so far.

/** @import { Data, Drawing, Figure, Reason, Standing } from "./types.js" */
import { drawArena } from "./arena.js";
import { drawStill } from "./board.js";
import { startOnCells } from "./cells.js";
import { counted, html } from "./dom.js";
import { download } from "./figure.js";
import { centreOf, moveFocus, stopNear } from "./keyboard.js";
import { drawOpenings, linesByOpening } from "./openings.js";
import { standingIn } from "./plays.js";
import { drawValues } from "./scenes.js";

const byId = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @type {Data} */
const data = JSON.parse(byId("data").textContent);
let chosen = 0;
/** The start, and then each of the reader's moves with where it led. It is empty on the map of openings.
 * @type {{move: number, standing: Standing}[]} */
let line = [];
/** What is on the screen, for saving. @type {(() => Figure) | undefined} */
let figure;
const lines = linesByOpening(data);

function showClaim() {
  const [, sentence, rest] = /^(.*?\.) ([A-Z].*)$/s.exec(data.claim) ?? ["", data.claim];
  document.title = byId("claim").textContent = sentence;
  byId("about").textContent = rest ?? "";
  byId("checked").textContent =
    `gamecert checked this proof of ${counted(data.steps, "step")} before it wrote the page. Game hash: ${data.hash}`;
  data.strategies.forEach(({ promise }, value) =>
    byId("strategy").append(html("option", { value }, [promise])),
  );
  byId("strategy").disabled = data.strategies.length < 2;
}

/** @param {Drawing} drawing @param {(() => Figure) | Figure | null} [saved] */
function showDrawing({ picture, key }, saved) {
  byId("picture").replaceChildren(...picture);
  byId("key").replaceChildren(
    ...key.map(([sample, words]) => html("li", {}, [html("i", { class: sample }), words])),
  );
  figure = typeof saved === "function" ? saved : saved ? () => saved : undefined;
  byId("save").hidden = !figure;
  stopNear();
}

/** @param {string[]} turn The status and the outlook. @param {string[]} buttons @param {Reason[]} reasons */
function showWords([status, outlook], buttons, reasons) {
  byId("status").textContent = status;
  byId("outlook").textContent = outlook;
  byId("moves").replaceChildren(
    ...buttons.map((name, move) => html("button", { "data-move": move }, [name])),
  );
  byId("reasons").replaceChildren(
    ...reasons.flatMap(({ title, words }) => [html("h2", {}, [title]), html("p", {}, [words])]),
  );
  byId("history").replaceChildren();
  line.forEach(({ standing: { said } }, depth) =>
    said.forEach((words) =>
      byId("history").append(html("li", {}, [html("button", { "data-depth": depth }, [words])])),
    ),
  );
  byId("history").scrollTop = byId("history").scrollHeight;
  const moves = line.at(-1)?.standing.moves.length;
  byId("turn").classList.toggle("over", moves === 0);
  byId("undo").disabled = byId("restart").disabled = line.length < 2;
  byId("hint").disabled = !moves;
  byId("map").disabled = byId("promise").hidden = line.length === 0;
  byId("strategy").value = String(chosen);
  const address =
    line.length === 0 ? "openings" : [chosen + 1, ...line.slice(1).map(({ move }) => move)].join(",");
  history.replaceState(null, "", `#${address}`);
}

function showMap() {
  if (!data.table || !data.openings) return;
  line = [];
  const map = drawOpenings(data.table, data.openings, [...lines.keys()]);
  showDrawing(map, data.figure);
  showWords(["Choose a first move to play that line.", map.summary], [], []);
}

/** @param {Standing} standing */
function statusOf({ ending, isCut, bound, moves }) {
  if (ending) return [ending, "As the proof promised. Undo, and try another line."];
  const cut = "The proof is too large for a page. The command gamecert play has every line.";
  if (moves.length === 0) return ["This line goes on beyond the page.", cut];
  const outlook = bound === null ? "" : `The strategy needs at most ${counted(bound, "more move")}.`;
  return [
    `Your move, as ${data.strategies[chosen].you}.`,
    isCut ? `Only some moves are listed. ${cut}` : outlook,
  ];
}

function show(isHinting = false) {
  if (line.length === 0) return;
  const { standing } = line[line.length - 1];
  const hint = isHinting && standing.moves.length > 0 ? standing.hint() : undefined;
  const [status, outlook] = statusOf(standing);
  const showsProof = byId("proof").checked;
  const reasons = showsProof ? standing.reasons() : [];
  const marks = reasons.flatMap((reason) => reason.marks);
  showDrawing(standing.draw({ showsProof, hinted: hint?.moves ?? [], marks }), standing.figure);
  showWords([status, hint?.words ?? outlook], standing.buttons, reasons);
}

/** Ignores a move that is not legal. @param {number} move */
function extend(move) {
  const { standing } = line[line.length - 1];
  if (standing.moves.includes(move)) line.push({ move, standing: standing.after(move) });
}

/** @param {number} strategy @param {number[]} moves */
function begin(strategy, moves) {
  chosen = data.strategies[strategy] ? strategy : 0;
  const { proof, plays } = data.strategies[chosen];
  const standing = plays
    ? standingIn(data, plays, 0, plays.said)
    : data.table && proof && startOnCells(data.table, proof);
  line = standing ? [{ move: -1, standing }] : [];
  moves.forEach(extend);
  show();
}

function followAddress() {
  const [strategy, ...moves] = location.hash.slice(1).split(",").map(Number);
  if (data.openings && !strategy) showMap();
  else begin(strategy - 1, moves);
}

/** @param {number} length */
function goBackTo(length) {
  line = line.slice(0, Math.max(length, 1));
  show();
}

/** @param {number} move */
function choose(move) {
  // Where the strategy opens, it has taken the cell itself, and the move is ignored.
  if (line.length === 0) return begin(lines.get(move) ?? 0, [move]);
  extend(move);
  show();
}

/** @param {Event} event */
function activate({ target }) {
  const element = target instanceof Element ? target.closest("[data-move], [data-depth]") : null;
  if (element?.hasAttribute("data-move")) choose(Number(element.getAttribute("data-move")));
  else if (element) goBackTo(Number(element.getAttribute("data-depth")) + 1);
}

/** What had the focus may be drawn anew or disabled, and the keyboard must not lose its place.
 * @param {() => void} change @param {boolean} byKeyboard */
function keepingFocus(change, byKeyboard) {
  const before = document.activeElement;
  const point = before instanceof SVGElement ? centreOf(before) : undefined;
  change();
  if (before === document.body || (before?.isConnected && !before.matches(":disabled"))) return;
  // At the end of a line, one more Enter must not press a button.
  const next = stopNear(point) ?? document.querySelector("#moves button") ?? byId("turn");
  /** @type {HTMLElement} */ (next).focus({ preventScroll: !byKeyboard });
}

/** @type {Record<string, () => void>} */
const ACTIONS = {
  undo: () => goBackTo(line.length - 1),
  restart: () => goBackTo(1),
  hint: () => show(true),
  map: showMap,
};

/** @param {KeyboardEvent} event */
function press(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target instanceof HTMLSelectElement) return;
  const shortcut = { u: "undo", r: "restart", h: "hint", o: "map" }[event.key.toLowerCase()];
  if (shortcut) byId(shortcut).click();
  if (!(event.target instanceof SVGElement)) return;
  if (!["Enter", " "].includes(event.key)) return moveFocus(event, event.target);
  event.preventDefault();
  keepingFocus(() => activate(event), true);
}

showClaim();
for (const format of /** @type {const} */ (["svg", "tex"])) {
  const name = () => `${line.length === 0 && data.openings ? "openings" : "position"}.${format}`;
  byId(format).addEventListener("click", () => figure && download(name(), figure()[format]));
}
if (data.strategies.length > 0) {
  // A click that a key has made has no count of clicks.
  document.addEventListener("click", (event) => keepingFocus(() => activate(event), event.detail === 0));
  for (const [id, action] of Object.entries(ACTIONS)) {
    byId(id).addEventListener("click", (event) => keepingFocus(action, event.detail === 0));
  }
  document.addEventListener("keydown", press);
  window.addEventListener("hashchange", followAddress);
  byId("strategy").addEventListener("change", () => begin(Number(byId("strategy").value), []));
  byId("proof").addEventListener("change", () => show());
  byId("map").hidden = !data.openings;
  followAddress();
} else {
  document.body.classList.add("still");
  if (data.table)
    showDrawing(
      data.openings ? drawOpenings(data.table, data.openings, []) : drawStill(data.table),
      data.figure,
    );
  if (data.arena) showDrawing(drawArena(data.arena, data.arena.start, [], true));
  if (data.values) showDrawing(drawValues(data.values));
}
