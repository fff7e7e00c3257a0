// Widgets that are typed into: a text, a number, and rows of numbers.

import { all, firstIn } from "plyset/form/elements.js";
import { asList, asText, isObject } from "plyset/form/values.js";
import { fitsContent, flagUnreadable, NumberBox, numberBoxes } from "plyset/form/widgets/number_box.js";
import { orNone, rowOf, stillTo } from "plyset/form/widgets/widget.js";
/** @import { Blank, Widget } from "plyset/form/widgets/widget.js" */

/** @type {(blank: Blank) => Widget} */
export function writingWidget({ fieldset, contents: [content] }) {
  const box = firstIn(fieldset, "input, textarea");
  // The hints give their examples in quotes, which some students copy.
  const unquoted = () => (box.type === "text" && box.value.match(/^\s*["“]([^"“”]+)["”]\s*$/)?.[1]) || box.value;
  return {
    read: () => (box.value.trim() ? unquoted() : null),
    show: (value) => (box.value = asText(value)),
    lacks: () => (content && !fitsContent(unquoted().trim(), content) ? `Write ${content.described}.` : ""),
    isUnchecked: !content,
  };
}

/** @type {(blank: Blank) => Widget} */
export function numberWidget({ fieldset, contents }) {
  const box = new NumberBox(firstIn(fieldset, "input"), contents[0]);
  return {
    read: () => box.text || null,
    show: (value) => (box.input.value = asText(value)),
    lacks: () => flagUnreadable([box]),
  };
}

/** @type {(boxes: NumberBox[]) => string} */
export function lacksInRow(boxes) {
  const empty = boxes.filter((box) => !box.text).map((box) => box.name);
  return flagUnreadable(boxes) || stillTo("Still empty", empty);
}

/** @type {(blank: Blank) => Widget} */
export function boxRowWidget(blank) {
  const boxes = numberBoxes(all(blank.fieldset, "input[type=text]"), blank.contents);
  const isKeyed = firstIn(blank.fieldset, "[data-keyed]") !== null;
  return orNone(blank, "none", {
    read() {
      const given = rowOf(boxes.map((box) => box.text));
      return given && isKeyed ? Object.fromEntries(given.map((text, place) => [boxes[place].name, text])) : given;
    },
    show(value) {
      const texts = isObject(value) ? boxes.map((box) => asText(value[box.name])) : asList(value);
      boxes.forEach((box, place) => (box.text = texts[place] ?? ""));
    },
    lacks: () => lacksInRow(boxes),
  });
}

/**
 * It always has one more box than the student has used, so it never hints at the right length.
 * @type {(blank: Blank) => Widget}
 */
export function openRowWidget(blank) {
  const model = firstIn(blank.fieldset, "template");
  /** @type {NumberBox[]} */
  const boxes = [];
  const used = () => boxes.slice(0, boxes.map((box) => box.text !== "").lastIndexOf(true) + 1);
  /** @type {(count: number) => void} */
  const resize = (count) => {
    boxes.splice(count).forEach((box) => box.input.parentElement?.remove());
    while (boxes.length < count) {
      const label = model.content.firstElementChild.cloneNode(true);
      const input = firstIn(label, "input");
      firstIn(label, "span").textContent = input.dataset.name += ` ${boxes.length + 1}`;
      model.before(label);
      boxes.push(new NumberBox(input, blank.contents[0]));
    }
  };
  blank.fieldset.addEventListener("input", () => resize(Math.max(boxes.length, used().length + 1)));
  resize(1);
  return orNone(blank, "none", {
    read: () => rowOf(used().map((box) => box.text)),
    show(value) {
      const texts = asList(value);
      resize(texts.length + 1);
      boxes.forEach((box, place) => (box.text = texts[place] ?? ""));
    },
    lacks: () => flagUnreadable(boxes) || lacksInRow(used()),
  });
}
