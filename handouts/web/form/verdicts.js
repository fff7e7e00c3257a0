// The Check button, in practice and on a site's worksheets. Python does all the marking.

import { content } from "plyset/form/checker.js";
import { element, firstIn, paint } from "plyset/form/elements.js";
/** @import { Form } from "plyset/form/form.js" */

/** @param {Element} section */
const ownPicture = (section) => section.querySelector(":scope > .figure svg");

/** Check's marks on a form. A question loses them as soon as one of its answers changes. */
export class Verdicts {
  /** @type {Map<Element, Element>} The pictures that ringed ones have replaced. */
  #unmarked = new Map();

  /**
   * @param {Form} form
   * @param {(message: string) => void} say
   * @param {(submission: string) => Promise<Reply>} send
   */
  constructor(form, say, send) {
    this.form = form;
    this.say = say;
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
    this.say("Checking…");
    const sent = JSON.stringify(this.form.submission);
    const reply = content(await this.send(sent));
    if (sent !== JSON.stringify(this.form.submission)) return this.check();
    this.marked = JSON.parse(sent).answers;
    this.#show(reply);
    return reply;
  }

  /** @param {CheckReply} reply */
  #show({ summary, questions }) {
    for (const section of this.form.sections) {
      const question = questions[section.dataset.question ?? ""];
      this.#clear(section);
      this.#ring(section, question.svg);
      if (question.about_verdict) firstIn(section, ".parts").after(questionVerdict(question));
    }
    this.form.parts.forEach((part) => part.fieldset?.append(verdictBox(questions[part.question].parts[part.name])));
    const hasRings = Object.values(questions).some(({ svg }) => svg);
    this.say(summary + (hasRings ? " Red rings show where you went astray." : ""));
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
    const { answers } = this.form.submission;
    for (const section of this.form.sections) {
      const id = section.dataset.question ?? "";
      if (section.querySelector(".verdict") && JSON.stringify(answers[id]) !== JSON.stringify(this.marked[id])) {
        this.#clear(section);
        this.say("");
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
