// Widgets that look like the game or the puzzle: a board, piles of stones, a grid, queens.

import { all, firstIn } from "plyset/form/elements.js";
import { asList, asText, GAP } from "plyset/form/values.js";
import { moveByArrows } from "plyset/form/widgets/arrow_keys.js";
import { tickGroup } from "plyset/form/widgets/ticks.js";
import { rowOf, stillTo } from "plyset/form/widgets/widget.js";
/** @import { Blank, Widget } from "plyset/form/widgets/widget.js" */

/**
 * One of several moves. Each radio button has its move's numbers in its value.
 * @type {(blank: Blank) => Widget}
 */
export function gameMoveWidget({ fieldset }) {
  const moves = all(fieldset, "input");
  const chosen = () => moves.find((move) => move.checked);
  const update = () => (firstIn(fieldset, "output").value = chosen()?.getAttribute("aria-label") ?? "");
  fieldset.addEventListener("input", update);
  return {
    read() {
      const numbers = chosen()?.value.split(" ") ?? [null];
      return numbers.length === 1 ? numbers[0] : numbers;
    },
    show(value) {
      moves.forEach((move) => (move.checked = move.value === asList(value).join(" ")));
      update();
    },
  };
}

/** @type {(blank: Blank) => Widget} */
export function digitGridWidget({ fieldset }) {
  const boxes = all(fieldset, "input");
  const rows = all(fieldset, "tr:has(td)").slice(1); // the first row and column hold only clues
  /** @type {(square: HTMLElement) => string} */
  const mark = (square) => (firstIn(square, "input") ? firstIn(square, "input").value || GAP : ".");
  boxes.forEach((box, place) => {
    box.addEventListener("focus", () => box.select());
    box.addEventListener("input", (/** @type {InputEvent} */ event) => {
      const typed = event.data?.match(/^[1-9]$/)?.[0];
      box.value = typed ?? box.value.match(/[1-9]/)?.[0] ?? "";
      if (typed) boxes[place + 1]?.focus();
    });
  });
  moveByArrows(boxes);
  return {
    read() {
      const written = rows.map((row) => all(row, "td").slice(1).map(mark).join("")).join("/");
      return boxes.some((box) => box.value) ? written : null;
    },
    show: (value) => boxes.forEach((box, place) => (box.value = digitsIn(value)[place] ?? "")),
    lacks: () => (boxes.every((box) => box.value) ? "" : "Give a digit for every white square."),
  };
}

/**
 * The digits of a state, with "" for each gap.
 * @param {unknown} state
 */
function digitsIn(state) {
  return (asText(state).match(/[1-9?]/g) ?? []).map((digit) => digit.replace(GAP, ""));
}

/** @type {(blank: Blank) => Widget} */
export function queensWidget({ fieldset }) {
  const boards = all(fieldset, ".queens").map((board) => ({
    caption: board.dataset.caption,
    columns: all(board, "[role=radiogroup]").map((column) => tickGroup(all(column, "input"))),
  }));
  const isList = Boolean(boards[0].caption);
  /** @type {(board: {columns: Widget[]}) => string} */
  const written = ({ columns }) =>
    columns.some((column) => column.read()) ? columns.map((column) => column.read() ?? GAP).join("") : "";
  return {
    read: () => (isList ? rowOf(boards.map(written)) : written(boards[0]) || null),
    show(value) {
      const states = (isList ? asList(value) : [value]).map(digitsIn);
      boards.forEach(({ columns }, board) => columns.forEach((column, place) => column.show(states[board]?.[place])));
    },
    lacks() {
      const unfinished = boards.filter(({ columns }) => columns.some((column) => !column.read()));
      const words = "Put a queen in every column";
      return isList ? stillTo(words, unfinished.map(({ caption }) => caption)) : unfinished.length ? `${words}.` : "";
    },
  };
}
