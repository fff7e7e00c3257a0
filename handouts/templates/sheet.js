// Connects each widget to the store, which holds the answers. A widget writes to the store only
// when the student edits that part, so an answer that was loaded in another form is kept unchanged.

const setup = JSON.parse(document.getElementById("setup").textContent);
const store = new Store(setup.blank.paper, setup.edition);
const byId = (id) => document.getElementById(id);

class Part {
  constructor(section, name, fieldset) {
    const controls = all(section, `.canvas [data-part="${name}"]`);
    this.question = section.dataset.question;
    this.name = name;
    this.key = `${this.question}/${name}`;
    this.fieldset = fieldset;
    this.widget = (fieldset ? (WIDGETS[fieldset.dataset.widget] ?? writing) : nodeBoxes)(fieldset, controls);
    for (const source of [fieldset, ...controls].filter(Boolean)) {
      source.addEventListener("input", () => this.#save());
    }
  }

  get value() {
    return store.get(this.key);
  }

  matches(value, other) {
    const inOrder = (it) => (this.widget.isOrdered === false && Array.isArray(it) ? [...it].sort() : it);
    return spelling(inOrder(value)) === spelling(inOrder(other));
  }

  refresh() {
    if (!this.matches(this.widget.read(), this.value)) this.widget.show(this.value);
    this.#tellIfNotShown();
  }

  #save() {
    store.set(this.key, this.widget.read());
    this.#tellIfNotShown();
    document.dispatchEvent(new CustomEvent("answer", { detail: this }));
  }

  #tellIfNotShown() {
    const note = this.fieldset?.querySelector(".as-written");
    if (!note) return;
    note.hidden = [this.value, asText(this.value)].some((it) => this.matches(this.widget.read(), it));
    note.textContent = note.hidden ? "" : `Your answer stands as ${asText(this.value)} until you edit this part.`;
  }
}

// A value as text for comparison. It ignores quotes and the order of an object's keys.
function spelling(value) {
  if (Array.isArray(value)) return `[${value.map(spelling)}]`;
  if (!isObject(value)) return asText(value).trim();
  return `{${Object.keys(value).sort().map((key) => `${key}:${spelling(value[key])}`)}}`;
}

const sections = all(document, "section[data-question]");
const parts = sections.flatMap((section) =>
  all(section, "fieldset").map((fieldset) => new Part(section, fieldset.dataset.part, fieldset)),
);
const scratchWork = sections.map((section) => new Part(section, setup.scratch, null));

function answers() {
  const given = Object.fromEntries(parts.map((part) => [part.question, {}]));
  parts.forEach((part) => (given[part.question][part.name] = part.value));
  return given;
}

function refresh() {
  [...parts, ...scratchWork].forEach((part) => part.refresh());
  document.dispatchEvent(new CustomEvent("answer"));
}

// A picture that is wider than the screen gets a zoom control, and starts scrolled to its middle.
for (const zoom of all(document, ".zoom")) {
  const figure = zoom.previousElementSibling;
  const overflow = () => figure.scrollWidth - figure.clientWidth;
  zoom.addEventListener("input", () => figure.classList.toggle("whole", zoom.control.checked));
  new ResizeObserver(() => (zoom.hidden = !overflow() && !zoom.control.checked)).observe(figure);
  figure.scrollLeft = overflow() / 2;
}

store.onChangeElsewhere(refresh);
addEventListener("pageshow", refresh);
refresh();
