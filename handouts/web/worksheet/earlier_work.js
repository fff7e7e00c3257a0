// Finding answers that were saved for an earlier wording of a question. They are only ever read.

import { lastAnswered, store } from "plyset/form/store.js";
/** @import { Part } from "plyset/form/part.js" */

/**
 * For each part that was never touched, an answer that may be meant for it. Only the student knows.
 * An answer is offered to one part, and to none if its own question is still on the paper.
 * @param {Part[]} own
 * @returns {Map<Part, unknown>}
 */
export function possibleAnswers(own) {
  const untouched = own.filter((part) => !store.has(part.key));
  const leads = untouched.flatMap((part) =>
    part.saved.former_keys.map((former, doubt) => ({ part, doubt, key: `${lastAnswered.get(former)}/${part.name}` })),
  );
  const found = new Map();
  const used = new Set(own.map((part) => part.key));
  for (const { part, key } of leads.sort((one, other) => one.doubt - other.doubt)) {
    if (found.has(part) || used.has(key) || store.get(key) === null) continue;
    found.set(part, store.get(key));
    used.add(key);
  }
  return found;
}
