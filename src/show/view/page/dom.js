// Builds elements. Text only ever becomes a text node, so a name from the user's file cannot become markup.

/** @typedef {Record<string, string | number | undefined>} Attributes */
/** @typedef {Node | string} Child */

/** @template {Element} E @param {E} element @param {Attributes} attributes @param {Child[]} children */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, String(value));
  }
  children.forEach((child) => element.append(child));
  return element;
}

/** @param {string} tag @param {Attributes} [attributes] @param {Child[]} [children] */
export function html(tag, attributes = {}, children = []) {
  return filled(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} [attributes] @param {Child[]} [children] */
export function svg(tag, attributes = {}, children = []) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} text @param {number[]} at @param {string} [kind] */
export function label(text, [x, y], kind = "label") {
  return svg("text", { x, y, class: kind }, [text]);
}

/** A picture that fits its frame. @param {number[]} box Left, top, width and height. @param {Child[]} children */
export function canvas(box, children, kind = "") {
  return svg(
    "svg",
    { viewBox: box.join(" "), width: Math.round(box[2] * (kind === "arena" ? 1.7 : 2.6)), class: kind },
    children,
  );
}

/** @param {string} text @param {number} most */
export function clipped(text, most) {
  const letters = [...text];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : text;
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** Such as "a, b and c". A long list ends in a count. @param {string[]} items */
export function joined(items, conjunction = "and") {
  const shown = items.length > 10 ? [...items.slice(0, 8), `${items.length - 8} more`] : items;
  return shown.length > 1
    ? `${shown.slice(0, -1).join(", ")} ${conjunction} ${shown.at(-1)}`
    : shown.join("");
}

/** @param {number} length */
export function range(length) {
  return Array.from({ length }, (_, index) => index);
}

/** The first of the items with the least key. @template T @param {T[]} items @param {(item: T) => number} key */
export function least(items, key) {
  const keys = items.map(key);
  return items.at(keys.reduce((best, value, index) => (value < keys[best] ? index : best), 0));
}
