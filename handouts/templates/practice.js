// Joins the parts of the practice page: the menu, Check, Step and the record of mistakes.

/** @type {Problem} */
const problem = JSON.parse(find(document, "#problem", HTMLElement).textContent);
const statusLine = find(document, "#progress", HTMLElement);
const site = problem.client && new StaticSite(problem, loadingBar(find(document, ".bar", HTMLElement)));
/** @type {Source} */
const source = site || new Server();
const record = new MistakeRecord(problem.mistakes, openProblem);

/** @param {string} message */
function tell(message) {
  statusLine.textContent = message;
  if (message && statusLine.getBoundingClientRect().bottom > innerHeight) statusLine.scrollIntoView({ block: "nearest" });
}

/** @param {URLSearchParams} query */
function openProblem(query) {
  tell("Making a problem…");
  query.set("after", problem.paper);
  return source.open(String(query));
}

/**
 * A request about the problem that is on screen, whatever the address bar says by now.
 * @param {string} path
 * @param {Record<string, string>} more
 */
function ask(path, more = {}, body = "") {
  const query = new URLSearchParams([...new URLSearchParams(problem.query), ...Object.entries(more)]);
  return source.send({ method: body ? "POST" : "GET", address: `${path}?${query}`, body });
}

/** @param {HTMLElement} section */
function addStepper(section) {
  const question = section.dataset.question ?? "";
  return new Stepper(section, async (step) => {
    return content(await ask("/step", { paper: problem.paper, question, step: String(step) }));
  });
}

/** @param {PracticeSheet} sheet */
function startSheet(sheet) {
  const verdicts = new Verdicts({ ...sheet, say: tell }, (body) => ask("/check", {}, body));
  const steppers = document.querySelector("#stepper") ? sheet.sections.map(addStepper) : [];
  find(document, "#check", HTMLElement).addEventListener("click", async () => {
    steppers.forEach((stepper) => stepper.close());
    record.note(await verdicts.check(), problem);
  });
  const warning = find(document, "#not-saving", HTMLElement);
  const warn = () => (warning.hidden = sheet.isSaving());
  document.addEventListener("answer", warn);
  warn();
}

/**
 * A site has one page, with at most one problem in it. An address that names another has to wait for it.
 * @param {StaticSite} staticSite
 */
async function followAddress(staticSite) {
  const named = new URLSearchParams(location.search);
  const isOther = String(named) !== problem.query && (named.has("seed") || named.has("kind"));
  if (globalThis.isRewritten) return;
  if (isOther || !problem.paper) {
    document.querySelectorAll("#sheet, #check").forEach((first) => first.setAttribute("hidden", ""));
    tell("The problem at this address will appear when the checker has loaded.");
    await staticSite.open(String(named), "replaceState");
  } else {
    history.replaceState(null, "", `?${problem.query}`);
    await ask("/check", {}, '{"answers": {}}'); // so that the student's first Check is quick
  }
}

addEventListener("unhandledrejection", (event) => {
  tell(event.reason.message);
  event.preventDefault();
});
addEventListener("pageshow", ({ persisted }) => persisted && tell(""));

startMenu(openProblem);
document.querySelector("#own-problem")?.addEventListener("click", () => openProblem(new URLSearchParams()));
if (problem.paper) startSheet(globalThis.practiceSheet);
if (site) {
  followAddress(site);
  const shown = location.search;
  addEventListener("popstate", () => location.search !== shown && site.open(location.search.slice(1), "replaceState"));
}
