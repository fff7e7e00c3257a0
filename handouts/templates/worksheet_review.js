// Telling the student which parts are done, before they download.

/** @type {(state: PartState) => Part[]} */
const partsThatAre = (state) => parts.filter((part) => part.fieldset?.dataset.state === state);

/** @type {PartState[]} */
const NOT_DONE = ["incomplete", "blank", "unchecked"];

/** @type {(some: Part[]) => string[]} */
const titlesOf = (some) => some.map((part) => part.title);

/**
 * A line of the list at the end of the page, with a link to its part.
 * @param {Part} part
 */
function reviewLine(part) {
  const line = byId("review-line").content.firstElementChild.cloneNode(true);
  const fieldset = /** @type {HTMLElement} */ (part.fieldset);
  Object.assign(firstIn(line, "a"), { href: `#${fieldset.id}`, textContent: part.title });
  firstIn(line, ".prompt").append(...firstIn(fieldset, ".prompt").cloneNode(true).childNodes);
  byId("review-list").append(line);
  return { line, fieldset };
}

const reviewLines = parts.map(reviewLine);

function showProgress() {
  for (const { line, fieldset } of reviewLines) {
    line.dataset.state = fieldset.dataset.state;
    for (const piece of [".state", ".detail"]) firstIn(line, piece).textContent = firstIn(fieldset, piece).textContent;
  }
  const open = NOT_DONE.filter((state) => partsThatAre(state).length);
  const counts = open.map((state) => `${partsThatAre(state).length} ${STATE_WORDS[state].toLowerCase()}`);
  byId("tally").textContent = [`${partsThatAre("done").length} of ${parts.length} done`, ...counts].join(", ");
  byId("kept").textContent = store.works ? "Saved in this browser." : "This browser is not saving: download before you leave.";
  byId("progress").classList.toggle("alert", !store.works);
}

/** The parts that are not done, in a few sentences. It is "" if they all are. */
function unfinishedWork() {
  return NOT_DONE.map((state) => stillTo(STATE_WORDS[state], titlesOf(partsThatAre(state)))).join(" ").trim();
}

document.addEventListener("answer", showProgress);
showProgress();
