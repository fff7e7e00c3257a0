// Values that are kept in the browser. Each has its own entry, so two open tabs never overwrite
// each other's work. What the browser refuses to save is kept until the page is closed.

export class Store {
  /** @type {Map<string, unknown>} */
  #unsaved = new Map();

  /** False once the browser has refused to save something. */
  works = true;

  /** @param {string} prefix What sets these entries apart from those of other stores. */
  constructor(prefix) {
    this.prefix = prefix;
    this.#attempt(() => {
      localStorage.setItem(this.prefix, "");
      localStorage.removeItem(this.prefix);
    });
  }

  /**
   * Whether a name was ever set, even to null.
   * @param {string} name
   */
  has(name) {
    return this.#unsaved.has(name) || this.#saved(name) !== null;
  }

  /**
   * @param {string} name
   * @returns {any} Null if there is no such entry, or if it is damaged.
   */
  get(name) {
    if (this.#unsaved.has(name)) return this.#unsaved.get(name);
    try {
      return JSON.parse(this.#saved(name) ?? "null");
    } catch {
      return null;
    }
  }

  /**
   * @param {string} name
   * @param {unknown} value
   */
  set(name, value) {
    this.#unsaved.set(name, value);
    this.#attempt(() => {
      localStorage.setItem(this.prefix + name, JSON.stringify(value));
      this.#unsaved.delete(name);
    });
  }

  /** @param {string} name */
  #saved(name) {
    return this.#attempt(() => localStorage.getItem(this.prefix + name));
  }

  /**
   * @template T
   * @param {() => T} action
   */
  #attempt(action) {
    try {
      return action();
    } catch {
      this.works = false;
      return null;
    }
  }
}

/** The answers, each under its part's key. */
export const store = new Store("plyset/answers/");
/** For each of a question's `former_keys`, the key under which it was last answered. */
export const lastAnswered = new Store("plyset/last-answered/");
