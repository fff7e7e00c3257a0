// Finding and making elements.

/** @type {(id: string) => any} */
export const byId = (id) => document.getElementById(id);

/** @type {(root: ParentNode, selector: string) => any[]} */
export const all = (root, selector) => [...root.querySelectorAll(selector)];

/** @type {(root: ParentNode, selector: string) => any} */
export const firstIn = (root, selector) => root.querySelector(selector);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * Shows a picture. plyset escapes every text in the pictures that it sends.
 * @param {HTMLElement} canvas
 * @param {string} svg
 */
export function paint(canvas, svg) {
  canvas.innerHTML = svg;
  canvas.style.setProperty("--width", String(canvas.querySelector("svg")?.viewBox.baseVal.width ?? 0));
  return canvas;
}

/**
 * A function that shows a message in a line, and brings the line into view.
 * @param {HTMLElement} line
 * @returns {(message: string) => void}
 */
export function statusLine(line) {
  return (message) => {
    line.textContent = message;
    if (message && line.getBoundingClientRect().bottom > innerHeight) line.scrollIntoView({ block: "nearest" });
  };
}
