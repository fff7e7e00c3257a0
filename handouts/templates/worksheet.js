// Downloading a worksheet's answers as answers.json, and loading that file again.

/** @type {(message: string) => void} */
const say = (message) => (byId("message").textContent = message);

/** @type {(value: unknown) => boolean} */
const isBlank = (value) => ["", "{}"].includes(asText(value).trim());

/** @type {(one: string, other: string) => boolean} */
const sameName = (one, other) => one.trim().toLowerCase() === other.trim().toLowerCase();

/** @type {(object: unknown, name: string) => unknown} */
const member = (object, name) => (isObject(object) ? Object.entries(object).find(([key]) => sameName(key, name))?.[1] : null);

const submission = () => ({ ...setup.blank, answers: answers() });

/** Scratch work is beside the answers, where the marker passes over it, and only if there is any. */
function fileText() {
  const notes = scratchWork.filter((part) => part.value !== null).map((part) => [part.question, part.value]);
  const scratch = notes.length ? { [setup.scratch]: Object.fromEntries(notes) } : {};
  return `${JSON.stringify({ ...submission(), ...scratch }, null, 2)}\n`;
}

let downloaded = fileText();

function download() {
  downloaded = fileText();
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([downloaded], { type: "application/json" }));
  link.download = "answers.json";
  link.click();
  const unfinished = unfinishedWork();
  const offer = byId("earlier").hidden ? "" : " The top of this page offers answers that you gave earlier.";
  say(unfinished ? `Downloaded, but not every part is done. ${unfinished}${offer}` : "Downloaded. Hand that file in.");
}

/**
 * Merges answers into the store. A blank never erases an answer, and a different answer replaces
 * one only if the student agrees.
 * @param {(part: Part) => unknown} valueOf
 */
function takeIn(valueOf) {
  const offered = partsAndScratch.filter((part) => !isBlank(valueOf(part)));
  const clashing = offered.filter((part) => part.value !== null && !part.matches(part.value, valueOf(part)));
  if (clashing.length && !confirm(`Replace your work on ${titlesOf(clashing).join(", ")}?`)) {
    return "Nothing was changed.";
  }
  offered.forEach((part) => (part.value = valueOf(part)));
  refresh();
  return `Loaded ${offered.filter((part) => part.fieldset).length} of ${parts.length} answers.`;
}

/**
 * @param {string} name
 * @param {string} text
 */
function load(name, text) {
  /** @type {any} */
  let file;
  try {
    file = JSON.parse(text);
  } catch (error) {
    return `${name} was not loaded, as it is not strict JSON: ${/** @type {Error} */ (error).message}`;
  }
  if (!isObject(file?.answers)) return `${name} holds no answers. Choose an answers.json.`;
  const cures = {
    student: "",
    paper: " If your paper was changed, use the browser that you used before: it keeps your answers to the questions that are the same. Or open the old worksheet in this browser, and load the file there first.",
  };
  for (const [field, cure] of Object.entries(cures)) {
    if (file[field] && !sameName(asText(file[field]), setup.blank[field])) {
      return `${name} was not loaded: it is for ${field} ${asText(file[field])}, not ${setup.blank[field]}.${cure}`;
    }
  }
  return takeIn((part) =>
    part.fieldset ? member(member(file.answers, part.question), part.name) : member(file[setup.scratch], part.question),
  );
}

function offerEarlierAnswers() {
  const possible = possibleAnswers(partsAndScratch);
  byId("earlier").hidden = possible.size === 0;
  byId("earlier-parts").textContent = titlesOf([...possible.keys()]).join(", ");
  byId("restore").addEventListener("click", () => {
    say(takeIn((part) => possible.get(part)));
    byId("earlier").hidden = true;
  });
}

byId("download").addEventListener("click", download);
byId("load").addEventListener("click", () => byId("file").click());
byId("file").addEventListener("change", async () => {
  const [file] = byId("file").files;
  if (file) say(load(file.name, await file.text()));
  byId("file").value = "";
});
document.addEventListener("answer", (/** @type {any} */ { detail: editedPart }) => {
  if (editedPart) say("");
});
addEventListener("beforeunload", (event) => {
  if (!store.works && fileText() !== downloaded) event.preventDefault();
});
offerEarlierAnswers();

/**
 * What a worksheet on a web site hands to the module that adds its Check button.
 * @typedef {object} CheckerHooks
 * @property {object} paper The student's paper.json.
 * @property {() => object} submission The answers as they are now, as answers.json holds them.
 * @property {HTMLElement[]} sections One for each question, whose id is its `data-question`.
 * @property {Part[]} parts Each has its `question`, its `name` and its `fieldset`.
 * @property {HTMLElement} bar The bar of buttons at the foot of the page.
 * @property {(message: string) => void} say Shows a message in that bar.
 * After each edit, the document gets an "answer" event, whose `detail` is the edited part.
 */

/** @param {{address: string, paper: object}} checker */
async function addChecker({ address, paper }) {
  const { default: start } = await import(new URL(address, location.href).href);
  await start({ paper, submission, sections, parts, bar: document.querySelector(".bar"), say });
}

if (byId("checker")) {
  addChecker(JSON.parse(byId("checker").textContent)).catch(() => {
    say("Check could not be loaded. You can still answer and download.");
  });
}
