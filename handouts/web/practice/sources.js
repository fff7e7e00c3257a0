// Where the practice page gets its problems, marks and steps: from `plyset practice`, or on a
// static site from the same Python in a worker.

import { pythonAt } from "plyset/form/checker.js";

export class Server {
  /** @param {PracticeRequest} request */
  async send({ method, address, body }) {
    const reply = await fetch(address, { method, body: body || null }).catch(() => {
      throw new Error("plyset practice has stopped. Start it again in your terminal.");
    });
    return { status: reply.status, text: await reply.text(), headers: {} };
  }

  /** @param {string} query */
  async open(query) {
    location.assign(`/?${query}`);
  }
}

export class StaticSite {
  /** Whether another problem has replaced the one that the page was loaded with. */
  static hasRewritten = false;

  /**
   * @param {Problem} problem
   * @param {(share: number | null) => void} showProgress
   */
  constructor({ client, source }, showProgress) {
    this.client = client;
    this.source = source && new URL(source, location.href).href;
    this.showProgress = showProgress;
  }

  /** @param {PracticeRequest} request */
  async send(request) {
    const python = await pythonAt(this.client).catch(() => {
      const cure = location.protocol === "file:" ? "Open this page from a web server." : "Reload the page.";
      throw new Error(`The checker could not load. ${cure}`);
    });
    python.onProgress(this.showProgress);
    return python.respond({ ...request, source: this.source });
  }

  /**
   * Shows another problem. Loading a page would start Python again, so this one is rewritten.
   * @param {string} query
   * @param {"pushState" | "replaceState"} change
   * @returns {Promise<void>}
   */
  async open(query, change = "pushState") {
    const { status, text, headers } = await this.send({ method: "GET", address: `/?${query}`, body: "" });
    if (headers.Location) return this.open(headers.Location.slice("/?".length), change);
    if (status >= 500) throw new Error(text);
    history[change](null, "", `?${query}`);
    StaticSite.hasRewritten = true;
    document.open();
    document.write(text);
    document.close();
    scrollTo(0, 0);
  }
}
