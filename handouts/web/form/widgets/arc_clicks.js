// Sending a click to the nearest arc within reach, because arcs are thin and close together.

import { firstIn } from "plyset/form/elements.js";

const ARC_REACH = 11;

/** @param {any[]} arcs The tick box of each arc. */
export function crossByPointer(arcs) {
  const canvas = arcs[0].parentElement;
  /** @type {(event: any) => any} */
  const nearest = (event) => {
    if (event.target.matches(".canvas > :is(input, button):not(.cross)")) return null;
    const frame = canvas.getBoundingClientRect();
    const scale = firstIn(canvas, "svg").viewBox.baseVal.width / frame.width;
    const point = [(event.clientX - frame.left) * scale, (event.clientY - frame.top) * scale];
    const distances = arcs.map((arc) => distanceToArc(point, arc.dataset.arc.split(" ").map(Number)));
    const least = Math.min(...distances);
    return least <= ARC_REACH ? arcs[distances.indexOf(least)] : null;
  };
  /** @type {(aimed: HTMLElement | null) => void} */
  const aim = (aimed) => {
    arcs.forEach((arc) => arc.classList.toggle("aimed", arc === aimed));
    canvas.classList.toggle("on-arc", aimed !== null);
  };
  canvas.addEventListener("click", (/** @type {MouseEvent} */ event) => {
    const arc = event.detail ? nearest(event) : null; // a click by keyboard has no detail
    if (!arc || arc === event.target) return;
    event.preventDefault(); // a neighbour's box may lie over this arc
    arc.click();
  });
  canvas.addEventListener("pointerleave", () => aim(null));
  canvas.addEventListener("pointermove", (/** @type {PointerEvent} */ event) => aim(nearest(event)));
}

/**
 * It is infinite past either end, where the nodes are.
 * @param {number[]} point
 * @param {number[]} ends
 */
function distanceToArc([x, y], [x1, y1, x2, y2]) {
  const [across, down] = [x2 - x1, y2 - y1];
  const share = ((x - x1) * across + (y - y1) * down) / (across ** 2 + down ** 2);
  if (share < 0 || share > 1) return Infinity;
  return Math.hypot(x - x1 - share * across, y - y1 - share * down);
}
