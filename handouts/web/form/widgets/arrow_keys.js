// Moving between the controls of a tree or a grid with the arrow keys.

/**
 * Left and right move along the rows, and up and down to the nearest control of the next row.
 * @param {HTMLElement[]} controls Each has its row in `data-row`.
 */
export function moveByArrows(controls) {
  /** @type {(control: HTMLElement) => number} */
  const row = (control) => Number(control.dataset.row);
  /** @type {(control: HTMLElement) => number} */
  const across = (control) => control.getBoundingClientRect().left + control.offsetWidth / 2;

  /** @type {(from: HTMLElement, step: number) => HTMLElement | undefined} */
  const beside = (from, step) => {
    const inOrder = [...controls].sort((one, other) => row(one) - row(other) || across(one) - across(other));
    return inOrder[inOrder.indexOf(from) + step];
  };
  /** @type {(from: HTMLElement, step: number) => HTMLElement | undefined} */
  const inNextRow = (from, step) => {
    /** @type {(control: HTMLElement) => number} */
    const gap = (control) => Math.round(Math.abs(across(control) - across(from)));
    return controls.filter((each) => row(each) === row(from) + step).sort((a, b) => gap(a) - gap(b))[0];
  };
  /** @type {Record<string, (from: HTMLElement) => HTMLElement | undefined>} */
  const moves = {
    ArrowLeft: (from) => beside(from, -1),
    ArrowRight: (from) => beside(from, 1),
    ArrowUp: (from) => inNextRow(from, -1),
    ArrowDown: (from) => inNextRow(from, 1),
  };
  for (const control of controls) {
    control.addEventListener("keydown", (event) => {
      if (!(event.key in moves) || event.altKey || event.shiftKey) return;
      event.preventDefault();
      moves[event.key](control)?.focus();
    });
  }
}

/**
 * The same, for controls that then share one Tab stop.
 * @param {HTMLElement[]} controls
 */
export function walkByArrows(controls) {
  /** @type {(stop: HTMLElement) => void} */
  const stopAt = (stop) => controls.forEach((control) => (control.tabIndex = control === stop ? 0 : -1));
  controls.forEach((control) => control.addEventListener("focus", () => stopAt(control)));
  stopAt(controls[0]);
  moveByArrows(controls);
}
