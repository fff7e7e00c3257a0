// Runs plyset under Pyodide, away from the page's own thread. python.js sends it the requests.

/** @typedef {{pyodide: string, files: Record<string, string>, bytes: number}} Setup `files` has each one's hash. */

const download = fetch.bind(globalThis);

/**
 * A file that has been found. The site's own are never taken from the cache unchecked, because a
 * new export changes them.
 * @param {string} name
 * @param {RequestCache} cache
 */
async function found(name, cache = "no-cache") {
  const address = new URL(name, location.href);
  const reply = await download(address, { cache, referrerPolicy: "no-referrer" }).catch(() => null);
  if (!reply?.ok) throw new Error(`${address} could not be fetched`);
  return reply;
}

/**
 * @param {Response} reply
 * @param {(bytes: number) => void} onChunk
 */
async function readCounting(reply, onChunk) {
  const reader = reply.body?.getReader();
  const chunks = [];
  for (let read = await reader?.read(); read?.value; read = await reader?.read()) {
    chunks.push(read.value);
    onChunk(read.value.length);
  }
  return new Blob(chunks);
}

/**
 * The browser checks the hash, by fetching the file again from memory. A check of the download
 * itself would hide its progress, and a site on plain HTTP has no `crypto.subtle`.
 * @param {string} name
 * @param {Blob} file
 * @param {string} integrity
 */
async function refuseChanged(name, file, integrity) {
  const address = URL.createObjectURL(file);
  try {
    await (await download(address, { integrity })).blob();
  } catch {
    throw new Error(`${name} arrived changed, so it was not run`);
  } finally {
    URL.revokeObjectURL(address);
  }
}

/**
 * plyset's code and Pyodide's files, by name. Left to itself, Pyodide would report no progress,
 * would send a referrer, and would need the server to know the types of its files.
 * @param {Setup} setup
 * @returns {Promise<Record<string, Blob>>}
 */
async function downloadAll({ pyodide, files, bytes }) {
  let loaded = 0;
  /** @param {Response} reply */
  const read = (reply) => readCounting(reply, (more) => postMessage({ progress: (loaded += more) / bytes }));
  const isOutside = pyodide.startsWith("https:");
  const runtime = Object.entries(files).map(async ([name, hash]) => {
    const file = await read(await found(pyodide + name, isOutside ? "default" : "no-cache"));
    if (isOutside) await refuseChanged(name, file, hash);
    return [name, file];
  });
  const code = found("plyset.zip").then(async (reply) => ["plyset.zip", await read(reply)]);
  return Object.fromEntries(await Promise.all([code, ...runtime]));
}

/** @param {Record<string, Blob>} files */
async function loadRuntime(files) {
  /** @param {string} name */
  const imported = (name) => import(URL.createObjectURL(new Blob([files[name]], { type: "text/javascript" })));
  // Pyodide waits for ever if its module does not compile.
  if (!WebAssembly.validate(await files["pyodide.asm.wasm"].arrayBuffer())) {
    throw new Error("this browser cannot run pyodide.asm.wasm");
  }
  globalThis.fetch = async (address) => {
    const name = String(address).split("/").at(-1) ?? "";
    return new Response(files[name], { headers: name.endsWith(".wasm") ? { "Content-Type": "application/wasm" } : {} });
  };
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await imported("pyodide.mjs");
  return loadPyodide({ indexURL: "./", createPyodideModule: (await imported("pyodide.asm.mjs")).default });
}

/** @returns {Promise<(source: string, method: string, address: string, body: string) => string>} */
async function loadPlyset() {
  const files = await downloadAll(await (await found("setup.json")).json());
  const pyodide = await loadRuntime(files);
  pyodide.FS.writeFile("/plyset.zip", new Uint8Array(await files["plyset.zip"].arrayBuffer()));
  return pyodide.runPython(`
    import sys, warnings, zipfile

    warnings.simplefilter("ignore")
    zipfile.ZipFile("/plyset.zip").extractall("/code")
    sys.path.insert(0, "/code")

    from plyset.workflows.practice.in_browser import respond

    respond
  `);
}

const loading = loadPlyset();
loading.then(
  () => postMessage({ ready: true }),
  (error) => postMessage({ failure: error.message }),
);

/** @type {Promise<string> | undefined} */
let published;

addEventListener("message", async ({ data: { id, paper, source, method, address, body } }) => {
  try {
    const text = paper ?? (await (published ??= found(source || "practice.json").then((reply) => reply.text())));
    postMessage({ id, reply: JSON.parse((await loading)(text, method, address, body)) });
  } catch (error) {
    postMessage({ failure: error instanceof Error ? error.message : String(error) });
  }
});
