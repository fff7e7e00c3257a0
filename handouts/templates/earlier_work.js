// Finding answers that were saved under other keys: for an earlier wording of a question, or by an
// older worksheet, which kept them by paper. Those entries are only ever read.

/** @type {(part: Part) => string} */
const nameInPaper = (part) => `${part.question}/${part.name}`;

/**
 * Takes over what an older worksheet of this very paper has saved. Each answer is taken once, so
 * it comes back only if the student has changed it there since.
 * @param {Part[]} own
 */
function takeOverOlderWork(own) {
  const older = new Store(setup.blank.paper, setup.edition);
  const taken = new Store("taken-over", setup.blank.paper, setup.edition);
  for (const part of own) {
    const name = nameInPaper(part);
    const value = older.get(name);
    if (value === null || spelling(value) === spelling(taken.get(name))) continue;
    if (taken.has(name) || !store.has(part.key)) part.value = value;
    if (store.works) taken.set(name, value);
  }
}

/**
 * For each part that was never touched, an answer that may be meant for it. Only the student knows.
 * @param {Part[]} own
 * @returns {Map<Part, unknown>}
 */
function possibleAnswers(own) {
  const older = new Store(setup.blank.paper);
  const names = older.names();
  /** @type {(edition: string) => number} */
  const size = (edition) => names.filter((name) => name.startsWith(edition)).length;
  const [fullest] = names.map((name) => name.split("/")[0]).sort((one, other) => size(other) - size(one));
  const found = new Map();
  for (const part of own.filter((each) => !store.has(each.key))) {
    const keys = setup.saved[part.question].former_keys.map((former) => lastAnswered.get(former));
    const values = [...keys.map((key) => store.get(`${key}/${part.name}`)), older.get(`${fullest}/${nameInPaper(part)}`)];
    const value = values.find((each) => each !== null);
    if (value !== undefined) found.set(part, value);
  }
  return found;
}
