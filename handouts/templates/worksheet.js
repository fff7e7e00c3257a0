// Downloading a worksheet's answers as answers.json, and loading that file again.

const named = (some) => some.map((part) => `${part.question} ${part.name}`).join(", ");
const isBlank = (value) => ["", "{}"].includes(spelling(value));
const blanks = () => parts.filter((part) => part.value === null);
const say = (message) => (byId("message").textContent = message);
const fileText = () => `${JSON.stringify({ ...setup.blank, answers: answers() }, null, 2)}\n`;

let downloaded = fileText();

function showProgress() {
  const kept = store.works ? "Saved in this browser." : "This browser is not saving: download before you leave.";
  byId("progress").textContent = `${parts.length - blanks().length} of ${parts.length} answered. ${kept}`;
  byId("progress").classList.toggle("alert", !store.works);
}

function download() {
  downloaded = fileText();
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([downloaded], { type: "application/json" }));
  link.download = "answers.json";
  link.click();
  say(blanks().length ? `Downloaded, but still blank: ${named(blanks())}.` : "Downloaded. Hand that file in.");
}

// Merges loaded answers into the store.
// A blank never erases an answer, and a different answer replaces one only if the student agrees.
function takeIn(valueOf) {
  const offered = parts.filter((part) => !isBlank(valueOf(part)));
  const clashing = offered.filter((part) => part.value !== null && !part.matches(part.value, valueOf(part)));
  if (clashing.length && !confirm(`Replace your answers to ${named(clashing)}?`)) {
    return "Nothing was changed.";
  }
  offered.forEach((part) => store.set(part.key, valueOf(part)));
  refresh();
  return `Loaded ${offered.length} of ${parts.length} answers.`;
}

function load(name, text) {
  let file;
  try {
    file = JSON.parse(text);
  } catch (error) {
    return `${name} was not loaded, as it is not strict JSON: ${error.message}`;
  }
  if (!isObject(file?.answers)) return `${name} holds no answers. Choose an answers.json.`;
  for (const field of ["student", "paper"]) {
    if (file[field] && !sameName(asText(file[field]), setup.blank[field])) {
      return `${name} was not loaded: it is for ${field} ${asText(file[field])}, not ${setup.blank[field]}.`;
    }
  }
  return takeIn((part) => member(member(file.answers, part.question), part.name));
}

const sameName = (one, other) => one.trim().toLowerCase() === other.trim().toLowerCase();

function member(object, name) {
  return isObject(object) ? Object.entries(object).find(([key]) => sameName(key, name))?.[1] : null;
}

byId("download").addEventListener("click", download);
byId("load").addEventListener("click", () => byId("file").click());
byId("file").addEventListener("change", async ({ target }) => {
  const [file] = target.files;
  if (file) say(load(file.name, await file.text()));
  target.value = "";
});

const earlier = store.earlier();
byId("earlier").hidden = !blanks().some((part) => earlier.has(part.key));
byId("restore").addEventListener("click", () => {
  say(takeIn((part) => earlier.get(part.key)));
  byId("earlier").hidden = true;
});

document.addEventListener("answer", ({ detail: editedPart }) => {
  showProgress();
  if (editedPart) say("");
});
addEventListener("beforeunload", (event) => {
  if (!store.works && fileText() !== downloaded) event.preventDefault();
});
showProgress();

/**
 * What a worksheet on a web site hands to the module that adds its Check button.
 * @typedef {object} CheckerHooks
 * @property {object} paper The student's paper.json.
 * @property {() => object} submission The answers as they are now, as answers.json holds them.
 * @property {HTMLElement[]} sections One for each question, whose id is its `data-question`.
 * @property {{question: string, name: string, fieldset: HTMLElement}[]} parts
 * @property {HTMLElement} bar The bar of buttons at the foot of the page.
 * @property {(message: string) => void} say Shows a message in that bar.
 * After each edit, the document gets an "answer" event, whose `detail` is the edited part.
 */

async function addChecker({ address, paper }) {
  const { default: start } = await import(new URL(address, location.href).href);
  const submission = () => ({ ...setup.blank, answers: answers() });
  await start({ paper, submission, sections, parts, bar: document.querySelector(".bar"), say });
}

if (byId("checker")) {
  addChecker(JSON.parse(byId("checker").textContent)).catch(() => {
    say("Check could not be loaded. You can still answer and download.");
  });
}
