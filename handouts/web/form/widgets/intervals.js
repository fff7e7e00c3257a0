// A range of numbers: any, none, or some intervals that are built from their ends.

import { all, firstIn } from "plyset/form/elements.js";
import { asText } from "plyset/form/values.js";
import { flagUnreadable, numberBoxes } from "plyset/form/widgets/number_box.js";
import { tickGroup } from "plyset/form/widgets/ticks.js";
/** @import { Content } from "plyset/form/widgets/number_box.js" */
/** @import { Blank, Widget } from "plyset/form/widgets/widget.js" */

/** @param {string} text A number that a box admits, such as "7/4" or "-∞". */
function sizeOf(text) {
  const [above, below = 1] = text.replace(/inf|∞/i, "Infinity").split("/").map(Number);
  return above / below;
}

class IntervalRow {
  /**
   * @param {HTMLElement} row
   * @param {string} letter
   * @param {Content[]} contents
   */
  constructor(row, letter, contents) {
    this.row = row;
    this.letter = letter;
    this.ends = numberBoxes(all(row, "input"), contents);
    this.signs = all(row, "select");
  }

  /** Whether its ends leave no room between them, as in 20 ≤ X ≤ 3. */
  get isEmpty() {
    const [low, high] = [sizeOf(this.ends[0].text || "-inf"), sizeOf(this.ends[1].text || "inf")];
    const holdsItsEnds = Number.isFinite(low) && this.signs.every((sign) => sign.value === "<=");
    return low > high || (low === high && !holdsItsEnds);
  }

  /** An empty end sets no limit. */
  get text() {
    const [low, high] = this.ends.map((end) => end.text);
    const [above, below] = this.signs.map((sign) => sign.value);
    if (!high) return low && `${this.letter} ${above.replace("<", ">")} ${low}`;
    if (low === high && above === "<=" && below === "<=") return `${this.letter} = ${low}`;
    return `${low && `${low} ${above} `}${this.letter} ${below} ${high}`;
  }

  set text(text) {
    const pattern = new RegExp(`^(?:(.+) (<=?) )?${this.letter} ([<>]?=?) (.+)$`);
    const [, low = "", above = "<=", sign = "<=", end = ""] = text.match(pattern) ?? [];
    let pieces = [low, above, sign, end];
    if (sign === "=") pieces = [end, "<=", "<=", end];
    if (sign.startsWith(">")) pieces = [end, sign.replace(">", "<"), "<=", ""];
    [this.ends[0].input.value, this.signs[0].value, this.signs[1].value, this.ends[1].input.value] = pieces;
  }
}

/** @type {(blank: Blank) => Widget} */
export function intervalsWidget({ fieldset, contents }) {
  const model = firstIn(fieldset, "template");
  const { letter, maxLength } = model.dataset;
  const extremes = tickGroup(all(fieldset, "input[type=radio]"));
  /** @type {IntervalRow[]} */
  const rows = [];
  const addRow = () => {
    const row = new IntervalRow(model.content.firstElementChild.cloneNode(true), letter, contents);
    model.before(row.row);
    rows.push(row);
    return row;
  };
  const built = () => rows.flatMap((row) => row.text || []).join(" or ");
  firstIn(fieldset, ".more").addEventListener("click", () => addRow().ends[0].input.focus());
  // The intervals stay on the page while "any" or "none" is ticked, in case that was a slip.
  fieldset.addEventListener("input", (/** @type {any} */ { target }) => {
    if (target.closest(".interval")) extremes.show(null);
  });
  addRow();
  return {
    read: () => extremes.read() ?? (built() || null),
    show(value) {
      extremes.show([asText(value)]);
      rows.splice(0).forEach(({ row }) => row.remove());
      asText(value).split(" or ").forEach((text) => (addRow().text = text));
    },
    lacks() {
      const unreadable = flagUnreadable(rows.flatMap((row) => row.ends));
      if (extremes.read()) return "";
      if (unreadable) return unreadable;
      if (rows.some((row) => row.isEmpty)) return "No number lies between these ends. Put the lower end on the left.";
      return built().length > Number(maxLength) ? "This is too long. Use fewer intervals." : "";
    },
  };
}
