// Widgets with a box, or a few, for each of some nodes: in the tree itself, or below it.

import { all, firstIn } from "plyset/form/elements.js";
import { asList, asText } from "plyset/form/values.js";
import { lacksInRow } from "plyset/form/widgets/boxes.js";
import { flagUnreadable, numberBoxes } from "plyset/form/widgets/number_box.js";
import { rowOf, stillTo } from "plyset/form/widgets/widget.js";
/** @import { NumberBox } from "plyset/form/widgets/number_box.js" */
/** @import { Blank, Widget } from "plyset/form/widgets/widget.js" */

/** The cell of a node that the student leaves empty on purpose. The marker passes over it. */
const NO_ENTRY = "-";

/**
 * @template {{input: HTMLInputElement}} T
 * @param {T[]} boxes
 */
function boxesByNode(boxes) {
  /** @type {Map<string, T[]>} */
  const nodes = new Map();
  for (const box of boxes) {
    const node = box.input.dataset.node ?? "";
    nodes.set(node, [...(nodes.get(node) ?? []), box]);
  }
  return [...nodes];
}

/**
 * Where the choice of nodes is part of the answer, only the student knows that a table is
 * finished. They say so by ticking `.rest`.
 * @param {Blank} blank
 * @param {string} [between] What joins a node's numbers into one text, if they are not a list.
 * @returns {Widget}
 */
export function tableWidget({ fieldset, onTree, contents }, between) {
  const boxes = numberBoxes([...onTree, ...all(fieldset, "input[type=text]")], contents);
  const nodes = boxesByNode(boxes);
  const rest = firstIn(fieldset, ".rest");
  /** @type {(own: NumberBox[]) => boolean} */
  const isBegun = (own) => own.some((box) => box.text);
  /** @type {(own: NumberBox[]) => unknown} */
  const cellOf = (own) => {
    const texts = own.map((box) => box.text);
    return !isBegun(own) ? NO_ENTRY : between || texts.length === 1 ? texts.join(between) : rowOf(texts);
  };
  /** @type {(cell: unknown, count: number) => string[]} */
  const textsOf = (cell, count) => (count === 1 ? [asText(cell)] : between ? asText(cell).split(between) : asList(cell));
  return {
    read() {
      const given = nodes.filter(([, own]) => rest?.checked || isBegun(own));
      return isBegun(boxes) ? Object.fromEntries(given.map(([node, own]) => [node, cellOf(own)])) : null;
    },
    show(value) {
      const cells = nodes.map(([node, [box]], place) => {
        if (!Array.isArray(value)) return value?.[node];
        return value[value.length > nodes.length ? Number(box.input.dataset.leaf) : place]; // it may list printed leaves too
      });
      if (rest) rest.checked = cells.includes(NO_ENTRY);
      nodes.forEach(([, own], row) => {
        const texts = rest && cells[row] === NO_ENTRY ? [] : textsOf(cells[row], own.length);
        own.forEach((box, place) => (box.input.value = texts[place] ?? ""));
      });
    },
    lacks() {
      const halves = nodes.flatMap(([, own]) => (isBegun(own) ? own.filter((box) => !box.text) : []));
      const empty = nodes.filter(([, own]) => !isBegun(own) && !rest?.checked).map(([node]) => node);
      const words = rest ? "Fill these, or tick the box above" : "Still empty";
      return flagUnreadable(boxes) || lacksInRow(halves) || stillTo(words, empty);
    },
  };
}

/**
 * Notes in the nodes that no part asks about. They may be any text.
 * @type {(inputs: HTMLInputElement[]) => Widget}
 */
export function scratchWidget(inputs) {
  return {
    read() {
      const notes = inputs.filter((input) => input.value.trim());
      return notes.length ? Object.fromEntries(notes.map((input) => [input.dataset.node, input.value.trim()])) : null;
    },
    show: (value) => inputs.forEach((input) => (input.value = asText(value?.[input.dataset.node ?? ""]))),
  };
}
