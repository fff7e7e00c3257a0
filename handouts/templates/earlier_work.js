// Finding answers that were saved under other keys: for an earlier wording of a question, or by an
// older worksheet. Those entries are only ever read.

/** @type {(part: Part) => string} */
const nameInPaper = (part) => `${part.question}/${part.name}`;

/**
 * Takes over what an older worksheet has saved for these very questions. What it kept by paper is
 * taken once, so it comes back only if the student has changed it there since.
 * @param {Part[]} own
 */
function takeOverOlderWork(own) {
  for (const part of own.filter((each) => !store.has(each.key))) {
    const value = savedByQuestion(part);
    if (value !== null) part.value = value;
  }
  const byPaper = new Store(setup.blank.paper, setup.edition);
  const taken = new Store("taken-over", setup.blank.paper, setup.edition);
  for (const part of own) {
    const name = nameInPaper(part);
    const value = byPaper.get(name);
    if (value === null || spelling(value) === spelling(taken.get(name))) continue;
    if (taken.has(name) || !store.has(part.key)) part.value = value;
    if (store.works) taken.set(name, value);
  }
}

/**
 * What is under a part's older key. Such a key does not say what a question in words is about, so
 * that must have been answered on this very paper.
 * @param {Part} part
 */
function savedByQuestion({ name, saved }) {
  const place = saved.former_keys.at(-1);
  const isSure = !place || lastAnswered.get(place) === saved.older_key;
  return isSure ? store.get(`${saved.older_key}/${name}`) : null;
}

/**
 * For each part that was never touched, an answer that may be meant for it. Only the student knows.
 * An answer is offered to one part, and to none if its own question is still on the paper.
 * @param {Part[]} own
 * @returns {Map<Part, unknown>}
 */
function possibleAnswers(own) {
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
  return new Map([...savedUnderOtherWords(untouched), ...found]);
}

/**
 * What an older worksheet of this paper has saved, whatever its title and its texts were.
 * @param {Part[]} some
 * @returns {Map<Part, unknown>}
 */
function savedUnderOtherWords(some) {
  const older = new Store(setup.blank.paper);
  const names = older.names();
  /** @type {(edition: string) => number} */
  const size = (edition) => names.filter((name) => name.startsWith(edition)).length;
  const [fullest] = names.map((name) => name.split("/")[0]).sort((one, other) => size(other) - size(one));
  /** @type {(part: Part) => unknown} */
  const valueOf = (part) => older.get(`${fullest}/${nameInPaper(part)}`);
  return new Map(some.filter((part) => valueOf(part) !== null).map((part) => [part, valueOf(part)]));
}
