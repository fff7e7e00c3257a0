// A worksheet's buttons, and downloading its answers as answers.json.

/** @param {string} message */
function say(message) {
  const line = byId("message");
  line.textContent = message;
  if (message && line.getBoundingClientRect().bottom > innerHeight) line.scrollIntoView({ block: "nearest" });
}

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
