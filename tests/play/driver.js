// Plays random moves on the page in each frame by clicking, and writes down what the page says.

/** @param {Document} page @param {number} strategy @param {number} seed */
function playOut(page, strategy, seed) {
  const find = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (page.getElementById(id));
  const click = (/** @type {Element} */ element) =>
    element.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  const history = () => [...find("history").children].map((item) => item.textContent);
  find("strategy").value = String(strategy);
  find("strategy").dispatchEvent(new Event("change"));
  let state = seed;
  for (let turn = 0; turn < 60 && page.querySelector("[data-move]"); turn++) {
    state = (state * 75 + 74) % 65537;
    const move = () =>
      [...page.querySelectorAll("[data-move]")].find((_, index, all) => index === state % all.length) ??
      page.body;
    if (turn === 1) {
      const before = history().join();
      [() => find("hint"), move, () => find("undo")].forEach((target) => click(target()));
      if (history().join() !== before) throw new Error("undo did not go back");
    }
    click(move());
  }
  return { strategy, history: history(), status: find("status").textContent };
}

/** @param {HTMLIFrameElement} frame */
export function visit(frame) {
  const page = /** @type {Document} */ (frame.contentDocument);
  /** @type {string[]} */
  const errors = [];
  frame.contentWindow?.addEventListener("error", ({ message }) => errors.push(message));
  const strategies = [...page.querySelectorAll("option")].slice(0, 3);
  return {
    claim: page.querySelector("h1")?.textContent,
    shapes: page.querySelectorAll("#picture svg *").length,
    plays: strategies.flatMap((_, strategy) => [1, 2, 3].map((seed) => playOut(page, strategy, 1000 * seed))),
    intruders: page.querySelectorAll("img, b, script:not([type])").length,
    errors,
  };
}
