// Asking Python for marks. On a static site it runs in the browser, and has to be loaded first.

import { element } from "plyset/form/elements.js";

/** Checking these makes Python load all that it needs, so that the student's own Check is quick. */
export const NO_ANSWERS = '{"answers": {}}';

/**
 * The site's python.js. Python itself starts with the first request.
 * @param {string} address
 * @returns {Promise<Python>}
 */
export function pythonAt(address) {
  return import(new URL(address, location.href).href);
}

/**
 * Adds a progress bar for the runtime, which is hidden unless that is loading.
 * @param {HTMLElement} bar
 * @returns {(share: number | null) => void}
 */
export function loadingBar(bar) {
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
export function content(reply) {
  if (reply.status !== 200) throw new Error(reply.text);
  return JSON.parse(reply.text);
}
