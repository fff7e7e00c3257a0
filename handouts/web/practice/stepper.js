// The buttons that step through a question's worked solution.

import { byId, firstIn, paint } from "plyset/form/elements.js";

/** @param {Element} shown */
function middle(shown) {
  const { left, right } = shown.getBoundingClientRect();
  return (left + right) / 2;
}

export class Stepper {
  /** The step that was last asked for, or null while the student's own answer is shown. @type {number | null} */
  #wanted = null;
  #count = 1;
  /** One step is fetched at a time, so that quick clicks do not queue. */
  #isWaiting = false;

  /**
   * @param {HTMLElement} section
   * @param {(step: number) => Promise<StepReply>} frameAt
   */
  constructor(section, frameAt) {
    this.frameAt = frameAt;
    this.box = firstIn(document.importNode(byId("stepper").content, true), ".stepper");
    this.#part(".forward").addEventListener("click", () => this.#go((this.#wanted ?? -1) + 1));
    this.#part(".back").addEventListener("click", () => this.#go((this.#wanted ?? 0) - 1));
    this.#part(".restart").addEventListener("click", () => this.#go(0));
    this.#part(".close").addEventListener("click", () => {
      this.close();
      this.#part(".forward").focus();
    });
    firstIn(section, ".skip, .keys, .figure, details, .parts").before(this.box);
  }

  close() {
    this.#wanted = null;
    this.box.classList.remove("open");
    this.#part(".forward").ariaDisabled = "false";
  }

  /** @param {string} selector */
  #part(selector) {
    return firstIn(this.box, selector);
  }

  /** @param {number} step */
  async #go(step) {
    // Clicks that were made while waiting for the first step do not skip it.
    const last = this.box.classList.contains("open") ? this.#count - 1 : 0;
    this.#wanted = Math.max(0, Math.min(last, step));
    if (this.#isWaiting) return;
    this.#isWaiting = true;
    const frame = await this.frameAt(this.#wanted).finally(() => (this.#isWaiting = false));
    if (frame.step === this.#wanted) this.#show(frame);
    else if (this.#wanted !== null) await this.#go(this.#wanted);
  }

  /** @param {StepReply} frame */
  #show({ step, steps, sentence, svg }) {
    const isOpening = !this.box.classList.contains("open");
    this.#count = steps;
    this.box.classList.add("open");
    this.#part(".how").textContent = `${step + 1} of ${steps}`;
    this.#part(".prose").textContent = sentence;
    this.#part(".back").ariaDisabled = this.#part(".restart").ariaDisabled = String(step === 0);
    this.#part(".forward").ariaDisabled = String(step === steps - 1);
    const figure = this.#part(".figure");
    figure.hidden = !svg;
    const ring = paint(this.#part(".canvas"), svg).querySelector("ellipse[fill=none]");
    if (ring) figure.scrollLeft += middle(ring) - middle(figure);
    if (isOpening) this.box.scrollIntoView({ block: "nearest" });
  }
}
