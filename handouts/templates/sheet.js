// Starting a sheet. After each edit, the document gets an "answer" event whose `detail` is the
// edited part. When all the parts have been read from the store again, it gets one with no detail.

const sections = all(document, "section[data-question]");
const parts = sections.flatMap((section) =>
  all(section, "fieldset").map((fieldset) => new Part(section, fieldset.dataset.part, fieldset)),
);
const scratchWork = sections.map((section) => new Part(section, setup.scratch, null));
const partsAndScratch = [...parts, ...scratchWork];

/** The answers, as answers.json holds them. */
function answers() {
  /** @type {Record<string, Record<string, unknown>>} */
  const given = Object.fromEntries(parts.map((part) => [part.question, {}]));
  parts.forEach((part) => (given[part.question][part.name] = part.value));
  return given;
}

function refresh() {
  partsAndScratch.forEach((part) => part.refresh());
  document.dispatchEvent(new CustomEvent("answer"));
}

sections.forEach(setUpFigure);
takeOverOlderWork(partsAndScratch);
document.addEventListener("answer", () => showReusedValues(partsAndScratch));
store.onChangeElsewhere(refresh);
addEventListener("pageshow", refresh);
refresh();
