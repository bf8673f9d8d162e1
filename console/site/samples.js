// Synthetic hands to try the console with, and whether the gallery holds any.

import { apiError } from "./api.js";
import { TRAITS } from "./words.js";

/** @import { Api, Person, Trait, Upload } from "./api.js" */

const PREFIX = "synthetic-sample/";

/** Even numbers are different people's hands. The last is never enrolled, to show a stranger's result. */
export const SAMPLE_HANDS = [
  { hand: 0, label: "Sample 1", id: `${PREFIX}1` },
  { hand: 2, label: "Sample 2", id: `${PREFIX}2` },
  { hand: 4, label: "Sample 3", id: `${PREFIX}3` },
  { hand: 6, label: "A stranger", id: null },
];
const ENROLLED_CAPTURES = [0, 1];
const FRESH_CAPTURE = 2;

/** Sends "change" when `galleryIsEmpty` or `enrolled` has. */
export class Samples extends EventTarget {
  galleryIsEmpty = false;
  /** @type {string[]} */
  enrolled = [];
  #api;
  #refreshes = 0;
  #known = false;
  /** @type {Map<string, Blob>} */
  #drawn = new Map();

  /** @param {Api} api */
  constructor(api) {
    super();
    this.#api = api;
  }

  /** A gallery of real people alone is offered none. */
  get areOffered() {
    return this.galleryIsEmpty || this.enrolled.length > 0;
  }

  /** Samples are enrolled only in an empty gallery, so a large one is not searched for them at every turn. */
  get mayHaveChanged() {
    return !this.#known || this.areOffered;
  }

  /**
   * Calls `listener` now and after each change.
   * @param {() => void} listener
   * @param {AbortSignal} [signal]
   */
  observe(listener, signal) {
    this.addEventListener("change", listener, { signal });
    listener();
  }

  /** Keeps what it knew if the server does not answer; the view's own call reports that. */
  async refresh() {
    const turn = ++this.#refreshes;
    try {
      /** @type {{people: Person[]}[]} */
      const [anyone, alike] = await Promise.all([
        this.#api.get("people", { limit: 1 }),
        this.#api.get("people", { search: PREFIX }),
      ]);
      const empty = anyone.people.length === 0;
      const ids = alike.people.map(({ id }) => id).filter((id) => SAMPLE_HANDS.some((one) => one.id === id));
      const same = empty === this.galleryIsEmpty && String(ids) === String(this.enrolled);
      this.#known = true;
      if (same || turn !== this.#refreshes) return;
      this.galleryIsEmpty = empty;
      this.enrolled = ids;
      this.dispatchEvent(new Event("change"));
    } catch (error) {
      apiError(error);
    }
  }

  /**
   * @param {number} hand
   * @param {Trait} trait
   * @param {number} capture By default, one that is not enrolled.
   * @returns {Promise<Upload>}
   */
  async picture(hand, trait, capture = FRESH_CAPTURE) {
    const name = `synthetic-${hand}-${trait}-${capture}.png`;
    const png = this.#drawn.get(name) ?? (await this.#api.download("sample", { hand, capture, trait }));
    this.#drawn.set(name, png);
    return { trait, file: new File([png], name, { type: "image/png" }) };
  }

  async enrol() {
    try {
      for (const { hand, id } of SAMPLE_HANDS.filter((sample) => sample.id)) {
        const pictures = TRAITS.flatMap((trait) =>
          ENROLLED_CAPTURES.map((n) => this.picture(hand, trait, n)),
        );
        await this.#api.upload("enroll", await Promise.all(pictures), { id });
      }
    } finally {
      await this.refresh();
    }
  }

  async remove() {
    try {
      await this.refresh();
      for (const id of this.enrolled) await this.#api.delete("people", { id });
    } finally {
      await this.refresh();
    }
  }
}
