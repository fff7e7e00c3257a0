// A tree whose nodes swap places with their siblings, and take their subtrees along.

import { all, firstIn } from "plyset/form/elements.js";
import { asList } from "plyset/form/values.js";
import { walkByArrows } from "plyset/form/widgets/arrow_keys.js";
import { edited, setPressed } from "plyset/form/widgets/widget.js";
/** @import { Blank, Widget } from "plyset/form/widgets/widget.js" */

/** @type {(one: Element, other: Element) => void} */
function swapSubtrees(one, other) {
  const place = document.createComment("");
  one.replaceWith(place);
  other.replaceWith(one);
  place.replaceWith(other);
}

/**
 * @param {HTMLElement} tree
 * @param {string[]} leaves Each goes as far left as its ancestors allow.
 */
function arrangeSubtrees(tree, leaves) {
  /** @type {(subtree: HTMLElement) => number} */
  const first = (subtree) => Math.min(...all(subtree, ".leaf").map((leaf) => leaves.indexOf(leaf.value)));
  for (const list of all(tree, "ul")) {
    list.append(...all(list, ":scope > li").sort((one, other) => first(one) - first(other)));
  }
}

/** @type {(blank: Blank) => Widget} */
export function childOrderWidget({ fieldset }) {
  const tree = firstIn(fieldset, ".movable");
  const nodes = all(tree, "button");
  const keep = firstIn(fieldset, ".keep");
  const leaves = () => all(tree, ".leaf").map((leaf) => leaf.value);
  const printed = leaves();
  /** @type {any} */
  let held = null;

  /** @type {(node: any) => void} */
  const hold = (node) => {
    held = node;
    for (const each of nodes) {
      setPressed(each, each === node);
      each.classList.toggle("sibling", each !== node && each.closest("ul") === node?.closest("ul"));
    }
  };
  /** @type {(isAnswered: boolean) => void} */
  const update = (isAnswered) => {
    keep.disabled = String(leaves()) !== String(printed);
    keep.checked = isAnswered && !keep.disabled;
    firstIn(fieldset, "output").value = keep.disabled ? `Leaves from the left: ${leaves().join(", ")}` : "";
    hold(null);
  };
  /** @type {(node: any, sibling: Element | null) => void} */
  const swap = (node, sibling) => {
    if (!sibling) return;
    swapSubtrees(node.parentElement, sibling);
    node.focus();
    update(true);
    edited(fieldset);
  };

  for (const node of nodes) {
    node.addEventListener("click", () => {
      if (node.matches(".sibling")) swap(held, node.parentElement);
      else hold(node === held ? null : node);
    });
    node.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
      const { previousElementSibling: left, nextElementSibling: right } = node.parentElement;
      if (event.key === "Escape") hold(null);
      if (event.shiftKey && event.key === "ArrowLeft") swap(node, left);
      if (event.shiftKey && event.key === "ArrowRight") swap(node, right);
    });
  }
  walkByArrows(nodes);
  hold(null);
  tree.scrollLeft = (tree.scrollWidth - tree.clientWidth) / 2;
  return {
    read: () => (keep.disabled || keep.checked ? leaves() : null),
    show(value) {
      const isWhole = printed.every((leaf) => asList(value).includes(leaf));
      arrangeSubtrees(tree, isWhole ? asList(value) : printed);
      update(isWhole);
    },
  };
}
