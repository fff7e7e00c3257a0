// The mistakes that Check has named, kept in this browser, each with a link to more practice.

import { byId, element, firstIn } from "plyset/form/elements.js";
import { Store } from "plyset/form/store.js";

/**
 * @typedef {object} Entry
 * @property {number} count
 * @property {string} query
 * @property {string} paper The problems that have changed the count, with spaces between them.
 */

const kept = new Store("plyset-");

export class MistakeRecord {
  /**
   * @param {Record<string, string>} descriptions
   * @param {(query: URLSearchParams) => void} open
   */
  constructor(descriptions, open) {
    this.descriptions = descriptions;
    this.open = open;
    this.box = byId("record");
    firstIn(this.box, "button").addEventListener("click", () => this.#save(new Map()));
    this.#show();
  }

  /**
   * Counts each mistake once for a problem, however often it is checked.
   * A problem about a mistake takes one off its count, if it is right without that mistake having
   * been made on it.
   * @param {CheckReply} reply
   * @param {Problem} problem
   */
  note({ questions, more_practice: made }, { paper, mistake }) {
    const entries = this.#entries();
    /** @type {(name: string, change: number, query: string) => void} */
    const countOnce = (name, change, query) => {
      const { count = 0, paper: counted = "" } = entries.get(name) ?? {};
      if (!counted.includes(paper)) entries.set(name, { count: count + change, query, paper: `${counted} ${paper}` });
    };
    Object.entries(made).forEach(([name, query]) => countOnce(name, 1, query));
    const parts = Object.values(questions).flatMap((question) => Object.values(question.parts));
    const practised = entries.get(mistake);
    if (practised?.count && parts.every(({ verdict }) => verdict === "correct")) countOnce(mistake, -1, practised.query);
    this.#save(entries);
  }

  /** @returns {Map<string, Entry>} */
  #entries() {
    try {
      /** @type {[string, Entry][]} */
      const stored = kept.get("mistakes") ?? [];
      return new Map(stored.filter(([name, { count }]) => name in this.descriptions && count >= 0));
    } catch {
      return new Map(); // what was stored is damaged
    }
  }

  /** @param {Map<string, Entry>} entries */
  #save(entries) {
    kept.set("mistakes", [...entries]);
    this.#show();
  }

  #show() {
    const commonestFirst = [...this.#entries()].filter(([, { count }]) => count).sort(([, one], [, other]) => other.count - one.count);
    this.box.hidden = commonestFirst.length === 0;
    firstIn(this.box, "ul").replaceChildren(...commonestFirst.map((entry) => this.#line(...entry)));
  }

  /**
   * @param {string} name
   * @param {Entry} entry
   */
  #line(name, { count, query }) {
    const button = element("button", { type: "button" }, "Practise this");
    button.addEventListener("click", () => this.open(new URLSearchParams(query)));
    const answers = count === 1 ? "1 answer looks" : `${count} answers look`;
    return element("li", {}, `${answers} as if you ${this.descriptions[name]}. `, button);
  }
}
