// Stands in for the practice server on a static site, by passing each request to python_worker.js.
// A browser loads a module once, so the worker lives on when one problem replaces another.

/** @typedef {{resolve: (reply: Reply) => void, reject: (error: Error) => void}} Waiting */

/** @type {Worker | null} */
let worker = null;
/** @type {Map<number, Waiting>} */
const waiting = new Map();
let lastId = 0;

/** @type {(share: number | null) => void} */
let showProgress = () => {};

/**
 * Sets the function that is told what share has been downloaded, and null when the loading ends.
 * @param {typeof showProgress} listener
 */
export function onProgress(listener) {
  showProgress = listener;
}

/**
 * Answers a request about a student's paper, which is given as text or by the address of its
 * `source`, or else about the site's practice. It starts the worker if none is running, so a
 * request after a failure tries again.
 * @param {PracticeRequest & {paper?: string, source?: string}} request
 * @returns {Promise<Reply>}
 */
export function respond(request) {
  return new Promise((resolve, reject) => {
    worker ??= started();
    waiting.set(++lastId, { resolve, reject });
    worker.postMessage({ id: lastId, ...request });
  });
}

function started() {
  const fresh = new Worker(new URL("python_worker.js", import.meta.url), { type: "module" });
  fresh.addEventListener("error", () => fail("its worker did not start"));
  fresh.addEventListener("message", ({ data }) => {
    if (fresh !== worker) return;
    if ("failure" in data) fail(data.failure);
    else if ("reply" in data) waiting.get(data.id)?.resolve(data.reply);
    else showProgress(data.ready ? null : data.progress);
    waiting.delete(data.id);
  });
  showProgress(0);
  return fresh;
}

/** @param {string} reason */
function fail(reason) {
  worker?.terminate();
  worker = null;
  showProgress(null);
  const lastLine = reason.trim().split("\n").at(-1);
  const error = new Error(`The checker could not load: ${lastLine}. Check your connection, then try again.`);
  waiting.forEach(({ reject }) => reject(error));
  waiting.clear();
}
