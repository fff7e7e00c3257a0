// What all widgets share. A widget is the controls of one sort of blank, as widgets.html has them.

/**
 * @typedef {object} Widget
 * @property {() => any} read Its answer as answers.json holds it, or null for a blank.
 * @property {(value: any) => void} show Displays any value as closely as it can.
 * @property {() => string} [lacks] What an answer that is begun still needs, or "" if it is whole.
 * @property {boolean} [isUnchecked] True if only the marker can tell whether it is readable.
 * @property {boolean} [isUnordered] True if the order of its list means nothing.
 */

/**
 * What a widget is made from.
 * @typedef {object} Blank
 * @property {HTMLElement} fieldset
 * @property {any[]} onTree The controls that the part has on the picture.
 * @property {Content[]} contents What its boxes may hold. They take these in turn.
 */

/** @type {(id: string) => any} */
const byId = (id) => document.getElementById(id);

/** @type {(root: ParentNode, selector: string) => any[]} */
const all = (root, selector) => [...root.querySelectorAll(selector)];

/** @type {(root: ParentNode, selector: string) => any} */
const firstIn = (root, selector) => root.querySelector(selector);

/**
 * @param {unknown} value
 * @returns {value is Record<string, any>}
 */
function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** @type {(value: unknown) => string} */
const asText = (value) => (typeof value === "string" ? value : (value ?? null) === null ? "" : JSON.stringify(value));

/**
 * The items of a list. A text is split roughly, which is only ever used to display it.
 * @type {(value: unknown) => string[]}
 */
const asList = (value) => (Array.isArray(value) ? value.map(asText) : (asText(value).match(/[^\s,()[\]"]+/g) ?? []));

/** @type {(control: EventTarget) => boolean} */
const edited = (control) => control.dispatchEvent(new Event("input", { bubbles: true }));

/** An empty square in a board's text. In a list, an empty entry is null. */
const GAP = "?";

/** @type {(entry: unknown) => boolean} */
const isGap = (entry) => ["", GAP].includes(asText(entry));

/**
 * A sentence such as "Still empty: b1, b2.", or "" if there are no names.
 * @param {string} words
 * @param {string[]} names
 */
function stillTo(words, names, most = 6) {
  const shown = names.length > most + 1 ? [...names.slice(0, most), `and ${names.length - most} more`] : names;
  return names.length ? `${words}: ${shown.join(", ")}.` : "";
}

/**
 * @template T
 * @param {T[]} entries
 */
function upToLastGiven(entries) {
  return entries.slice(0, entries.map(isGap).lastIndexOf(false) + 1);
}

/**
 * A row of entries as an answer. An empty one is null, so that the others keep their places and
 * can still earn marks.
 * @param {(string | null)[]} entries
 */
function rowOf(entries) {
  const row = entries.map((entry) => (isGap(entry) ? null : entry));
  return row.some(Boolean) ? row : null;
}

/**
 * Adds the tick box for "none" to a widget, if its blank has one.
 * @param {Blank} blank
 * @param {unknown} answer What the tick stands for.
 * @param {Widget} widget
 * @returns {Widget}
 */
function orNone({ fieldset, onTree }, answer, widget) {
  const none = firstIn(fieldset, ".none");
  if (!none) return widget;
  // It is disabled while there is an answer, so that an accidental click cannot clear that.
  const update = () => {
    none.disabled = widget.read() !== null;
    if (none.disabled) none.checked = false;
  };
  [fieldset, ...onTree].forEach((source) => source.addEventListener("input", update));
  return {
    ...widget,
    read: () => (none.checked ? answer : widget.read()),
    show(value) {
      none.checked = asText(value) === asText(answer);
      widget.show(none.checked ? null : value);
      update();
    },
    lacks: () => (none.checked ? "" : (widget.lacks?.() ?? "")),
  };
}
