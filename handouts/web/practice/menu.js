// The practice page's menu. It explains the chosen kind, and shows only the options that apply.

import { find } from "plyset/form/elements.js";

/** @param {(query: URLSearchParams) => void} open */
export function startMenu(open) {
  const menu = find(document, "#menu", HTMLFormElement);
  const ownTree = find(document, "#own-tree", HTMLElement);
  const tree = find(ownTree, "input", HTMLInputElement);
  const kinds = find(menu, "[name=kind]", HTMLSelectElement);
  const parts = find(menu, "[name=parts]", HTMLSelectElement);

  function offerOptions() {
    const { explanation = "", example = "", options = "{}" } = kinds.selectedOptions[0].dataset;
    /** @type {string[]} */
    const offered = JSON.parse(options)[parts.value] ?? [];
    for (const label of menu.querySelectorAll("label")) {
      const select = find(label, "select", HTMLSelectElement);
      label.hidden = select.disabled = select !== kinds && !offered.includes(select.name);
    }
    find(menu, "#explanation", HTMLElement).textContent = explanation;
    ownTree.hidden = !offered.includes("tree") || ownTree.dataset.offered !== "true";
    find(ownTree, "code", HTMLElement).textContent = example;
  }

  /** @param {string[][]} more */
  function submitting(more) {
    const chosen = [...menu.querySelectorAll("select")].filter((select) => !select.disabled);
    open(new URLSearchParams([...chosen.map(({ name, value }) => [name, value]), ...more]));
  }

  document.addEventListener("submit", (event) => {
    event.preventDefault();
    submitting(event.target === menu ? [] : [["tree", tree.value]]);
  });
  menu.addEventListener("change", offerOptions);
  offerOptions();
}
