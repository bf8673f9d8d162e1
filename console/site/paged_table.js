// A table that is read from the server a page at a time.

import { button, enable } from "./controls.js";
import { fill, h } from "./dom.js";
import { failure, loading } from "./notices.js";

/** @import { Child } from "./dom.js" */
/** @typedef {string | number | null} Cursor */
/**
 * @template Row
 * @typedef {object} Listing
 * @property {string} name Such as "people".
 * @property {{title: string, cell: (row: Row) => Child, kind?: string}[]} columns `kind` is a class.
 * @property {(cursor: Cursor) => Promise<{rows: Row[], next: Cursor}>} read
 * @property {() => Child} empty
 */

/** @template Row */
export class PagedTable {
  #listing;
  /** @type {Cursor[]} Of each page up to the one shown. */
  #trail = [null];
  /** @type {Cursor} */
  #next = null;
  #turn = 0;
  #body = h("div", {}, loading("Loading…"));
  #status = h("p", { role: "status" });
  #previousButton = button("Previous", () => this.#show(this.#trail.slice(0, -1)), { kind: "small" });
  #nextButton = button("Next", () => this.#show([...this.#trail, this.#next]), { kind: "small" });
  #pager = h("div", { class: "actions", hidden: true }, this.#previousButton, this.#nextButton);
  element = h("div", { class: "listing" }, this.#body, h("footer", {}, this.#status, this.#pager));

  /** @param {Listing<Row>} listing */
  constructor(listing) {
    this.#listing = listing;
    this.restart();
  }

  restart() {
    return this.#show([null]);
  }

  reload() {
    return this.#show(this.#trail);
  }

  /**
   * @param {Cursor[]} trail
   * @returns {Promise<void>}
   */
  async #show(trail) {
    const turn = ++this.#turn;
    const { name, read, empty } = this.#listing;
    this.#body.setAttribute("aria-busy", "true");
    try {
      const { rows, next } = await read(trail[trail.length - 1]);
      if (turn !== this.#turn) return;
      // The last row of the last page has been removed.
      if (rows.length === 0 && trail.length > 1) return await this.#show(trail.slice(0, -1));
      this.#trail = trail;
      this.#next = next;
      this.#draw(rows.length > 0 ? this.#table(rows) : empty());
      this.#pager.hidden = trail.length === 1 && next === null;
      this.#status.textContent = `${rows.length} shown${this.#pager.hidden ? "" : `, page ${trail.length}`}`;
      enable(this.#previousButton, trail.length > 1);
      enable(this.#nextButton, next !== null);
    } catch (error) {
      if (turn !== this.#turn) return;
      const message = failure(`Could not load the ${name}`, error, () => this.#show(trail));
      this.#draw(h("div", { role: "alert" }, message));
      this.#status.textContent = "";
    }
  }

  /** @param {Child} content The focus stays on the same row's same button, if that is still there. */
  #draw(content) {
    const focused = this.#body.contains(document.activeElement) && document.activeElement?.ariaLabel;
    this.#body.removeAttribute("aria-busy");
    fill(this.#body, content);
    [...this.#body.querySelectorAll("button")].find(({ ariaLabel }) => ariaLabel === focused)?.focus();
  }

  /** @param {Row[]} rows */
  #table(rows) {
    const { name, columns } = this.#listing;
    const heads = columns.map(({ title, kind }) =>
      h("th", { scope: "col", class: kind }, h("span", {}, title)),
    );
    const cells = (/** @type {Row} */ row) =>
      columns.map(({ title, kind, cell }) => h("td", { class: kind, "data-title": title }, cell(row)));
    return h(
      "table",
      { "aria-label": name },
      h("thead", {}, h("tr", {}, heads)),
      h(
        "tbody",
        {},
        rows.map((row) => h("tr", {}, cells(row))),
      ),
    );
  }
}
