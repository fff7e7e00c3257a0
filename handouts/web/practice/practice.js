// Joins the parts of the practice page: the menu, Check, Step and the record of mistakes.
// A static site writes each new problem over the last one, and the browser does not run a module
// again. So all that belongs to one problem is in a PracticePage, and none is at a module's top.

import { content, loadingBar, NO_ANSWERS } from "plyset/form/checker.js";
import { all, byId, firstIn, statusLine } from "plyset/form/elements.js";
import { Form } from "plyset/form/form.js";
import { store } from "plyset/form/store.js";
import { Verdicts } from "plyset/form/verdicts.js";
import { startMenu } from "plyset/practice/menu.js";
import { MistakeRecord } from "plyset/practice/mistake_record.js";
import { Server, StaticSite } from "plyset/practice/sources.js";
import { Stepper } from "plyset/practice/stepper.js";

export class PracticePage {
  /** @type {Problem} */
  #problem = JSON.parse(byId("problem").textContent);
  #say = statusLine(byId("progress"));
  #source = this.#problem.client ? new StaticSite(this.#problem, loadingBar(firstIn(document, ".bar"))) : new Server();
  #record = new MistakeRecord(this.#problem.mistakes, (query) => this.#open(query));

  start() {
    addEventListener("unhandledrejection", (event) => {
      this.#say(event.reason.message);
      event.preventDefault();
    });
    addEventListener("pageshow", ({ persisted }) => persisted && this.#say(""));
    startMenu((query) => this.#open(query));
    byId("own-problem")?.addEventListener("click", () => this.#open(new URLSearchParams()));
    if (this.#problem.paper) this.#startForm();
    if (this.#source instanceof StaticSite) this.#followAddress(this.#source);
  }

  /** @param {URLSearchParams} query */
  #open(query) {
    this.#say("Making a problem…");
    query.set("after", this.#problem.paper);
    return this.#source.open(String(query));
  }

  /**
   * A request about the problem that is on screen, whatever the address bar says by now.
   * @param {string} path
   * @param {Record<string, string>} more
   */
  #ask(path, more = {}, body = "") {
    const query = new URLSearchParams([...new URLSearchParams(this.#problem.query), ...Object.entries(more)]);
    return this.#source.send({ method: body ? "POST" : "GET", address: `${path}?${query}`, body });
  }

  #startForm() {
    const form = new Form();
    const verdicts = new Verdicts(form, this.#say, (body) => this.#ask("/check", {}, body));
    const steppers = byId("stepper") ? form.sections.map((section) => this.#stepperFor(section)) : [];
    byId("check").addEventListener("click", async () => {
      steppers.forEach((stepper) => stepper.close());
      this.#record.note(await verdicts.check(), this.#problem);
    });
    const warn = () => (byId("not-saving").hidden = store.works);
    document.addEventListener("answer", warn);
    warn();
  }

  /** @param {HTMLElement} section */
  #stepperFor(section) {
    const about = { paper: this.#problem.paper, question: section.dataset.question ?? "" };
    return new Stepper(section, async (step) => content(await this.#ask("/step", { ...about, step: String(step) })));
  }

  /** @param {StaticSite} site */
  #followAddress(site) {
    if (!StaticSite.hasRewritten) this.#showFirstProblem(site);
    const shown = location.search;
    addEventListener("popstate", () => location.search !== shown && site.open(location.search.slice(1), "replaceState"));
  }

  /**
   * A site has one page, with at most one problem in it. An address that names another has to wait for it.
   * @param {StaticSite} site
   */
  async #showFirstProblem(site) {
    const { query, paper } = this.#problem;
    const named = new URLSearchParams(location.search);
    const isOther = String(named) !== query && (named.has("seed") || named.has("kind"));
    if (isOther || !paper) {
      all(document, "#form, #check").forEach((first) => (first.hidden = true));
      this.#say("The problem at this address will appear when the checker has loaded.");
      await site.open(String(named), "replaceState");
    } else {
      history.replaceState(null, "", `?${query}`);
      await this.#ask("/check", {}, NO_ANSWERS);
    }
  }
}
