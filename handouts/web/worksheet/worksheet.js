// A worksheet's buttons, and downloading its answers as answers.json.

import { byId, element, statusLine } from "plyset/form/elements.js";
import { Form } from "plyset/form/form.js";
import { store } from "plyset/form/store.js";
import { possibleAnswers } from "plyset/worksheet/earlier_work.js";
import { load, takeIn } from "plyset/worksheet/load.js";
import { startReview, titlesOf, unfinishedWork } from "plyset/worksheet/review.js";

export const form = new Form();
export const say = statusLine(byId("message"));

/** Scratch work is beside the answers, where the marker passes over it, and only if there is any. */
function fileText() {
  const notes = form.scratchWork.filter((part) => part.value !== null).map((part) => [part.question, part.value]);
  const scratch = notes.length ? { [form.setup.scratch]: Object.fromEntries(notes) } : {};
  return `${JSON.stringify({ ...form.submission, ...scratch }, null, 2)}\n`;
}

function offerDownload() {
  let downloaded = fileText();
  byId("download").addEventListener("click", () => {
    downloaded = fileText();
    const href = URL.createObjectURL(new Blob([downloaded], { type: "application/json" }));
    element("a", { href, download: "answers.json" }).click();
    const unfinished = unfinishedWork(form.parts);
    const offer = byId("earlier").hidden ? "" : " The top of this page offers answers that you gave earlier.";
    say(unfinished ? `Downloaded, but not every part is done. ${unfinished}${offer}` : "Downloaded. Hand that file in.");
  });
  addEventListener("beforeunload", (event) => {
    if (!store.works && fileText() !== downloaded) event.preventDefault();
  });
}

function offerLoad() {
  byId("load").addEventListener("click", () => byId("file").click());
  byId("file").addEventListener("change", async () => {
    const [file] = byId("file").files;
    if (file) say(load(form, file.name, await file.text()));
    byId("file").value = "";
  });
}

function offerEarlierAnswers() {
  const possible = possibleAnswers(form.partsAndScratch);
  byId("earlier").hidden = possible.size === 0;
  byId("earlier-parts").textContent = titlesOf([...possible.keys()]).join(", ");
  byId("restore").addEventListener("click", () => {
    say(takeIn(form, (part) => possible.get(part)));
    byId("earlier").hidden = true;
  });
}

startReview(form.parts);
offerDownload();
offerLoad();
offerEarlierAnswers();
document.addEventListener("answer", (/** @type {any} */ { detail: editedPart }) => editedPart && say(""));
