// The captures gathered for one request, each with the server's verdict.

import { ApiError, apiError, checkUploadSize } from "./api.js";
import { button, checkbox } from "./controls.js";
import { fill, focusOn, h } from "./dom.js";
import { MOST_SAMPLES } from "./limits.js";
import { toast } from "./notices.js";
import { tileContent } from "./tile.js";
import { counted, TRAITS } from "./words.js";

/** @import { Api, Fields, Inspection, Trait, Upload } from "./api.js" */
/** @typedef {Upload & {inspection?: Inspection, error?: ApiError}} Capture With neither, it is being judged. */

/** @param {File} file A copy in memory, which stays as it was judged whatever happens on the disk. */
async function snapshot(file) {
  checkUploadSize([file]);
  const bytes = await file.arrayBuffer().catch(() => {
    throw new ApiError(0, "unreadable_file", "This could not be read. If it is a folder, choose its files.");
  });
  return new File([bytes], file.name, { type: file.type });
}

/**
 * Sends "change" whenever its content does, "ready" when that is new and all judged, "discard" when the
 * operator throws something out, and "finish" when the captures have served.
 */
export class Tray extends EventTarget {
  /** @type {Map<Capture, HTMLElement>} */
  #tiles = new Map();
  #api;
  #mirrored = false;
  /** One capture is judged at a time, so that a large drop does not fill the server's queue. */
  #queue = Promise.resolve();
  #heading = h("h2", {}, "Pictures");
  #list = h("ul", { class: "tiles" });
  #summary = h("p", { class: "hint", role: "status" });
  #startAgain = button("Clear", () => this.discard(), { kind: "quiet small" });

  /**
   * @param {Api} api
   * @param {number} wanted Captures of a trait. With 1, another of the same trait begins a new hand.
   */
  constructor(api, wanted) {
    super();
    this.#api = api;
    this.wanted = wanted;
    const flip = checkbox("The camera flips its pictures left to right", false, (mirrored) => {
      this.#mirrored = mirrored;
      const captures = this.captures;
      this.#tiles.clear();
      this.add(captures);
    });
    const head = h("div", { class: "card-head" }, this.#heading, this.#startAgain);
    this.element = h("div", { class: "stack tray" }, head, this.#list, this.#summary, flip);
    this.#update();
  }

  get captures() {
    return [...this.#tiles.keys()];
  }

  get usable() {
    return this.captures.filter(({ inspection }) => inspection?.usable);
  }

  get #pending() {
    return this.captures.filter(({ inspection, error }) => !inspection && !error);
  }

  /** @param {Trait} trait How many are usable, or may yet be. */
  count(trait) {
    return [...this.usable, ...this.#pending].filter((capture) => capture.trait === trait).length;
  }

  /** @param {Upload[]} uploads */
  add(uploads) {
    const single = this.wanted === 1;
    const isHeld = (/** @type {Trait} */ trait) => this.captures.some((capture) => capture.trait === trait);
    for (const trait of TRAITS) {
      const given = uploads.filter((upload) => upload.trait === trait).length;
      const most = single ? 1 : MOST_SAMPLES;
      if (given + (single ? 0 : this.count(trait)) <= most) continue;
      toast("failure", `Give at most ${counted(most, "picture")} of a trait.`);
      return;
    }
    if (single && uploads.some(({ trait }) => isHeld(trait))) this.#tiles.clear();
    for (const { trait, file, crop } of uploads) {
      const capture = { trait, file, crop };
      this.#tiles.set(capture, h("li", { class: "tile" }));
      this.#draw(capture);
      this.#queue = this.#queue.then(() => this.#judge(capture));
    }
    this.#update();
  }

  /** @param {Capture} [capture] All, if none is given. */
  discard(capture) {
    if (capture) this.#tiles.delete(capture);
    else this.#tiles.clear();
    focusOn(this.#heading);
    this.#update();
    this.dispatchEvent(new Event("discard"));
  }

  finish() {
    this.#tiles.clear();
    this.#update();
    this.dispatchEvent(new Event("finish"));
  }

  /** Resolves once every capture has its verdict. */
  judged() {
    return this.#queue;
  }

  /**
   * Sends the usable captures.
   * @param {string} path
   * @param {Fields} fields
   */
  send(path, fields) {
    return this.#api.upload(path, this.usable, { ...fields, mirrored: this.#mirrored });
  }

  /** @param {Capture} capture */
  async #judge(capture) {
    if (!this.#tiles.has(capture)) return;
    try {
      capture.file = await snapshot(capture.file);
      const fields = { stages: true, mirrored: this.#mirrored };
      capture.inspection = await this.#api.upload("inspect", [capture], fields);
    } catch (error) {
      capture.error = apiError(error);
    }
    if (!this.#tiles.has(capture)) return;
    this.#draw(capture);
    this.#update();
    if (this.#pending.length === 0) this.dispatchEvent(new Event("ready"));
  }

  /** @param {Capture} capture */
  #draw(capture) {
    const tile = /** @type {HTMLElement} */ (this.#tiles.get(capture));
    fill(
      tile,
      tileContent(capture, () => this.discard(capture)),
    );
  }

  #update() {
    const tiles = [...this.#tiles.values()];
    // Tiles that stay are not moved, which would take the focus from them.
    for (const old of [...this.#list.children]) if (!tiles.some((tile) => tile === old)) old.remove();
    this.#list.append(...tiles.filter((tile) => !tile.parentNode));
    this.#startAgain.hidden = tiles.length === 0;
    this.#summary.textContent = this.#describe();
    this.dispatchEvent(new Event("change"));
  }

  #describe() {
    if (this.#pending.length > 0) return "Checking…";
    if (this.#tiles.size === 0) {
      return this.wanted > 1
        ? `None yet. ${this.wanted} of one hand, each a little different, work well.`
        : "None yet. Give a palm, the veins, or both.";
    }
    const unusable = this.#tiles.size - this.usable.length;
    return `${counted(this.usable.length, "usable picture")}${unusable ? `; ${unusable} cannot be used` : ""}.`;
  }
}
