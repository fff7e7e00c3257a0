// Widgets that are clicked on a tree's picture: crosses, leaves in order, and a path.

import { firstIn } from "plyset/form/elements.js";
import { asList } from "plyset/form/values.js";
import { crossByPointer } from "plyset/form/widgets/arc_clicks.js";
import { walkByArrows } from "plyset/form/widgets/arrow_keys.js";
import { pressedInOrder, tickGroup } from "plyset/form/widgets/ticks.js";
import { edited, orNone, setPressed, watched } from "plyset/form/widgets/widget.js";
/** @import { Blank, Widget } from "plyset/form/widgets/widget.js" */

/** @type {(blank: Blank) => Widget} */
export function crossesWidget(blank) {
  const arcs = tickGroup(blank.onTree);
  const update = () => {
    firstIn(blank.fieldset, "output").value = arcs.read() ? `Crossed: ${arcs.read().join(", ")}` : "";
  };
  crossByPointer(blank.onTree);
  walkByArrows(blank.onTree);
  return orNone(blank, [], watched(blank, arcs, update));
}

/** @type {(blank: Blank) => Widget} */
export function leafOrderWidget({ fieldset, onTree }) {
  walkByArrows(onTree);
  return pressedInOrder(fieldset, onTree);
}

/**
 * A menu of paths. A click on a leaf chooses the one that ends there.
 * @type {(blank: Blank) => Widget}
 */
export function pathWidget({ fieldset, onTree }) {
  const menu = firstIn(fieldset, "select");
  const update = () => onTree.forEach((leaf) => setPressed(leaf, leaf.value === menu.value));
  for (const leaf of onTree) {
    leaf.addEventListener("click", () => {
      menu.value = menu.value === leaf.value ? "" : leaf.value;
      edited(menu);
    });
  }
  menu.addEventListener("input", update);
  walkByArrows(onTree);
  return {
    read: () => menu.value || null,
    show(value) {
      const end = asList(value).at(-1);
      menu.value = [...menu.options].find((path) => asList(path.value).at(-1) === end)?.value ?? "";
      update();
    },
  };
}
