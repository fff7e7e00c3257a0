// A worksheet on an exported site, which also has Check.

import { loadingBar, NO_ANSWERS, pythonAt } from "plyset/form/checker.js";
import { byId, element, firstIn } from "plyset/form/elements.js";
import { Verdicts } from "plyset/form/verdicts.js";
import { form, say } from "plyset/worksheet/worksheet.js";

const { address, paper } = JSON.parse(byId("checker").textContent);
const firstEdit = new Promise((resolve) => document.addEventListener("input", resolve, { once: true }));

/** @param {Python} python */
function addCheck(python) {
  /** @param {string} body */
  const send = (body) => python.respond({ paper: JSON.stringify(paper), method: "POST", address: "/check", body });
  const verdicts = new Verdicts(form, say, send);
  const button = element("button", { type: "button", id: "check" }, "Check");
  button.addEventListener("click", () => verdicts.check().catch((error) => say(error.message)));
  byId("download").before(button);
  python.onProgress(loadingBar(firstIn(document, ".bar")));
  // Python loads while the student answers. If that fails, Check will try again and say why.
  firstEdit.then(() => send(NO_ANSWERS)).catch(() => {});
}

pythonAt(address).then(addCheck, () => say("Check could not be loaded. You can still answer and download."));
