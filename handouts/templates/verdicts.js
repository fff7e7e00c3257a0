// The Check button, in practice and on a site's worksheets. Python does all the marking.

/** @param {Element} section */
const ownPicture = (section) => section.querySelector(":scope > .figure svg");

/** Check's marks on a sheet. A question loses them as soon as one of its answers changes. */
class Verdicts {
  /** @type {Map<Element, Element>} The pictures that ringed ones have replaced. */
  #unmarked = new Map();

  /**
   * @param {Sheet} sheet
   * @param {(submission: string) => Promise<Reply>} send
   */
  constructor(sheet, send) {
    this.sheet = sheet;
    this.send = send;
    /** @type {Record<string, unknown>} */
    this.marked = {};
    document.addEventListener("answer", () => this.#clearChanged());
  }

  /**
   * Marks the answers. If the student edits them while waiting, it marks the new ones.
   * @returns {Promise<CheckReply>}
   */
  async check() {
    this.sheet.say("Checking…");
    const sent = JSON.stringify(this.sheet.submission());
    const reply = content(await this.send(sent));
    if (sent !== JSON.stringify(this.sheet.submission())) return this.check();
    this.marked = JSON.parse(sent).answers;
    this.#show(reply);
    return reply;
  }

  /** @param {CheckReply} reply */
  #show({ summary, questions }) {
    for (const section of this.sheet.sections) {
      const question = questions[section.dataset.question ?? ""];
      this.#clear(section);
      this.#ring(section, question.svg);
      if (question.about_verdict) find(section, ".parts", HTMLElement).after(questionVerdict(question));
    }
    this.sheet.parts.forEach((part) => part.fieldset.append(verdictBox(questions[part.question].parts[part.name])));
    const hasRings = Object.values(questions).some(({ svg }) => svg);
    this.sheet.say(summary + (hasRings ? " Red rings show where you went astray." : ""));
    const toMend = ".verdict:not(.correct, .pending, .blank)";
    (document.querySelector(toMend) ?? document.querySelector(".verdict.blank"))?.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {Element} section
   * @param {string} svg
   */
  #ring(section, svg) {
    const picture = ownPicture(section);
    if (!svg || !picture) return;
    this.#unmarked.set(section, picture);
    picture.outerHTML = svg;
  }

  #clearChanged() {
    const { answers } = this.sheet.submission();
    for (const section of this.sheet.sections) {
      const id = section.dataset.question ?? "";
      if (section.querySelector(".verdict") && JSON.stringify(answers[id]) !== JSON.stringify(this.marked[id])) {
        this.#clear(section);
        this.sheet.say("");
      }
    }
  }

  /** @param {Element} section */
  #clear(section) {
    const unmarked = this.#unmarked.get(section);
    if (unmarked) ownPicture(section)?.replaceWith(unmarked);
    this.#unmarked.delete(section);
    section.querySelectorAll(".verdict").forEach((box) => box.remove());
  }
}

/**
 * The box at the end of a question, on a paper that gives verdicts in place of marks.
 * @param {QuestionReply} question
 */
function questionVerdict({ verdict, about_verdict: words = "" }) {
  const colour = { right: "correct", "not yet": "wrong", none: "pending" }[verdict ?? "none"];
  return element("div", { className: `verdict whole ${colour}` }, element("p", {}, words));
}

/** @param {PartReply} part */
function verdictBox({ verdict, headline, score, feedback, read_as: readAs, svg }) {
  const lines = [readAs && `Read as: ${readAs}`, feedback].filter(Boolean).join("\n");
  const box = element("div", { className: `verdict ${verdict}` });
  box.append(element("strong", {}, `${headline} ${score}`.trim()), element("p", { className: "prose" }, lines));
  if (svg) {
    const picture = paint(element("div", { className: "canvas" }), svg);
    box.append(element("div", { className: "figure", tabIndex: 0 }, picture));
  }
  return box;
}
