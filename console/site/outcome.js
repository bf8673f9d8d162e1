import { fill, h } from "./dom.js";
import { loading } from "./notices.js";

/** @import { Child } from "./dom.js" */

/** Where a view shows, and reads out, the answer to its latest request. */
export class Outcome {
  element = h("div", { class: "outcome stack", role: "status" });
  #turn = 0;

  /** Also drops an answer that is still on its way: it was about other pictures, or another id. */
  clear() {
    this.show();
  }

  /** @param {Child[]} content */
  show(...content) {
    ++this.#turn;
    fill(this.element, content);
    if (content.length > 0) this.element.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {string} waiting
   * @param {() => Promise<Child>} answer
   */
  async follow(waiting, answer) {
    this.show(loading(waiting));
    const turn = this.#turn;
    const content = await answer();
    if (turn === this.#turn) this.show(content);
  }
}
