// A box for one number, and the keys that type ∞ into it. What the box may hold comes from its
// answer type, through box_contents.py.

import { all } from "plyset/form/elements.js";
import { GAP } from "plyset/form/values.js";
import { edited } from "plyset/form/widgets/widget.js";

/**
 * @typedef {object} Content
 * @property {string} described
 * @property {string} pattern
 * @property {number | null} least
 * @property {number | null} most
 */

/**
 * @param {string} text
 * @param {Content} content
 */
export function fitsContent(text, { pattern, least, most }) {
  const isOutside = Number(text) < (least ?? -Infinity) || Number(text) > (most ?? Infinity);
  return new RegExp(`^(?:${pattern})$`, "i").test(text) && !isOutside;
}

export class NumberBox {
  /**
   * @param {HTMLInputElement} input
   * @param {Content} content
   */
  constructor(input, content) {
    this.input = input;
    this.content = content;
    input.addEventListener("change", () => (input.value = this.text));
  }

  get name() {
    return this.input.dataset.name ?? "";
  }

  /** Three decimals get a fourth, since the marker would have to ask whether 5.333 is 5333. */
  get text() {
    const text = this.#typed;
    return this.isUnreadable ? text : text.replace(/(^|[^\d.])[1-9]\d{0,2}\.\d{3}$/, "$&0");
  }

  set text(text) {
    this.input.value = text === GAP ? "" : text;
  }

  get isUnreadable() {
    return this.#typed !== "" && !fitsContent(this.#typed, this.content);
  }

  get #typed() {
    return this.input.value.trim().replace(/[−–]/g, "-");
  }
}

/**
 * @param {HTMLInputElement[]} inputs
 * @param {Content[]} contents
 */
export function numberBoxes(inputs, contents) {
  return inputs.map((input, place) => new NumberBox(input, contents[place % contents.length]));
}

/**
 * Flags the boxes that cannot be read, and says what the first of them needs.
 * @param {NumberBox[]} boxes
 */
export function flagUnreadable(boxes) {
  boxes.forEach((box) => box.input.setAttribute("aria-invalid", String(box.isUnreadable)));
  const box = boxes.find((each) => each.isUnreadable);
  return box ? `${box.name ? `${box.name}: write` : "Write"} ${box.content.described}.` : "";
}

/**
 * Makes some keys type into the box that was used last, or else into the first empty one.
 * @param {HTMLElement} keys
 * @param {HTMLElement} area The part or the picture whose boxes they serve.
 */
export function connectKeys(keys, area) {
  const selector = "input[data-infinite]";
  /** @type {any} */
  let used = null;
  area.addEventListener("focusin", (/** @type {any} */ { target }) => {
    if (target.matches(selector)) used = target;
  });
  for (const key of all(keys, "button")) {
    // The box keeps the focus, so a phone's keyboard stays open.
    key.addEventListener("mousedown", (/** @type {Event} */ event) => event.preventDefault());
    key.addEventListener("click", () => {
      const boxes = all(area, selector);
      const box = boxes.includes(used) ? used : boxes.find((each) => !each.value);
      if (!box) return;
      box.value = key.value;
      box.focus();
      edited(box);
    });
  }
}
