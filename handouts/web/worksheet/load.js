// Loading a file of answers. It may be for a paper that the instructor has since replaced.

import { byId } from "plyset/form/elements.js";
import { asText, isObject } from "plyset/form/values.js";
import { stillTo } from "plyset/form/widgets/widget.js";
import { titlesOf } from "plyset/worksheet/review.js";
/** @import { Form } from "plyset/form/form.js" */
/** @import { Part, SavedUnder } from "plyset/form/part.js" */

/** @type {(value: unknown) => boolean} */
const isBlank = (value) => ["", "{}"].includes(asText(value).trim());

/** @type {(one: string, other: string) => boolean} */
const sameName = (one, other) => one.trim().toLowerCase() === other.trim().toLowerCase();

/** @type {(object: unknown, name: string) => unknown} */
const member = (object, name) => (isObject(object) ? Object.entries(object).find(([key]) => sameName(key, name))?.[1] : null);

/**
 * Merges answers into the store. A blank never erases an answer, and a different answer replaces
 * one only if the student agrees.
 * @param {Form} form
 * @param {(part: Part) => unknown} valueOf
 * @param {string} remarks What to add to the message, if they are taken in.
 */
export function takeIn(form, valueOf, remarks = "") {
  const offered = form.partsAndScratch.filter((part) => !isBlank(valueOf(part)));
  const clashing = offered.filter((part) => part.value !== null && !part.matches(part.value, valueOf(part)));
  if (clashing.length && !confirm(`Replace your work on ${titlesOf(clashing).join(", ")}?`)) {
    return "Nothing was changed.";
  }
  offered.forEach((part) => (part.value = valueOf(part)));
  form.refresh();
  return `Loaded ${offered.filter((part) => part.fieldset).length} of ${form.parts.length} answers. ${remarks}`.trim();
}

/**
 * A file's answers and scratch work, each under the key that the browser saves it under.
 * @param {any} file
 * @param {Record<string, SavedUnder>} questions Those of the file's own paper.
 * @param {string} scratch
 */
function answersIn(file, questions, scratch) {
  const entries = Object.entries(questions).flatMap(([question, { keys }]) =>
    Object.entries(keys).map(([name, key]) => {
      const isScratch = name === scratch;
      const value = isScratch ? member(file[name], question) : member(member(file.answers, question), name);
      return { key: `${key}/${name}`, value, isScratch, title: `${question} (${name})` };
    }),
  );
  return entries.filter(({ value }) => !isBlank(value));
}

/**
 * What a student must know about answers to a replaced paper. A set does not keep the old words of
 * a question, so the page cannot tell whether those have changed.
 * @param {Part[]} parts
 * @param {ReturnType<typeof answersIn>} given
 */
function aboutReplacedPaper(parts, given) {
  const unfit = given.filter(({ key, isScratch }) => !isScratch && parts.every((part) => part.key !== key));
  const inWords = parts.filter((part) => part.saved.former_keys.length && given.some(({ key }) => key === part.key));
  const sentences = [
    "The file is for your earlier paper.",
    stillTo("Not loaded, as they have changed or gone since", unfit.map(({ title }) => title), Infinity),
    stillTo("Read these again, as their words may have changed", titlesOf(inWords), Infinity),
  ];
  return sentences.filter(Boolean).join(" ");
}

/**
 * @param {Form} form
 * @param {string} name
 * @param {string} text
 */
export function load(form, name, text) {
  const { blank, saved, scratch } = form.setup;
  /** @type {any} */
  let file;
  try {
    file = JSON.parse(text);
  } catch (error) {
    return `${name} was not loaded, as it is not strict JSON: ${/** @type {Error} */ (error).message}`;
  }
  if (!isObject(file?.answers)) return `${name} holds no answers. Choose an answers.json.`;
  const [student, paper] = ["student", "paper"].map((field) => asText(file[field]) || blank[field]);
  if (!sameName(student, blank.student)) {
    return `${name} was not loaded: it is for student ${student}, not ${blank.student}.`;
  }
  const replaced = JSON.parse(byId("replaced").textContent); // the earlier papers, by fingerprint
  /** @type {any} */
  const questions = member({ ...replaced, [blank.paper]: saved }, paper);
  if (!questions) {
    return `${name} was not loaded: it is for paper ${paper}, which is neither this paper nor an earlier one that it replaces. Load it into its own worksheet, or get the newest one.`;
  }
  const given = answersIn(file, questions, scratch);
  const remarks = questions === saved ? "" : aboutReplacedPaper(form.parts, given);
  return takeIn(form, (part) => given.find(({ key }) => key === part.key)?.value, remarks);
}
