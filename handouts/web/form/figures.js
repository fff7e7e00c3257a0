// A question's picture: scrolling it on a small screen, and showing values from other questions.

import { all, firstIn } from "plyset/form/elements.js";
import { asText } from "plyset/form/values.js";
import { connectKeys } from "plyset/form/widgets/number_box.js";
/** @import { Setup } from "plyset/form/form.js" */
/** @import { Part } from "plyset/form/part.js" */

/**
 * Some nodes of a question, and the part of another question that may give their values.
 * @typedef {object} ReusedValues
 * @property {string} question
 * @property {string} source
 * @property {string} part
 * @property {Record<string, string>} nodes Each node's name, with its name in the source.
 */

/**
 * A picture that is wider than the screen gets a zoom control, and opens with its root in view.
 * @param {HTMLElement} section
 */
export function setUpFigure(section) {
  const zoom = firstIn(section, ".zoom");
  if (!zoom) return;
  const figure = zoom.previousElementSibling;
  const centre = (share = Number(figure.dataset.root)) => {
    figure.scrollLeft = figure.scrollWidth * share - figure.clientWidth / 2;
  };
  const fit = () => {
    const scrolls = figure.scrollWidth > figure.clientWidth;
    if (scrolls && !figure.classList.contains("scrolls")) centre();
    figure.classList.toggle("scrolls", scrolls);
    if (!firstIn(figure, "input, .pick")) figure.tabIndex = scrolls ? 0 : -1; // so that keys can scroll it
    zoom.hidden = !scrolls && !zoom.control.checked;
  };
  zoom.addEventListener("input", () => {
    figure.classList.toggle("whole", zoom.control.checked);
    fit();
  });
  figure.addEventListener("click", (/** @type {MouseEvent} */ { target, offsetX }) => {
    if (target !== figure || !zoom.control.checked) return;
    zoom.control.click();
    centre(offsetX / figure.clientWidth);
  });
  new ResizeObserver(fit).observe(figure);
  all(section, ":scope > .keys").forEach((keys) => connectKeys(keys, figure));
}

/**
 * Shows the student's own values in the other questions about the same tree. They are a reminder,
 * and no part of any answer.
 * @param {Part[]} own Every part, and the scratch work.
 * @param {Setup} setup
 */
export function showReusedValues(own, { reused, scratch }) {
  for (const question of new Set(reused.map((each) => each.question))) {
    const sources = reused
      .filter((each) => each.question === question)
      .map(({ source, part, nodes }) => ({
        nodes,
        given: own.find((each) => each.question === source && each.name === part)?.widget.read(),
      }));
    const places = `[data-part="${scratch}"], .pick`;
    for (const place of all(firstIn(document, `[data-question="${question}"]`), places)) {
      const values = sources.map(({ nodes, given }) => asText(given?.[nodes[place.dataset.node]]));
      const value = values.find(Boolean) ?? "";
      if (place.matches("input")) place.placeholder = value;
      else firstIn(place, ".reused").textContent = value;
    }
  }
}
