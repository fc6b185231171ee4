// Does what a reader would on the page in a frame, and writes down what the page shows after each deed.

/** @param {Element} piece */
const nameOf = (piece) => piece.querySelector("title")?.textContent?.split(":")[0] ?? "";

/** @param {Document} page @param {string[] | undefined} saved */
function sight(page, saved) {
  const all = (/** @type {string} */ selector) => [...page.querySelectorAll(selector)];
  const texts = (/** @type {string} */ selector) => all(selector).map((element) => element.textContent);
  const pieces = all(".piece");
  const kinds = [...new Set(pieces.flatMap((piece) => [...piece.classList]))];
  const focus = page.activeElement ?? page.body;
  return {
    status: texts("#status")[0],
    history: texts("#history li"),
    reasons: Object.fromEntries(
      all("#reasons h2").map((it) => [it.textContent, it.nextSibling?.textContent]),
    ),
    marks: Object.fromEntries(kinds.map((kind) => [kind, all(`.piece.${kind}`).map(nameOf)])),
    moves: all(".piece[data-move]").map(nameOf),
    letters: new Set(texts(".empty .note").filter((note) => /^[A-Z]/.test(note ?? ""))).size,
    stops: all('svg [tabindex="0"]').length,
    focus: focus.matches(".piece") ? nameOf(focus) : focus.id,
    fits: page.documentElement.scrollWidth <= page.documentElement.clientWidth,
    saved,
  };
}

/** A deed is a cell's name, `#` and a button's id, or `key` and a key. `key Tab` goes to the board's stop.
 * @param {Document} page @param {string} deed */
function act(page, deed) {
  const key = deed.startsWith("key ") && deed.slice(4);
  if (key === "Tab") return /** @type {SVGElement} */ (page.querySelector('svg [tabindex="0"]')).focus();
  if (key) return page.activeElement?.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const pieces = [...page.querySelectorAll(".piece")];
  const target = deed.startsWith("#") ? page.querySelector(deed) : pieces.find((it) => nameOf(it) === deed);
  return target?.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1 }));
}

/** @param {HTMLIFrameElement} frame @param {string[]} deeds */
export function visit(frame, deeds) {
  const page = /** @type {Document} */ (frame.contentDocument);
  /** @type {string[] | undefined} */
  let saved;
  /** @type {string[]} */
  const errors = [];
  frame.contentWindow?.addEventListener("error", ({ message }) => errors.push(message));
  page.addEventListener("click", (event) => {
    const { download, href } = /** @type {HTMLAnchorElement} */ (event.target);
    if (!download) return;
    event.preventDefault();
    saved = [download, decodeURIComponent(href.slice(href.indexOf(",") + 1))];
  });
  const after = (/** @type {string} */ deed) => {
    saved = undefined;
    act(page, deed);
    return sight(page, saved);
  };
  return [[sight(page, undefined), ...deeds.map(after)], errors];
}
