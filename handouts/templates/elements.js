// Making and finding the elements that Check and Step use.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * An element that the page's template always has.
 * @template {Element} T
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => T} type
 */
function find(root, selector, type) {
  const found = root.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`The page has no ${selector}.`);
  return found;
}

/**
 * Shows a picture. plyset escapes every text in the pictures that it sends.
 * @param {HTMLElement} canvas
 * @param {string} svg
 */
function paint(canvas, svg) {
  canvas.innerHTML = svg;
  canvas.style.setProperty("--width", String(canvas.querySelector("svg")?.viewBox.baseVal.width ?? 0));
  return canvas;
}

/**
 * Adds a progress bar for the runtime, which is hidden unless that is loading.
 * @param {HTMLElement} bar
 * @returns {(share: number | null) => void}
 */
function loadingBar(bar) {
  const [progress, words] = [element("progress", {}), element("span", {})];
  const label = element("label", { className: "loading", hidden: true }, words, progress);
  bar.prepend(label);
  return (share) => {
    label.hidden = share === null;
    words.textContent = share !== null && share < 1 ? "Downloading the checker" : "Starting the checker";
    if (share !== null && share < 1) progress.value = share;
    else progress.removeAttribute("value");
  };
}

/**
 * The content of a reply. A refusal is thrown.
 * @param {Reply} reply
 */
function content(reply) {
  if (reply.status !== 200) throw new Error(reply.text);
  return JSON.parse(reply.text);
}
