// A widget for each sort of blank. It is made from a part's fieldset and the controls that the part
// has on the picture. `read` gives its answer as answers.json holds it, with null for a blank, and
// `show` displays any value as closely as it can.

const all = (root, selector) => [...root.querySelectorAll(selector)];
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const asText = (value) => (typeof value === "string" ? value : value == null ? "" : JSON.stringify(value));
const asList = (value) => (Array.isArray(value) ? value.map(asText) : asText(value).split(/[\s,]+/));
const edited = (control) => control.dispatchEvent(new Event("input", { bubbles: true }));

function writing(fieldset) {
  const box = fieldset.querySelector("input, textarea");
  // The hints give their examples in quotes, which some students copy.
  const unquoted = () => (box.type === "text" && box.value.match(/^\s*["“]([^"“”]+)["”]\s*$/)?.[1]) || box.value;
  return {
    read: () => (box.value.trim() ? unquoted() : null),
    show: (value) => (box.value = asText(value)),
  };
}

function ticks(fieldset) {
  const boxes = all(fieldset, "input");
  const show = (value) => boxes.forEach((box) => (box.checked = asList(value).includes(box.value)));
  fieldset.querySelector(".clear").addEventListener("click", () => {
    show(null);
    edited(boxes[0]);
  });
  const read = () => {
    const chosen = boxes.filter((box) => box.checked).map((box) => box.value);
    return chosen.length === 0 ? null : boxes[0].type === "radio" ? chosen[0] : chosen;
  };
  return { read, show };
}

function tickRows(fieldset) {
  const rows = all(fieldset, ".row").map(ticks);
  return {
    read: () => (rows.some((row) => row.read()) ? rows.map((row) => row.read() ?? "?") : null),
    show: (value) => rows.forEach((row, place) => row.show(asList(value)[place])),
  };
}

function crosses(fieldset, arcs) {
  const none = fieldset.querySelector(".none");
  const crossed = () => arcs.filter((arc) => arc.checked).map((arc) => arc.value);
  const tell = () => {
    const names = crossed();
    fieldset.querySelector("output").value = names.length ? `Crossed: ${names.join(", ")}` : "";
    // While arcs are crossed, "none" is disabled, so an accidental click cannot clear them.
    none.disabled = names.length > 0;
    if (none.disabled) none.checked = false;
  };
  arcs.forEach((arc) => arc.addEventListener("input", tell));
  crossByPointer(arcs);
  walkByArrows(arcs);
  return {
    read: () => (crossed().length || none.checked ? crossed() : null),
    show(value) {
      arcs.forEach((arc) => (arc.checked = asList(value).includes(arc.value)));
      none.checked = asText(value) === "[]";
      tell();
    },
    isOrdered: false,
  };
}

// A box of names that the leaves help to fill. `clicked` gives its new text after a click on one.
const pickedLeaves = (clicked) => (fieldset, leaves) => {
  const box = fieldset.querySelector("input, textarea");
  const names = () => asList(box.value).filter(Boolean);
  const tell = () => {
    const picked = new Set(names());
    leaves.forEach((leaf) => leaf.classList.toggle("picked", picked.has(leaf.dataset.node)));
  };
  for (const leaf of leaves) {
    leaf.addEventListener("click", () => {
      box.value = clicked(leaf, names());
      edited(box);
    });
  }
  box.addEventListener("input", tell);
  walkByArrows(leaves);
  return {
    read: writing(fieldset).read,
    show(value) {
      box.value = asText(value);
      tell();
    },
  };
};

const leafOrder = pickedLeaves(({ dataset: { node } }, names) =>
  (names.includes(node) ? names.filter((name) => name !== node) : [...names, node]).join(", "),
);
const pathEnd = pickedLeaves((leaf, names) => (names.includes(leaf.dataset.node) ? "" : leaf.value));

// One box for each node, or two where it has both α and β.
function nodeBoxes(_, boxes) {
  const nodes = new Map(boxes.map((box) => [box.dataset.node, []]));
  boxes.forEach((box) => nodes.get(box.dataset.node).push(box));
  return {
    read() {
      const cells = [...nodes]
        .map(([node, own]) => [node, own.map((box) => box.value.trim())])
        .filter(([, texts]) => texts.some(Boolean))
        .map(([node, texts]) => [node, texts.length === 1 ? texts[0] : texts]);
      return cells.length ? Object.fromEntries(cells) : null;
    },
    show(value) {
      for (const [node, own] of nodes) {
        const cell = isObject(value) ? value[node] : null;
        const texts = own.length > 1 && Array.isArray(cell) ? cell : [cell];
        own.forEach((box, place) => (box.value = asText(texts[place])));
      }
    },
  };
}

// Sends a click to the nearest arc within reach, because arcs are thin and close together.
function crossByPointer(arcs) {
  const canvas = arcs[0].parentElement;
  const REACH = 11;
  const nearest = (event) => {
    if (event.target.matches(".canvas > :is(input, button):not(.cross)")) return null;
    const frame = canvas.getBoundingClientRect();
    const scale = canvas.querySelector("svg").viewBox.baseVal.width / frame.width;
    const [x, y] = [(event.clientX - frame.left) * scale, (event.clientY - frame.top) * scale];
    const distances = arcs.map((arc) => distance(x, y, ...arc.dataset.arc.split(" ").map(Number)));
    const least = Math.min(...distances);
    return least <= REACH ? arcs[distances.indexOf(least)] : null;
  };
  const aim = (aimed) => {
    arcs.forEach((arc) => arc.classList.toggle("aimed", arc === aimed));
    canvas.classList.toggle("on-arc", aimed !== null);
  };
  canvas.addEventListener("click", (event) => {
    const arc = event.detail ? nearest(event) : null; // a click by keyboard has no detail
    if (!arc || arc === event.target) return;
    event.preventDefault(); // a neighbour's box may lie over this arc
    arc.click();
  });
  canvas.addEventListener("pointerleave", () => aim(null));
  canvas.addEventListener("pointermove", (event) => aim(nearest(event)));
}

// The distance from a point to an arc. It is infinite past either end, where the nodes are.
function distance(x, y, x1, y1, x2, y2) {
  const [across, down] = [x2 - x1, y2 - y1];
  const share = ((x - x1) * across + (y - y1) * down) / (across ** 2 + down ** 2);
  if (share < 0 || share > 1) return Infinity;
  return Math.hypot(x - x1 - share * across, y - y1 - share * down);
}

// Adds arrow-key navigation to controls, which then share one Tab stop. Left and right move along
// the rows, and up and down move to the nearest control of the next row.
function walkByArrows(controls) {
  const row = (control) => Number(control.dataset.row);
  const across = (control) => Number(control.style.getPropertyValue("--x"));
  const inRow = (from, step) => {
    const gap = (control) => Math.abs(across(control) - across(from));
    return controls.filter((c) => row(c) === row(from) + step).sort((a, b) => gap(a) - gap(b))[0];
  };
  const stopAt = (stop) => controls.forEach((control) => (control.tabIndex = control === stop ? 0 : -1));
  controls.forEach((control, place) => {
    control.addEventListener("focus", () => stopAt(control));
    control.addEventListener("keydown", (event) => {
      const moves = {
        ArrowLeft: controls[place - 1],
        ArrowRight: controls[place + 1],
        ArrowUp: inRow(control, -1),
        ArrowDown: inRow(control, 1),
      };
      if (!(event.key in moves) || event.altKey) return;
      event.preventDefault();
      moves[event.key]?.focus();
    });
  });
  if (controls.length) stopAt(controls[0]);
}

const WIDGETS = {
  writing: writing,
  ticks: ticks,
  "tick-rows": tickRows,
  crosses: crosses,
  "leaf-order": leafOrder,
  "child-order": leafOrder,
  "new-counts": (fieldset) => nodeBoxes(fieldset, all(fieldset, "input")),
  path: pathEnd,
  values: nodeBoxes,
  windows: nodeBoxes,
  boxes: (fieldset) => nodeBoxes(fieldset, all(fieldset, "input")),
};
